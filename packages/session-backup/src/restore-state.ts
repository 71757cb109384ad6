import { realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { RestoreOutcome, SessionState, StoredFile } from "@baton/session-archive";
import type { AgentAdapter, Places, SessionImporter } from "@baton/session-import";
import { codeOf, isFolder, messageOf } from "@baton/session-store";
import { SessionBackupError } from "./errors.ts";
import { sessionIdOf } from "./listed-state.ts";
import type { OpenedState } from "./opened-states.ts";
import { restorePlace } from "./restore-place.ts";
import { isNearDeletion } from "./retention.ts";

export interface RestoreStateOptions {
  places: Places;
  agents: readonly AgentAdapter[];
  /** Where a project's folder is on this machine. */
  folderNow?(cwd: string): string;
  /** Writes the files under `<into>/<agent>`, and leaves the agents' folders alone. */
  into?: string;
  /** Where an original was damaged after a good backup, takes the damaged file. */
  damaged?: boolean;
}

export interface RestoredFile {
  path: string;
  outcome: RestoreOutcome | "failed";
  reason?: string;
}

export interface RestoredSession {
  id: string;
  source: string;
  title: string;
  machine: string;
  files: RestoredFile[];
  /** The archive also has a later, damaged form of one of the files. */
  hasDamaged: boolean;
  /** What is left to run for an agent that keeps a database and is not installed here. */
  commands: string[][];
}

/** Puts the files of a session's `state` where its agent looks. Replaces no file. */
export async function restoreState(
  session: OpenedState,
  options: RestoreStateOptions,
  state: SessionState = session,
): Promise<RestoredSession> {
  const { places, into } = options;
  const { agent, machine } = state;
  const id = sessionIdOf(state);
  const { title, cwd, source = agent } = session.summary;
  const adapter = options.agents.find(({ name }) => name === agent);
  const storage = into ? undefined : await adapter?.storage?.();
  const folder = options.folderNow?.(cwd) ?? cwd;
  const project =
    folder === cwd ? undefined : storage?.projectFolder?.(isFolder(folder) ? realpathSync(folder) : folder, places);
  const isDamaged = (name: string): boolean => state.files.some((file) => file.damaged && file.name === name);
  const files = state.files.filter(({ name, damaged }) => damaged === (!!options.damaged && isDamaged(name)));
  const hasDamaged = !options.damaged && files.length < state.files.length;
  const result: RestoredSession = { id, source, title, machine, files: [], hasDamaged, commands: [] };

  const importer = storage?.importer;
  if (adapter && importer) {
    // An import would write over the session's rows, which may be in a database that cannot be read.
    const { sessions, problems } = await adapter.discover(places);
    const live = sessions.find(({ locator }) => locator.endsWith(`#${id}`));
    if (live && (await importer.has(live.locator, places)))
      return { ...result, files: [{ path: live.locator, outcome: "same" }] };
    const [problem] = problems;
    if (problem) return { ...result, files: [{ path: problem.place, outcome: "failed", reason: problem.cause }] };
  }
  // The transcript goes last, so that an agent never finds a session whose side files are still to come.
  for (const file of files.toReversed()) {
    let path = file.name;
    try {
      const target = targetOf(places, adapter, agent, file, project, into);
      path = join(target.folder, target.name);
      // The agent goes through the user's links too. Files that are no session's have no business behind them.
      const followLinks = !into && session.summary.source !== undefined;
      result.files.unshift({ path, outcome: await session.opened.restore(state, file, { ...target, followLinks }) });
    } catch (error) {
      if (codeOf(error) === "database") throw error;
      result.files.unshift({ path, outcome: "failed", reason: messageOf(error) });
    }
  }
  for (const file of result.files) {
    const isWhole = file.outcome === "restored" || file.outcome === "same";
    const command = importer && isWhole && (await runImport(importer, places, file, folder));
    if (command) result.commands.push(command);
  }
  return result;
}

function targetOf(
  places: Places,
  adapter: AgentAdapter | undefined,
  agent: string,
  file: StoredFile,
  project: string | undefined,
  into: string | undefined,
): { folder: string; name: string; modified?: number } {
  if (into || !adapter?.folders) {
    return { folder: into ?? join(places.agentDir, "baton", "restored"), name: `${agent}/${file.name}` };
  }
  const place = restorePlace(adapter, places, file.name);
  if (!place)
    throw new SessionBackupError("bad-destination", `${JSON.stringify(file.name)} is not among ${agent}'s sessions`);
  const days = adapter.retentionDays?.(places);
  return {
    folder: place.folder,
    name: project && place.byProject ? place.name.replace(/^[^/]+(?=\/)/, () => project) : place.name,
    // With its old time, the agent would delete the file again when it next starts.
    modified: days !== undefined && isNearDeletion(file.modified, days) ? Date.now() : undefined,
  };
}

/** Gives the command if the program is not installed. The file then stays, for the user to import. */
async function runImport(
  importer: SessionImporter,
  places: Places,
  file: RestoredFile,
  folder: string,
): Promise<string[] | undefined> {
  const cwd = isFolder(folder) ? folder : places.cwd;
  const { execa } = await import("execa");
  const options = { cwd, env: { ...places.env, PWD: cwd }, extendEnv: false, stdin: "ignore", reject: false } as const;
  try {
    const { path, command } = await importer.prepare(file.path, places);
    const [program = "", ...args] = command;
    file.path = path;
    const { failed, code, message } = await execa(program, args, options);
    if (code === "ENOENT") return command;
    if (!failed) await rm(path);
    Object.assign(file, failed ? { outcome: "failed", reason: message } : { outcome: "restored" });
  } catch (error) {
    Object.assign(file, { outcome: "failed", reason: messageOf(error) });
  }
  return undefined;
}
