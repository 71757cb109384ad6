import { isArchived } from "@baton/session-backup";
import type { WayToResume } from "@baton/session-import";
import { samePath } from "@baton/session-store";
import { findSessions } from "../find/list-sessions.ts";
import { folderToRun } from "../folder-to-run.ts";
import { commandLine, findProgram, folderFlags } from "../programs.ts";
import { type Ref, type Resolved, resolveRef } from "../refs/resolve-ref.ts";
import { placesOf, type Service } from "../service.ts";
import { type StoredSession, withNewestWork } from "./newest-work.ts";
import { folderInThisClone, rowAt } from "./this-clone.ts";

/** An id is whatever a file says. Only one of this form cannot be taken for an option, a path or shell text. */
const PLAIN_ID = /^\w[\w.-]*$/;

interface Planned {
  id: string;
  /** The agent that has the session's newest work. */
  source: string;
  /** What people call that agent. */
  label: string;
  /** The folder to go on in. */
  cwd: string;
  /** One line for a shell in the service's `cwd`. */
  command: string;
  /** For `resumeSession`, `handOff` and `restoreSessions`. */
  ref: Ref;
}

export type ResumePlan = Planned &
  (
    | { kind: "baton" }
    /** Run `words` in `cwd`, after telling the user the `notes`. */
    | { kind: "agent"; words: string[]; notes: string[] }
    /** Only an archive has it, or this work on it. Plan again after `catchUp`. */
    | { kind: "archived"; takesHandoff: boolean }
    /** Its agent is not installed, or cannot take it. With `takesHandoff`, a hand-off to that same agent gets round it. */
    | { kind: "blocked"; reason: string; takesHandoff: boolean }
  );

export interface PlanResumeOptions {
  /** Opens it in Baton, whoever's it is. */
  inBaton?: boolean;
  /** False never starts an agent to ask for its version. */
  runPrograms?: boolean;
  /** @internal As for `handOff`. */
  fromAnywhere?: boolean;
}

/** Where and how a session goes on: in its own agent if that can be, and in which folder. Changes nothing. */
export async function planResume(service: Service, ref: Ref, options: PlanResumeOptions = {}): Promise<ResumePlan> {
  const { inBaton, runPrograms = true } = options;
  const shellFolder = options.fromAnywhere ? undefined : service.cwd;
  const resolved = await resolveRef(service, ref);
  const members = service.author === undefined ? undefined : await planForMembers(service, resolved, shellFolder);
  if (members) return members;
  const session = await withNewestWork(service, resolved);
  const { id, source, path } = session;
  const agent = service.agents.find(({ name }) => name === source);
  const label = agent?.label ?? source;
  const row = inBaton && resolved.key && (await rowAt(service, resolved.key));
  const cwd = (row && (await folderInThisClone(service, row))) || (await folderToRun(service, session)).cwd;
  const planned = { id, source, label, cwd, ref: resolved.key ? session.key : path };
  const name = resolved.key && PLAIN_ID.test(id) ? id : path;
  const baton = (verb: string, ...flags: string[]): string[] => [
    "baton",
    verb,
    name,
    ...flags,
    ...folderFlags(service),
  ];
  const line = (words: string[]): string => commandLine([words], cwd, shellFolder);
  const openInBaton = line(baton("resume", "--in", "baton"));

  if (inBaton || !agent?.resume) return { ...planned, kind: "baton", command: openInBaton };
  const takesHandoff = agent.writer !== undefined;
  if (isArchived(path)) return { ...planned, kind: "archived", takesHandoff, command: line(baton("resume")) };

  const isMoved = !session.cwd || !samePath(session.cwd, cwd);
  const places = { ...placesOf(service), cwd };
  const way =
    obstacleIn(session, label) ?? (await agent.resume({ id, locator: path, cwd, isMoved, places, runPrograms }));
  if ("obstacle" in way) {
    const command = takesHandoff ? line(baton("handoff", "--to", source)) : openInBaton;
    return { ...planned, kind: "blocked", reason: way.obstacle, takesHandoff, command };
  }
  const [programName = "", ...args] = way.command;
  const program = findProgram(service, programName);
  const command = line(way.command);
  if (!program) {
    const reason = `${label} is not installed: ${programName} is not on PATH.`;
    return { ...planned, kind: "blocked", reason, takesHandoff: false, command };
  }
  const moved = isMoved && `The session ran in ${session.cwd || "an unknown folder"}. Continuing in ${cwd}`;
  const notes = [moved, way.note].filter((note) => typeof note === "string");
  return { ...planned, kind: "agent", words: [program, ...args], notes, command };
}

/** No agent on this machine has a session that was fetched from a team. */
async function planForMembers(
  service: Service,
  resolved: Resolved,
  shellFolder?: string,
): Promise<ResumePlan | undefined> {
  const { rows } = await findSessions(service, { hidden: "too", allowStale: true });
  const row = rows.find(({ path, team }) => team && path === resolved.path);
  if (!row) return undefined;
  const { id, source, key, author } = row;
  const { label = source, writer } = service.agents.find(({ name }) => name === source) ?? {};
  const { cwd } = await folderToRun(service, row);
  const command = commandLine(
    [["baton", "handoff", id, "--team", "--to", writer ? source : "claude-code"]],
    cwd,
    shellFolder,
  );
  const reason = `This is a masked copy that ${author} pushed. It goes on only as a new session.`;
  return { id, source, label, cwd, command, ref: key, kind: "blocked", reason, takesHandoff: writer !== undefined };
}

/** What no agent takes. */
function obstacleIn({ id, isSubagent }: StoredSession, label: string): WayToResume | undefined {
  if (!PLAIN_ID.test(id)) return { obstacle: `This session's id is not one that ${label} would make.` };
  return isSubagent ? { obstacle: `This is a subagent's session, which ${label} does not resume alone.` } : undefined;
}
