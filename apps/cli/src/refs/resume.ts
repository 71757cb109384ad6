import { statSync } from "node:fs";
import type { TranscriptFile } from "@baton/session-catalog";
import { withHeader } from "@baton/session-format";
import { isFolder, type ListedSession, readHeader, samePath } from "@baton/session-store";
import { CliError, codeOf } from "../errors.ts";
import type { Host } from "../host.ts";
import { warnOfProblems } from "../problems.ts";
import { shellWord } from "../shell-word.ts";
import { isResumableInPlace, openSource } from "./open-source.ts";
import { foreignAgent, type Resolved, resolveRef } from "./resolve-ref.ts";

// `--resume` and `/resume` decide in the same way what resuming something means. They differ only in who does it.

/** The three ways into a session: by the store at start-up, by the runtime afterwards. */
export interface Entrances<Result> {
  open(path: string, cwd: string): Promise<Result>;
  import(source: TranscriptFile, cwd: string): Promise<Result>;
  fork(source: TranscriptFile): Promise<Result>;
}

/** Resumes `ref`, or with none what the user picks. Undefined if the user backs out. */
export async function resume<Result>(
  host: Host,
  ref: string | undefined,
  here: string,
  enter: Entrances<Result>,
): Promise<Result | undefined> {
  const target = ref === undefined ? await pick(host, here) : await resolveRef(host, ref, here);
  if (!target) return undefined;
  const forkHere = (): Promise<Result> => copyFrom(host, target.path, enter.fork);

  if (target.cwd && !samePath(target.cwd, here)) {
    const question = `Session found in different project: ${target.cwd}. Fork into current directory? [y/N]`;
    if (await host.ui.confirm(question)) return forkHere();
    const ways = `Run Baton there, or copy it here with: baton --fork ${shellWord(ref as string)}`;
    throw new CliError(`That session belongs to another project: ${target.cwd}\n${ways}`);
  }

  const { path, cwd, source } = await locate(host, target);
  try {
    const place = isFolder(cwd) ? "own" : await askWhere(host, cwd, here);
    if (place === "cancel") return undefined;
    if (place === "fork") return await copyFrom(host, path, enter.fork);
    const folder = place === "own" ? cwd : here;
    if (!source)
      return await openOrOfferFork(
        host,
        () => enter.open(path, folder),
        () => copyFrom(host, path, enter.fork),
      );
    warnOfProblems(host.ui, path, source.session.problems);
    return await enter.import(source, folder);
  } finally {
    source?.close();
  }
}

/** Reads any REF's file for as long as it takes to copy it. Without `forResume`, all of it is checked first. */
export async function copyFrom<Result>(
  host: Host,
  path: string,
  copy: (source: TranscriptFile) => Promise<Result>,
  forResume = true,
): Promise<Result> {
  const source = await openSource(host, path, { forResume });
  try {
    const result = await copy(source);
    warnOfProblems(host.ui, path, source.session.problems);
    return result;
  } finally {
    source.close();
  }
}

export async function openOrOfferFork<Result>(
  host: Host,
  open: () => Promise<Result>,
  fork: () => Promise<Result>,
): Promise<Result> {
  try {
    return await open();
  } catch (error) {
    if (codeOf(error) !== "locked") throw error;
    if (await host.ui.confirm(`${(error as Error).message}. Fork it instead? [y/N]`)) return fork();
    throw error;
  }
}

/** The file to open, or else a `source` to copy in: another agent's session, an archive or a page. */
async function locate(host: Host, target: Resolved): Promise<{ path: string; cwd: string; source?: TranscriptFile }> {
  const header = target.foreign ? undefined : readHeader(target.path);
  if (header) return { path: target.path, cwd: header.cwd };
  const source = await openSource(host, target.path);
  const { cwd } = source.session.header;
  const agent = source.source !== "native" ? source.source : target.foreign;
  const isCopy = ({ header }: ListedSession): boolean => samePath(header?.origin?.path ?? "", target.path);
  const earlier = agent ? [...host.store.list()].find(isCopy) : undefined;
  if (earlier?.header) {
    source.close();
    return { path: earlier.path, cwd: earlier.header.cwd };
  }
  if (!target.foreign && isResumableInPlace(source)) {
    source.close();
    return { path: target.path, cwd };
  }
  return { path: target.path, cwd, source: withOrigin(source, agent) };
}

/** A session in Baton's own format needs no converting, so nothing has yet noted where it came from. */
export function withOrigin(source: TranscriptFile, agent: string | undefined): TranscriptFile {
  const { session, path } = source;
  if (!agent || source.source !== "native") return source;
  const origin = { source: agent, path, size: statSync(path).size };
  return { ...source, session: withHeader(session, { ...session.header, origin }) };
}

async function askWhere(host: Host, gone: string, here: string): Promise<"here" | "fork" | "cancel"> {
  const trouble = gone
    ? `The session's folder no longer exists: ${gone}`
    : "The session does not say which folder it ran in";
  if (!host.ui.interactive) {
    host.ui.warn(`${trouble}. Continuing in ${here}`);
    return "here";
  }
  const answer = await host.ui.choose<"here" | "fork" | "cancel">(trouble, [
    { label: "Continue here", value: "here" },
    { label: "Fork here", value: "fork" },
    { label: "Cancel", value: "cancel" },
  ]);
  return answer ?? "cancel";
}

async function pick(host: Host, here: string): Promise<Resolved | undefined> {
  if (!host.ui.interactive) {
    throw new CliError(
      "The session picker needs a terminal. Pass a REF, a path or an id prefix; baton --list shows them.",
    );
  }
  const picked = await host.ui.pickSession(here);
  if (typeof picked === "object") return { path: picked.path, foreign: foreignAgent(picked) };
  host.ui.print(picked === "none" ? "No sessions found" : "No session selected");
  return undefined;
}
