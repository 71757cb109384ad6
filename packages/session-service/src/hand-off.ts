import { handoffOf, type Session } from "@baton/session-format";
import { type Handoff, writeHandoff } from "@baton/session-import";
import { codeOf } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import { findSessions } from "./find/list-sessions.ts";
import { folderToRun } from "./folder-to-run.ts";
import { gitState } from "./git-state.ts";
import { warnOfMissingFolder } from "./missing-folder.ts";
import { commandLine, folderFlags } from "./programs.ts";
import { withResolved } from "./refs/open-ref.ts";
import { openStored } from "./refs/open-stored.ts";
import { type Ref, type Resolved, resolveRef } from "./refs/resolve-ref.ts";
import { ownerOf, type Service } from "./service.ts";
import { wayOut } from "./way-out/way-out.ts";

/** How many of a project's latest sessions are looked through for one that carries the source on. */
const RECENT_SESSIONS = 20;

export interface HandOffOptions {
  /** One of `handoffTargets`. */
  to: string;
  /** The budget for the history. By default 100,000. */
  maxTokens?: number;
  /** False keeps likely secrets in the history. */
  redact?: boolean;
  /** False never starts the target. If it takes sessions only through its own program, `command` then does that too. */
  runPrograms?: boolean;
  /** @internal The command is for a terminal in any folder, and so always starts with a `cd`. */
  fromAnywhere?: boolean;
  signal?: AbortSignal;
}

export interface HandedOff extends Handoff {
  /** The agent that has the new session. */
  source: string;
  /** One line for a shell in the service's `cwd`, which resumes it there. */
  command: string;
}

/** The agents that a session can be handed to. */
export const handoffTargets = ({ agents }: Service): string[] =>
  agents.flatMap(({ name, writer }) => (writer ? name : []));

/** Writes a session, stored or open, as a new one in another agent's store. The source is only read. */
export async function handOff(
  service: Service,
  source: Ref | { session: Session; path?: string },
  options: HandOffOptions,
): Promise<HandedOff> {
  const { to, maxTokens, redact = true, runPrograms, fromAnywhere, signal } = options;
  const writer = await service.agents.find(({ name }) => name === to)?.writer?.();
  if (!writer) {
    const message = `Cannot hand off to '${to}'. The agents are: ${handoffTargets(service).join(", ")}.`;
    throw new SessionServiceError("bad-options", message);
  }
  const write = async (session: Session, { path, key }: Partial<Resolved>): Promise<HandedOff> => {
    const owner = key?.agent ?? (path && ownerOf(service, path));
    const from = session.header.origin?.source ?? (owner || "baton");
    const flags = [...(session.header.team ? ["--team"] : []), ...(owner === "baton" ? folderFlags(service) : [])];
    const show = owner ? [session.header.id, ...flags] : path ? [path] : [];
    const { cwd, isInProject } = await folderToRun(service, session.header);
    // An agent can have settings of its own in the folder where it will run.
    const places = { ...service, cwd };
    const way = await wayOut(service, "handoff", { session }, { keepSecrets: !redact, signal });
    const handoff = await writeHandoff(way.take({ session }).session, writer, {
      from,
      show,
      places,
      cwd,
      checkout: (commits) => gitState(service, cwd, commits),
      maxTokens,
      runPrograms,
      signal,
    });
    if (!isInProject) warnOfMissingFolder(service, session.header.cwd);
    const command = commandLine(handoff.commands, handoff.cwd, fromAnywhere ? undefined : service.cwd);
    return { ...handoff, source: to, command };
  };
  if (typeof source === "object" && "session" in source) return write(source.session, source);

  const named = await resolveRef(service, source);
  const resolved = source === "last" ? await behindUnusedCopies(service, named) : named;
  const use = async ({ session }: { session: Session }): Promise<HandedOff> => {
    if (resolved.key && source !== "last") await warnIfCarriedOn(service, session);
    return write(session, resolved);
  };
  return withResolved(service, resolved, use);
}

/** A hand-off that nobody has gone on with is the latest session, but its source holds as much and may hold more. */
async function behindUnusedCopies(service: Service, latest: Resolved): Promise<Resolved> {
  const seen = new Set<string>();
  for (let resolved = latest; ; ) {
    const { from, isUsed } = await handoffState(service, resolved);
    if (!from || isUsed || seen.has(from)) return resolved;
    seen.add(from);
    try {
      resolved = await resolveRef(service, from);
    } catch (error) {
      if (codeOf(error) === "no-match" || codeOf(error) === "ambiguous") return resolved;
      throw error;
    }
  }
}

async function warnIfCarriedOn(service: Service, { header: { id, cwd } }: Session): Promise<void> {
  const { rows } = await findSessions(service, { cwd: cwd || undefined, limit: RECENT_SESSIONS });
  for (const row of rows.filter(({ parentSession }) => parentSession === id)) {
    const { from, isUsed } = await handoffState(service, row);
    if (from !== id || !isUsed) continue;
    const message = `This session was carried on in ${row.source}, and that work is not in it. To hand that off, name ${row.id}.`;
    return service.notify({ kind: "warning", message });
  }
}

/** The id of the session that this one was handed off from, and whether anything was said since. */
async function handoffState(service: Service, resolved: Resolved): Promise<{ from?: string; isUsed: boolean }> {
  const { session, close } = await openStored(service, resolved, { skip: ["subagents", "images"] });
  try {
    let isUsed = false;
    for (const node of session.header.parentSession ? session.path().reverse() : []) {
      const from = node.type === "custom_message" ? handoffOf(session.entry(node))?.id : undefined;
      if (from) return { from, isUsed };
      isUsed ||= node.type === "message";
    }
    return { isUsed };
  } finally {
    close();
  }
}
