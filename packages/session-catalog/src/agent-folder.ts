import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { statOf, unlessFailing } from "./files.ts";

/** The folder of the Codex or oh-my-pi whose store holds `path`. */
export function agentFolderOf(path: string): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) !== "sessions" && basename(folder) !== "archived_sessions") continue;
    const parent = dirname(folder);
    return basename(parent) === "archive" ? dirname(parent) : parent;
  }
  return undefined;
}

/** Codex keeps its threads' names apart from them, the latest last. */
export function codexNames(codexHome: string): Map<string, string> {
  const path = join(codexHome, "session_index.jsonl");
  const text = statOf(path)?.isFile() ? unlessFailing(() => readFileSync(path, "utf8")) : undefined;
  const names = new Map<string, string>();
  for (const line of text?.split("\n") ?? []) {
    const record = unlessFailing(() => JSON.parse(line.trim()));
    if (typeof record?.thread_name === "string") names.set(record.id, record.thread_name);
  }
  return names;
}
