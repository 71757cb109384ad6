import type { Backend } from "../backends/backend.ts";
import { unpack } from "../blob.ts";
import { groupBy } from "../group-by.ts";
import { machineTagOf, type Names, STATE_NAME, sequenceOf, sessionTagOf } from "../names.ts";
import { type NamedState, parseState } from "./state-record.ts";

const STATES_PER_READ = 1000;

/** Oldest first. Leaves out other files, such as the conflict copies of a sync program. */
export async function stateNames(backend: Backend, tag?: string): Promise<string[]> {
  const names = (await backend.list("states", tag)).filter((name) => STATE_NAME.test(name));
  return names.sort().sort((a, b) => sequenceOf(a) - sequenceOf(b));
}

export function unpackState(names: Names, name: string, stored: Buffer | undefined): NamedState {
  return unpack(names, "states", name, stored, (content) => parseState(names, name, content));
}

/** Those of the states that are intact, in the same order. */
export async function* intactStates(backend: Backend, names: readonly string[]): AsyncGenerator<NamedState> {
  for (let at = 0; at < names.length; at += STATES_PER_READ) {
    const group = names.slice(at, at + STATES_PER_READ);
    const stored = await backend.get("states", group);
    yield* group.flatMap((name, index) => {
      try {
        return [unpackState(backend.names, name, stored[index])];
      } catch {
        return [];
      }
    });
  }
}

/** The latest intact state of each session from each machine. `names` are oldest first. */
export async function latestStates(backend: Backend, names: readonly string[]): Promise<NamedState[]> {
  const lineOf = (name: string) => sessionTagOf(name) + machineTagOf(name);
  const unread = groupBy(names, lineOf);
  const latest: NamedState[] = [];
  while (unread.size) {
    const newest = [...unread.values()].map((line) => line.pop() as string);
    for await (const state of intactStates(backend, newest)) {
      latest.push(state);
      unread.delete(lineOf(state.name));
    }
    for (const [key, line] of unread) if (!line.length) unread.delete(key);
  }
  return latest;
}

/** Of the machines' latest states of each session, the one that got furthest, whichever was backed up last. */
export function currentStates(latest: readonly NamedState[]): Map<string, NamedState> {
  const current = new Map<string, NamedState>();
  for (const state of latest) {
    const rival = current.get(sessionTagOf(state.name));
    if (!rival || compareProgress(state, rival) > 0) current.set(sessionTagOf(state.name), state);
  }
  return current;
}

function compareProgress(a: NamedState, b: NamedState): number {
  const modified = ({ summary }: NamedState) => Date.parse(String(summary.modified)) || 0;
  const size = ({ files }: NamedState) => files.reduce((sum, file) => sum + (file.damaged ? 0 : file.size), 0);
  return modified(a) - modified(b) || size(a) - size(b) || sequenceOf(a.name) - sequenceOf(b.name);
}
