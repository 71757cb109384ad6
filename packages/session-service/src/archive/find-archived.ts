import { isArchived, type ListedState, locatorOf, sessionIdOf, withoutWriter } from "@baton/session-backup";
import { codeOf, unlessFailing } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { isNamed, onlyMatch, type Ref, type Resolved, resolveRef } from "../refs/resolve-ref.ts";
import { PARTS, type Service } from "../service.ts";

/**
 * The sessions among `states` that a REF means: one, or an original and Baton's copy of it. An archive that lists do
 * not take in can be asked too, so ids and names are matched here and not by the catalog.
 */
export async function findArchived<State extends ListedState>(
  service: Service,
  ref: Ref,
  states: readonly State[],
): Promise<State[]> {
  const typed = typeof ref === "string" && ref.trim() ? ref : undefined;
  const matches = typed === "last" ? await latestHere(service, states) : typed ? matching(typed, states) : [];
  const key = matches.length > 0 ? undefined : await resolveRef(service, ref).catch(unlessNoMatch);
  const found = key ? states.filter((state) => isAt(state, key)) : matches;
  const text = typeof ref === "string" ? ref : ref.id;
  const rows = new Map(
    found.map((state) => [sessionIdOf(state), { ...state.summary, id: sessionIdOf(state), path: locatorOf(state) }]),
  );
  if (!onlyMatch(text, [...rows.values()])) {
    throw new SessionServiceError("not-archived", `No archived session matches '${text}'.`);
  }
  return found;
}

async function latestHere<State extends ListedState>(service: Service, states: readonly State[]): Promise<State[]> {
  const snapshot = await service[PARTS].catalog.sync();
  const here = snapshot.projectAt(service.cwd);
  const isHere = ({ summary: { source, partOf, remote, cwd } }: State): boolean =>
    Boolean(source && !partOf && cwd) && unlessFailing(() => snapshot.projectAt(remote ?? cwd)) === here;
  const newestFirst = states.filter(isHere).sort((a, b) => b.summary.modified.localeCompare(a.summary.modified));
  return newestFirst.slice(0, 1);
}

function unlessNoMatch(error: unknown): undefined {
  if (codeOf(error) !== "no-match" && codeOf(error) !== "empty-ref") throw error;
}

function isAt(state: ListedState, { key, path }: Resolved): boolean {
  return isArchived(path)
    ? locatorOf(state) === withoutWriter(path)
    : sessionIdOf(state) === key?.id || state.summary.locator === path;
}

function matching<State extends ListedState>(ref: string, states: readonly State[]): State[] {
  const text = ref.toLowerCase();
  const tests: ((state: ListedState) => boolean)[] = [
    (state) => locatorOf(state) === ref,
    (state) => sessionIdOf(state).toLowerCase() === text,
    ({ id, summary }) =>
      summary.source !== undefined && (summary.partOf ?? id) === id && id.toLowerCase().startsWith(text),
    ({ summary }) => isNamed(summary.title, ref),
  ];
  return tests.map((test) => states.filter(test)).find((found) => found.length > 0) ?? [];
}
