import type { Part } from "../render/html.ts";
import { contentTop, parse, scrollToElement, targetOf } from "./dom.ts";

const bodies = new WeakMap<Element, () => Part>();
let deferred: (() => Part)[] = [];

/** For `RenderContext.defer`, while `draw` runs. */
export const defer = (body: () => Part): number => deferred.push(body) - 1;

/** Elements from the renderer. Their folds are empty until `fill`. */
export function draw(render: () => Part): DocumentFragment {
  deferred = [];
  const fragment = parse(render());
  for (const fold of fragment.querySelectorAll<HTMLElement>("[data-fold]")) {
    bodies.set(fold, deferred[Number(fold.dataset.fold)] as () => Part);
  }
  return fragment;
}

/** Draws a fold's body, once. Says whether it did. */
export function fill(fold: Element): boolean {
  const body = bodies.get(fold);
  if (!body) return false;
  bodies.delete(fold);
  fold.removeAttribute("data-fold");
  fold.lastElementChild?.append(draw(body));
  return true;
}

/** Draws every fold inside `root`, however deep, and leaves them closed. */
export function fillAll(root: Element): void {
  while ([...root.querySelectorAll("[data-fold]")].filter(fill).length > 0);
}

export function open(fold: HTMLDetailsElement): void {
  fill(fold);
  fold.open = true;
}

/** Opens the folds that `element` is in. */
export function uncover(element: Element): void {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) open(fold);
  const rest = element.closest(".clamp")?.nextElementSibling;
  if (rest) open(rest as HTMLDetailsElement);
}

/** The folds in sight under `root`, in order. It looks inside those that the caller opens on the way. */
function* foldsIn(root: Element): Generator<HTMLDetailsElement> {
  for (let child = root.firstElementChild; child; child = child.nextElementSibling) {
    if (child instanceof HTMLDetailsElement) yield child;
    if (!child.matches(".panel, details:not([open])")) yield* foldsIn(child);
  }
}

/** Opens folds at every depth. One text of megabytes stays partly folded, or it would stall the page. */
export function expand(root: Element): void {
  for (const fold of foldsIn(root)) if (!fold.matches(".more:nth-of-type(n + 17)")) open(fold);
}

export function collapse(root: Element): void {
  for (const fold of root.querySelectorAll("details")) fold.open = false;
}

/** A 1 for each open fold in sight, and a 0 for each closed one. */
export const foldStates = (root: Element): string => Array.from(foldsIn(root), (fold) => Number(fold.open)).join("");

export function restoreFolds(root: Element, states: string): void {
  let at = 0;
  for (const fold of foldsIn(root)) if (states[at++] === "1") open(fold);
}

/** Folding from a header that is stuck to the top leaves that header there, and not far above the screen. */
export function keepHeaderInPlace(event: Event): void {
  const summary = targetOf(event, "details[open] > summary");
  const fold = summary?.parentElement as HTMLDetailsElement;
  if (!summary || fold.getBoundingClientRect().top >= contentTop()) return;
  event.preventDefault();
  fold.open = false;
  scrollToElement(fold, 4);
}
