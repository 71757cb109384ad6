import { createReadStream, existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { RestoreOutcome, SessionState, StoredFile } from "@baton/session-archive";
import type { AgentAdapter, Places, StorageRules } from "@baton/session-import";
import { codeOf, isFolder, messageOf, statOf, writeWholeFile } from "@baton/session-store";
import { compareWork } from "./compare-work.ts";
import { lengthenFile } from "./lengthen-file.ts";
import { sessionIdOf, writerLocatorOf } from "./listed-state.ts";
import type { OpenedState } from "./opened-states.ts";
import { assertUnused } from "./replace-file.ts";
import { compareWithDatabase, leaveInArchive, runImport } from "./restore-import.ts";
import { isInPlace, isWritten, type RestoredFile, type RestoredSession, type WorkApart } from "./restore-result.ts";
import { isTaken, pathOf, type Target, targetFinder } from "./restore-targets.ts";
import { isNearDeletion } from "./retention.ts";
import { twinOf } from "./states-apart.ts";
import { isStoredFrom } from "./writer-tag.ts";

export interface RestoreStateOptions {
  places: Places;
  agents: readonly AgentAdapter[];
  /** Where a project's folder is on this machine. */
  folderNow?(cwd: string): string;
  /** The session's transcripts on this machine, the newest first. It is brought up to date where it lies. */
  here?: readonly string[];
  /** Writes the files under `<into>/<agent>`, and leaves the agents' folders alone. */
  into?: string;
  /** Where an original was damaged after a good backup, takes the damaged file. */
  damaged?: boolean;
}

/** One state on its way to this machine. */
interface Job {
  session: OpenedState;
  state: SessionState;
  options: RestoreStateOptions;
  adapter?: AgentAdapter;
  rules: StorageRules;
  folder: string;
  /** The agent goes through the user's links too. Files that are no session's have no business behind them. */
  followLinks: boolean;
}

/** A file's outcome or, if it has to be written, the function that does so. */
type Step = RestoredFile | { path: string; write(): Promise<RestoredFile["outcome"]> };

/**
 * Puts the files of a session where its agent looks, and lengthens those that the archived ones continue. Unless one
 * `state` is asked for, it goes on with what the other machines stored.
 */
export async function restoreState(
  session: OpenedState,
  options: RestoreStateOptions,
  state: SessionState = session,
): Promise<RestoredSession> {
  const result = await restoreOne(session, options, state);
  if (state !== session || options.into || options.damaged) return result;
  for (const other of session.others ?? []) {
    const [own] = other.files;
    const [found] = result.files;
    const twin = twinOf(own, session);
    if (!found || found.outcome === "failed" || result.commands.length > 0) break;
    if (!twin || twin.sha256 === own?.sha256) continue;
    const { files } = await restoreOne(other, { ...options, here: [found.path] }, other);
    if (files[0]?.outcome === "differs") result.apart.push(apartIn(other));
    if (files[0]?.outcome === "updated" && !isWritten(found)) Object.assign(result, { files, machine: other.machine });
  }
  return result;
}

async function restoreOne(
  session: OpenedState,
  options: RestoreStateOptions,
  state: SessionState,
): Promise<RestoredSession> {
  const { places, into } = options;
  const { agent, machine } = state;
  const id = sessionIdOf(state);
  const { title, cwd, source } = session.summary;
  const adapter = into ? undefined : options.agents.find(({ name }) => name === agent);
  const isExport = state.files[0]?.name.startsWith("exports/") ?? false;
  // An agent can have a database and files side by side.
  const rules: StorageRules = { ...(await adapter?.storage?.()), ...(!isExport && { importer: undefined }) };
  const folder = options.folderNow?.(cwd) ?? cwd;
  const job = { session, state, options, adapter, rules, folder, followLinks: !into && source !== undefined };
  const isDamaged = (name: string): boolean => state.files.some((file) => file.damaged && file.name === name);
  const files = state.files.filter(({ name, damaged }) => damaged === (!!options.damaged && isDamaged(name)));
  const hasDamaged = !options.damaged && files.length < state.files.length;
  const commands: string[][] = [];
  const resultWith = (files: RestoredFile[], isApart = false): RestoredSession => {
    const apart = isApart && source && state === session ? [apartIn(session)] : [];
    return { id, source: source ?? agent, title, machine, files, hasDamaged, commands, apart, notes: [] };
  };
  const isOthers = !isStoredFrom(places.home, session);

  const { importer } = rules;
  const read = (): AsyncIterable<Uint8Array> => session.opened.read(state, files[0] as StoredFile);
  const inDatabase =
    adapter &&
    importer &&
    (await compareWithDatabase(adapter, importer, places, { id, read }).catch((error) => failure(id, error, rules)));
  if (adapter && !importer && files[0] && (isExport || !adapter.folders))
    return resultWith([
      await leaveInArchive(adapter, rules, places, {
        name: files[0].name,
        read,
        here: [session.summary.locator, ...(options.here ?? [])],
      }),
    ]);
  if (typeof inDatabase === "object") return resultWith([inDatabase], inDatabase.outcome === "differs" && isOthers);

  const targetOf = await targetsOf(job, files);
  const steps: Step[] = [];
  for (const file of files) steps.push(await planFile(job, file, targetOf));
  // A session that went its own way here, or is in use, gets none of the other files either.
  const isTranscript = ({ path }: Step, at: number): boolean => at === 0 || !!options.here?.includes(path);
  const stop = steps
    .filter(isTranscript)
    .find((step) => "outcome" in step && !isInPlace(step) && existsSync(step.path));
  if (stop && "outcome" in stop) return resultWith([stop], stop.outcome === "differs" && isOthers);

  const results: RestoredFile[] = [];
  // The transcript goes last, so that an agent never finds a session whose side files are still to come.
  for (const step of steps.toReversed()) {
    const { path } = step;
    results.unshift(
      "outcome" in step
        ? step
        : await step.write().then(
            (outcome) => ({ path, outcome }),
            (error) => failure(path, error, rules),
          ),
    );
  }
  for (const file of results) {
    const isWhole = file.outcome === "restored" || file.outcome === "same";
    const outcome = inDatabase === "behind" ? "updated" : "restored";
    const command = importer && isWhole && (await runImport(importer, places, file, folder, outcome));
    if (command) commands.push(command);
  }
  return resultWith(results);
}

const apartIn = (state: OpenedState): WorkApart => ({ machine: state.machine, ref: writerLocatorOf(state) });

function failure(path: string, error: unknown, { howToClose = "Close the session there" }: StorageRules): RestoredFile {
  if (codeOf(error) === "database") throw error;
  const isBusy = codeOf(error) === "in-use" || codeOf(error) === "locked";
  return {
    path,
    outcome: "failed",
    reason: messageOf(error) + (isBusy ? `. ${howToClose}, then try again` : ""),
  };
}

async function targetsOf(
  { session, state, options, adapter, rules, folder }: Job,
  files: StoredFile[],
): Promise<(file: StoredFile) => Target> {
  const { places, into = join(places.agentDir, "baton", "restored"), here = [] } = options;
  if (!adapter?.folders || rules.importer) return ({ name }) => ({ folder: into, name: `${state.agent}/${name}` });
  const { cwd, movedTo } = session.summary;
  const destination = { adapter, rules, places, here };
  // The machine that stored it may have filed it for a folder of its own.
  const isFiledElsewhere = movedTo !== undefined || (session.others !== undefined && isFolder(cwd));
  const isRefiled = folder !== cwd || isFiledElsewhere || isTaken(files, cwd, destination);
  return targetFinder(files, { ...destination, refileFor: isRefiled ? folder : undefined });
}

async function planFile(job: Job, file: StoredFile, targetOf: (file: StoredFile) => Target): Promise<Step> {
  const { session, state, options, adapter, rules, folder, followLinks } = job;
  let path = file.name;
  try {
    const target = targetOf(file);
    path = pathOf(target);
    const days = adapter?.retentionDays?.(options.places);
    // With its old time, the agent would delete the file again when it next starts.
    const modified = days !== undefined && isNearDeletion(file.modified, days) ? Date.now() : file.modified;
    const restore = (): Promise<RestoreOutcome> =>
      session.opened.restore(state, file, { ...target, modified, followLinks });
    const isOwnerFile = followLinks && /^[\w-]+\/[^/]+$/.test(target.name) && basename(path) === rules.ownerFile;
    const compared = statOf(path);
    if (!compared)
      return { path, write: isOwnerFile && folder !== session.summary.cwd ? () => claim(path, folder) : restore };
    if (isOwnerFile || rules.rewrittenFiles?.test(file.name)) return { path, outcome: "same" };

    // With a file there, this only compares it with the stored hash.
    const outcome = await restore();
    if (outcome !== "differs" || !followLinks || file.damaged || rules.importer || !compared.isFile())
      return { path, outcome };
    const read = (): AsyncIterable<Uint8Array> => session.opened.read(state, file);
    const comparison = await compareWork(createReadStream(path), read(), path.endsWith(".jsonl") ? rules : {});
    if (comparison.relation !== "behind") return { path, outcome: comparison.relation };
    await assertUnused(path, rules.runningIn?.(sessionIdOf(state), path, options.places));
    const lengthening = { path, compared, read, from: comparison.from, modified };
    return { path, write: () => lengthenFile(lengthening).then(() => "updated") };
  } catch (error) {
    return failure(path, error, rules);
  }
}

async function claim(ownerFile: string, folder: string): Promise<"restored"> {
  await writeWholeFile(ownerFile, [isFolder(folder) ? realpathSync(folder) : folder], {
    replace: false,
    leaveNothing: true,
  });
  return "restored";
}
