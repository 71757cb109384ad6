import { existsSync, realpathSync } from "node:fs";
import { type Omitted, type Session, sessionTitle } from "@baton/session-format";
import type { Checkout } from "@baton/session-handoff";
import { platform, samePath } from "@baton/session-store";
import type { Places } from "../places.ts";
import { moveOf, pathAfter } from "./moved-folder.ts";
import type { SessionWriter, WrittenSession } from "./writer.ts";

export interface HandoffOptions {
  /** The agent that the session is in now. */
  from: string;
  /** The arguments with which `baton show` reads the session; none if it is not stored. Default: its id. */
  show?: string[];
  places: Places;
  /** The folder in which the session goes on. */
  cwd: string;
  /** Tells where the repository in `cwd` stands, given the hashes of the session's commits. */
  checkout?(commits: string[]): Promise<Checkout | undefined>;
  /** Default: 100,000. */
  maxTokens?: number;
  /** False never starts the target, for an agent that only takes sessions through its own program. */
  runPrograms?: boolean;
  signal?: AbortSignal;
}

export interface Handoff extends WrittenSession {
  cwd: string;
  omitted: Omitted;
  /** Whether the history holds a mask in the place of a secret. */
  hasMasks: boolean;
}

/** Writes the model's context of `session` as a new session of the writer's agent. It masks nothing. */
export async function writeHandoff(session: Session, writer: SessionWriter, options: HandoffOptions): Promise<Handoff> {
  const { id, cwd: ownCwd } = session.header;
  const { from: agent, show = [id], places, maxTokens, runPrograms, signal } = options;
  // An agent files a session under the folder that the system reports, which has no links in it.
  const cwd = realpathSync.native(options.cwd);
  const { fitHistory, workState } = await import("@baton/session-handoff");
  const state = workState(session);
  const moved = ownCwd && !samePath(ownCwd, cwd) ? moveOf(ownCwd, cwd, state.changedFiles) : undefined;
  if (moved)
    state.changedFiles = state.changedFiles.flatMap((path) => pathAfter(moved, path) ?? (existsSync(path) ? path : []));
  const checkout = await options.checkout?.(
    state.commits.flatMap(({ hash, elsewhere }) => (hash && !elsewhere ? hash : [])).reverse(),
  );
  const from = { agent, id, show, moved, author: session.header.team?.author };
  const to = (await writer.installed?.({ cwd, places, runPrograms })) ?? writer;
  const { parts, ...fitted } = fitHistory(session, {
    from,
    to,
    state,
    checkout,
    maxTokens,
    shellWord: platform.shellWord,
  });
  const title = sessionTitle(session) ?? `Session from ${agent}`;
  return {
    ...(await to.write({ title, cwd, parts, parentSession: id, places, runPrograms, signal })),
    cwd,
    ...fitted,
  };
}
