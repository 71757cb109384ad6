import type { Part } from "../render/html.ts";
import { parse } from "./dom.ts";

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
