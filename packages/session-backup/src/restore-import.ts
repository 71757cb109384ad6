import { rm } from "node:fs/promises";
import type { AgentAdapter, Places, SessionImporter, StorageRules } from "@baton/session-import";
import { isFolder, messageOf } from "@baton/session-store";
import { type Comparison, compareWork } from "./compare-work.ts";
import type { RestoredFile } from "./restore-result.ts";

/** For an agent with a database: `absent` or `behind` if the session is to be imported, and else why it is not. */
export async function compareWithDatabase(
  adapter: AgentAdapter,
  importer: SessionImporter,
  places: Places,
  { id, read }: { id: string; read(): AsyncIterable<Uint8Array> },
): Promise<RestoredFile | "absent" | "behind"> {
  const { sessions, problems } = await adapter.discover(places);
  const path = sessions.find(({ locator }) => locator.endsWith(`#${id}`))?.locator;
  if (path && (await importer.has(path, places))) {
    const [own] = await adapter.rawFiles(path, places);
    const { relation } = await compareWork(own?.read() ?? [], read(), { importer });
    if (relation !== "behind") return { path, outcome: relation };
    const reason = await importer.whyNoUpdate(id, places);
    return reason ? { path, outcome: "failed", reason } : "behind";
  }
  // An import would write over the session's rows, which may be in a database that cannot be read.
  const [problem] = problems;
  return problem ? { path: problem.place, outcome: "failed", reason: problem.cause } : "absent";
}

/** For a store that takes no session back: how the agent's own stands to the archived one, or that it has too little. */
export async function leaveInArchive(
  adapter: AgentAdapter,
  rules: StorageRules,
  places: Places,
  { name, read, here }: { name: string; read(): AsyncIterable<Uint8Array>; here: string[] },
): Promise<RestoredFile> {
  const path = here.find((locator) => adapter.locates?.(locator) ?? true);
  const compare = async (locator: string): Promise<Comparison["relation"]> => {
    const [own] = await adapter.rawFiles(locator, places);
    return own?.name === name ? (await compareWork(own.read(), read(), rules)).relation : "behind";
  };
  // One that cannot be read is gone, or is named by every list.
  const relation = path ? await compare(path).catch(() => "behind" as const) : "behind";
  if (path && relation !== "behind") return { path, outcome: relation };
  const reason =
    `${adapter.label ?? adapter.name} keeps it in a store that Baton cannot write to safely. ` +
    "It still opens from the archive, where handoff takes it too, and --into DIR gives its files";
  return { path: name, outcome: "failed", reason };
}

/** Gives the command if the program is not installed. The file then stays, for the user to import. */
export async function runImport(
  importer: SessionImporter,
  places: Places,
  file: RestoredFile,
  folder: string,
  outcome: "restored" | "updated",
): Promise<string[] | undefined> {
  const cwd = isFolder(folder) ? folder : places.cwd;
  const { execa } = await import("execa");
  const options = { cwd, extendEnv: false, stdin: "ignore", reject: false } as const;
  try {
    const { path, command, env } = await importer.prepare(file.path, places);
    const [program = "", ...args] = command;
    file.path = path;
    const { failed, code, message } = await execa(program, args, {
      ...options,
      env: { ...places.env, ...env, PWD: cwd },
    });
    if (code === "ENOENT") return command;
    if (!failed) await rm(path);
    Object.assign(file, failed ? { outcome: "failed", reason: message } : { outcome });
  } catch (error) {
    Object.assign(file, { outcome: "failed", reason: messageOf(error) });
  }
  return undefined;
}
