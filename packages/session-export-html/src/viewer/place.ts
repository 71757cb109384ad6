import type { Filter, Row } from "../model/rows.ts";
import { byId, contentTop, scrollToElement } from "./dom.ts";
import type { Reader } from "./reader.ts";

/** A row, and how far below the bar it starts. Unlike a scroll position, it means the same after a redraw. */
export interface Place {
  row: Pick<Row, "kind" | "at">;
  offset: number;
}

/** At least this much of a row stays on the screen, if it has become shorter than its offset. */
const IN_SIGHT = 24;

const offsetOf = (element: Element): number => element.getBoundingClientRect().top - contentTop();

/** The rows on the screen, from the top. None while the header is in sight. */
export function placesInSight(reader: Reader): Place[] {
  const { drawn } = reader.window;
  const top = reader.window.topRow();
  if (!top || byId("overview").getBoundingClientRect().bottom > contentTop() + IN_SIGHT) return [];
  const places = drawn
    .slice(drawn.indexOf(top))
    .map((row) => ({ row: reader.rowOf(row) as Row, offset: offsetOf(row) }));
  return places.filter(({ offset }, at) => at === 0 || offset < innerHeight - 2 * contentTop());
}

/** Goes to the first of `places` that is on show, or else to the row above them. */
export function goToPlace(reader: Reader, places: Place[]): void {
  const indexOf = ({ row }: Place): number =>
    reader.shown.findIndex(({ kind, at }) => kind === row.kind && at === row.at);
  const place = places.find((one) => indexOf(one) !== -1);
  const element = places[0] && reader.window.reach(place ? indexOf(place) : reader.indexAbove(places[0].row.at));
  if (element) scrollToElement(element, place && (place.offset + element.offsetHeight >= IN_SIGHT ? place.offset : 0));
  reader.window.update();
}

/** Returns a function that changes the filter. Trying one filter after another keeps the place where that began. */
export function filterChanger(reader: Reader): (filter: Filter) => void {
  let last: { places: Place[]; scroll: number; tip: number } | undefined;
  return (filter) => {
    const { tip } = reader.state;
    const places = last?.scroll === scrollY && last.tip === tip ? last.places : placesInSight(reader);
    reader.set({ filter });
    if (places.length === 0 && byId("overview").getBoundingClientRect().bottom < 0) scrollTo(0, 0);
    goToPlace(reader, places);
    last = { places, scroll: scrollY, tip };
  };
}

/** Expands or folds everything, around the focus if that is on the screen, else around the first line that is. */
export function toggleFolds(reader: Reader): void {
  const focused = document.activeElement?.closest("#rows *") as HTMLElement | null;
  const inSight = focused && offsetOf(focused) >= 0 && focused.getBoundingClientRect().top < innerHeight;
  const anchor = inSight
    ? focused
    : placesInSight(reader).length > 0 && firstInSight(reader.window.topRow() as Element);
  const offset = anchor ? offsetOf(anchor) : 0;
  reader.setExpanded(!reader.state.expanded);
  if (focused && standIn(focused) !== focused)
    standIn(focused).querySelector("summary")?.focus({ preventScroll: true });
  if (anchor) {
    // A header may be stuck to the top, far from its fold.
    const shown = standIn(anchor.matches("summary") ? (anchor.parentElement as Element) : anchor);
    scrollToElement(shown, shown === anchor ? offset : Math.max(offset, 0));
  }
  reader.window.update();
}

function firstInSight(parent: Element): Element {
  const children = parent.matches(".panel, .plain, .prose > *, details:not([open])") ? [] : [...parent.children];
  const child = children.find(
    (one) => !one.matches("summary, .permalink") && one.getBoundingClientRect().bottom > contentTop(),
  );
  return child && offsetOf(parent) < 0 ? firstInSight(child) : parent;
}

/** The element, or the outermost closed fold that hides it. */
function standIn(element: Element): Element {
  const fold = element.closest("details:not([open]) > .body")?.parentElement;
  return fold ? standIn(fold) : element;
}
