import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Archive, RestoreOutcome, SessionState, StoredFile } from "@baton/session-archive";
import { movedPath } from "@baton/session-catalog";
import type { AgentAdapter } from "@baton/session-import";
import { isFolder } from "@baton/session-store";
import { codeOf, messageOf, SessionServiceError } from "../errors.ts";
import { type Service, userPath } from "../service.ts";
import { summaryOf } from "./archived-summary.ts";
import { isNearDeletion } from "./backup-status.ts";
import { restorePlace } from "./restore-place.ts";

export interface StateOptions {
  moves: { from: string; to: string }[];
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

export async function restoreState(
  service: Service,
  archive: Archive,
  state: SessionState,
  options: StateOptions,
): Promise<RestoredSession> {
  const { agent, id, machine } = state;
  const { title, cwd, source = agent } = summaryOf(state);
  const adapter = service.agents.find(({ name }) => name === agent);
  const storage = options.into ? undefined : await adapter?.storage?.();
  const folder = movedPath(cwd, options.moves);
  const project =
    folder === cwd ? undefined : storage?.projectFolder?.(isFolder(folder) ? realpathSync(folder) : folder, service);
  const isDamaged = (name: string): boolean => state.files.some((file) => file.damaged && file.name === name);
  const files = state.files.filter(({ name, damaged }) => damaged === (!!options.damaged && isDamaged(name)));
  const hasDamaged = !options.damaged && files.length < state.files.length;
  const result: RestoredSession = { id, source, title, machine, files: [], hasDamaged, commands: [] };

  if (adapter && storage?.importCommand) {
    const live = (await adapter.discover(service)).find(({ locator }) => locator.endsWith(`#${id}`));
    // An import would write over the session's rows.
    if (live) return { ...result, files: [{ path: live.locator, outcome: "same" }] };
  }
  // The transcript goes last, so that an agent never finds a session whose side files are still to come.
  for (const file of files.toReversed()) {
    let path = file.name;
    try {
      const target = targetOf(service, adapter, agent, file, project, options.into);
      path = join(target.folder, target.name);
      result.files.unshift({ path, outcome: await archive.restore(state, file, target) });
    } catch (error) {
      if (codeOf(error) === "database") throw error;
      result.files.unshift({ path, outcome: "failed", reason: messageOf(error) });
    }
  }
  for (const file of storage?.importCommand ? result.files : []) {
    const command = storage?.importCommand?.(file.path) as string[];
    const isWhole = file.outcome === "restored" || file.outcome === "same";
    if (isWhole && !(await runImport(service, command, file, folder))) result.commands.push(command);
  }
  return result;
}

function targetOf(
  service: Service,
  adapter: AgentAdapter | undefined,
  agent: string,
  file: StoredFile,
  project: string | undefined,
  into: string | undefined,
): { folder: string; name: string; modified?: number } {
  if (into || !adapter?.folders) {
    return { folder: into ? userPath(service, into) : join(service.ownDir, "restored"), name: `${agent}/${file.name}` };
  }
  const place = restorePlace(adapter, service, file.name);
  if (!place)
    throw new SessionServiceError("bad-destination", `${JSON.stringify(file.name)} is not among ${agent}'s sessions`);
  const days = adapter.retentionDays?.(service);
  return {
    folder: place.folder,
    name: project && place.byProject ? place.name.replace(/^[^/]+(?=\/)/, () => project) : place.name,
    // With its old time, the agent would delete the file again when it next starts.
    modified: days !== undefined && isNearDeletion(file.modified, days) ? Date.now() : undefined,
  };
}

/** False if the program is not installed. The file then stays, for the user to import. */
async function runImport(
  service: Service,
  [program = "", ...args]: string[],
  file: RestoredFile,
  folder: string,
): Promise<boolean> {
  const cwd = isFolder(folder) ? folder : service.cwd;
  try {
    await promisify(execFile)(program, args, { cwd, env: { ...service.env, PWD: cwd } });
    await rm(file.path);
    file.outcome = "restored";
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    Object.assign(file, { outcome: "failed", reason: messageOf(error) });
  }
  return true;
}
