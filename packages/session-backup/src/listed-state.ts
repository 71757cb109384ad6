import type { SessionKey } from "@baton/session-store";
import type { ArchivedSummary } from "./archived-summary.ts";

const PREFIX = "archive:";
const WRITER = /@[\da-f]{8}$/;

/** A session's current state in one archive. */
export interface ListedState extends SessionKey {
  archive: string;
  /** The state's name. */
  name: string;
  machine: string;
  /** From `writerTag`. */
  writer?: string;
  storedAt: string;
  summary: ArchivedSummary;
}

/** A second file with an id, or one that was begun anew under it, is stored as `<id>~<number>` beside the first. */
export const sessionIdOf = ({ id }: SessionKey): string => id.replace(/~\d+$/, "");

export const isArchived = (locator: string): boolean => locator.startsWith(PREFIX);
export const locatorOf = ({ agent, id }: SessionKey): string => `${PREFIX}${agent}/${id}`;
/** Names what one machine stored last, whether or not that is the session's current state. */
export const writerLocatorOf = (state: ListedState): string => `${locatorOf(state)}@${state.writer}`;
export const withoutWriter = (locator: string): string => locator.replace(WRITER, "");

export function archivedKey(locator: string): Required<SessionKey> {
  const [agent = "", ...id] = withoutWriter(locator).slice(PREFIX.length).split("/");
  return { agent, id: sessionIdOf({ agent, id: id.join("/") }), locator };
}

/** Of several archives' states of a session, the one that got furthest. By locator. */
export function furthestStates<State extends ListedState>(
  states: readonly State[],
  nameOf: (state: State) => string = locatorOf,
): Map<string, State> {
  const furthest = new Map<string, State>();
  for (const state of states) {
    const rival = furthest.get(nameOf(state));
    if (!rival || state.summary.modified > rival.summary.modified) furthest.set(nameOf(state), state);
  }
  return furthest;
}

/** A file in which an earlier backup saw no session may have been stored again since, under that session's id. */
export function withoutSuperseded<State extends ListedState>(states: readonly State[]): State[] {
  const fileOf = ({ machine, summary }: State): string => `${machine} ${summary.locator}`;
  const listed = new Set(states.filter(({ summary }) => summary.source).map(fileOf));
  return states.filter((state) => state.summary.source || !listed.has(fileOf(state)));
}

/** Gives a function from a session to all that reading it takes: itself, its subagents, and where its history starts. */
export function familyFinder<State extends ListedState>(all: Iterable<State>): (session: State) => State[] {
  const byId = new Map<string, State>();
  const subagents = new Map<string, State[]>();
  for (const state of all) {
    byId.set(locatorOf(state), state);
    const parent = state.summary.partOf && locatorOf({ agent: state.agent, id: state.summary.partOf });
    if (parent && !subagents.get(parent)?.push(state)) subagents.set(parent, [state]);
  }
  return (session) => {
    const family = new Set([session]);
    for (const member of family) {
      const { agent, summary } = member;
      const needed = summary.needs?.flatMap((id) => byId.get(locatorOf({ agent, id })) ?? []) ?? [];
      for (const other of [...(subagents.get(locatorOf({ agent, id: sessionIdOf(member) })) ?? []), ...needed])
        family.add(other);
    }
    return [...family];
  };
}
