import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { fileText } from "../files/settings.ts";

/** Codex keeps its threads' names apart from them: in a database, and before that in a log. */
export async function threadNames(codexHome: string): Promise<Map<string, string>> {
  // The database holds no conversation: without it a thread is whole, and is titled by its first prompt.
  return new Map([...namesInLog(codexHome), ...(await namesInDatabase(codexHome).catch(() => []))]);
}

function namesInLog(codexHome: string): [string, string][] {
  const text = fileText(join(codexHome, "session_index.jsonl"));
  return (text?.split("\n") ?? []).flatMap((line) => {
    const record = unlessFailing(() => JSON.parse(line.trim()));
    return typeof record?.thread_name === "string" ? [[record.id, record.thread_name]] : [];
  });
}

async function namesInDatabase(codexHome: string): Promise<[string, string][]> {
  const versions = readdirSync(codexHome).flatMap((name) => /^state_(\d+)\.sqlite$/.exec(name)?.[1] ?? []);
  if (versions.length === 0) return [];
  const { readDatabase } = await import("../files/sqlite.ts");
  return readDatabase(join(codexHome, `state_${Math.max(...versions.map(Number))}.sqlite`), (query) => {
    const columns = query<{ name: string }>("SELECT name FROM pragma_table_info('threads')").map(({ name }) => name);
    // Without a `name`, a rename went into `title`, which otherwise repeats the first prompt.
    const renamed = columns.includes("first_user_message") ? "nullif(trim(title), trim(first_user_message))" : "NULL";
    const name = columns.includes("name") ? "name" : renamed;
    const rows = query<{ id: string; given: string }>(`SELECT id, ${name} AS given FROM threads WHERE given != ''`);
    return rows.map(({ id, given }) => [id, given]);
  });
}
