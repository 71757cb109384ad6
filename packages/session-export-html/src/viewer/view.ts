import { FILTERS, type Filter, type Row } from "../model/rows.ts";
import { byId, seesEnd } from "./dom.ts";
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
  /** Also where the whole session fits the window. */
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
    atEnd: seesEnd(),
  };
}

export function showView(reader: Reader, view: View): void {
  const { tip, filter, expanded, folds, headerFolds, place, scroll } = view;
  reader.set({ tip: reader.tipNamed(tip), filter, expanded }, folds);
  collapse(byId("overview"));
  restoreFolds(byId("overview"), headerFolds);
  if (!place) scrollTo(0, scroll);
  returnToPlace(reader, view);
}

export function returnToPlace(reader: Reader, { place }: View): void {
  const at = place ? reader.transcript.find(place.id) : -1;
  goToPlace(reader, place ? [{ row: { kind: place.kind, at }, offset: place.offset }] : []);
}

/** The browser's history may also hold what a gist viewer put there. */
export const isView = (value: unknown): value is View =>
  Object.hasOwn(FILTERS, (value as View | null)?.filter ?? "") && Array.isArray((value as View).folds);
