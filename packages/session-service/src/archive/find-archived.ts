import { shortTitle } from "@baton/session-format";
import { SessionServiceError } from "../errors.ts";
import { onlyMatch, type Ref, resolveRef } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import type { ListedState } from "./archive-listing.ts";
import { locatorOf } from "./archived-sessions.ts";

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
  const key = matches.length > 0 ? undefined : await resolveRef(service, ref).catch(() => undefined);
  const found = key ? states.filter(({ id, summary }) => id === key.key?.id || summary.locator === key.path) : matches;
  const text = typeof ref === "string" ? ref : ref.id;
  const rows = new Map(found.map((state) => [state.id, { ...state.summary, id: state.id, path: locatorOf(state) }]));
  if (!onlyMatch(text, [...rows.values()])) {
    throw new SessionServiceError("not-archived", `No archived session matches '${text}'.`);
  }
  return found;
}

function matching<State extends ListedState>(ref: string, states: readonly State[]): State[] {
  const text = ref.toLowerCase();
  const tests: ((state: ListedState) => boolean)[] = [
    (state) => locatorOf(state) === ref || state.id.toLowerCase() === text,
    ({ id, summary }) => summary.source !== undefined && id.toLowerCase().startsWith(text),
    ({ summary }) => summary.title.toLowerCase() === shortTitle(text),
  ];
  return tests.map((test) => states.filter(test)).find((found) => found.length > 0) ?? [];
}
