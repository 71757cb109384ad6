import { FILTERS, type Filter, type Row } from "../model/rows.ts";
import { byId, isAtEnd } from "./dom.ts";
import { collapse, foldStates, restoreFolds } from "./folds.ts";
import { goToPlace, placesInSight } from "./place.ts";
import type { Reader } from "./reader.ts";

/** All that it takes to show the reader the same screen again. It names entries by id, and has none of their text. */
export interface View {
  /** The last entry of the branch; left out for the active one, which may have grown since. */
  tip?: string;
  filter: Filter;
  expanded: boolean;
  folds: [row: string, states: string][];
  headerFolds: string;
  /** Left out while the header is in sight, where `scroll` is exact. */
  place?: { id: string; kind: Row["kind"]; offset: number };
  scroll: number;
  atEnd: boolean;
}

export function currentView(reader: Reader): View {
  const { transcript, state } = reader;
  const [place] = placesInSight(reader);
  return {
    tip: state.tip === transcript.facts.length - 1 ? undefined : transcript.fact(state.tip).id,
    filter: state.filter,
    expanded: state.expanded,
    folds: reader.folds(),
    headerFolds: foldStates(byId("overview")),
    place: place && { id: transcript.fact(place.row.at).id, kind: place.row.kind, offset: place.offset },
    scroll: scrollY,
    atEnd: isAtEnd(),
  };
}

export function showView(reader: Reader, { tip, filter, expanded, folds, headerFolds, place, scroll }: View): void {
  const { transcript } = reader;
  const known = tip === undefined ? -1 : transcript.find(tip);
  reader.set(
    { tip: known === -1 ? transcript.facts.length - 1 : transcript.tree.tipOf(known), filter, expanded },
    folds,
  );
  collapse(byId("overview"));
  restoreFolds(byId("overview"), headerFolds);
  if (!place) scrollTo(0, scroll);
  goToPlace(reader, place ? [{ row: { kind: place.kind, at: transcript.find(place.id) }, offset: place.offset }] : []);
}

/** The browser's history may also hold what a gist viewer put there. */
export const isView = (value: unknown): value is View =>
  Object.hasOwn(FILTERS, (value as View | null)?.filter ?? "") && Array.isArray((value as View).folds);
