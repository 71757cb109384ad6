import { isArchived, type ListedState, locatorOf, sessionIdOf, withoutWriter } from "@baton/session-backup";
import { codeOf } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { isNamed, onlyMatch, type Ref, type Resolved, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";

/**
 * The sessions among `states` that a REF means: one, or an original and Baton's copy of it. An archive that lists do
 * not take in can be asked too, so ids and names are matched here and not by the catalog.
 */
export async function findArchived<State extends ListedState>(
  service: Service,
  ref: Ref,
  states: readonly State[],
): Promise<State[]> {
  const matches = typeof ref === "string" && ref !== "last" && ref.trim() ? matching(ref, states) : [];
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
