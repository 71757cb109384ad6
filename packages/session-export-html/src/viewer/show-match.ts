import { contentTop, scrollToElement } from "./dom.ts";
import { fillAll, uncover } from "./folds.ts";
import { markMatches } from "./text-matches.ts";

const MARGIN = 48;

/** Makes match number `nth` under `root` the current one, and brings it where nothing covers it. */
export function showMatch(root: Element, pattern: RegExp, nth: number): void {
  for (const mark of document.querySelectorAll("mark.current")) mark.className = "";
  fillAll(root);
  markMatches(root, pattern, nth);
  const mark = root.querySelector("mark.current") ?? root;
  uncover(mark);
  // Sideways, in a table or a drawing.
  mark.scrollIntoView({ block: "nearest", inline: "nearest" });
  // An open call's header sticks under the bar, and on a phone it can be many lines tall.
  const header = mark.closest(".tool > .body")?.previousElementSibling?.clientHeight ?? 0;
  // A phone's keyboard covers the rest.
  const height = visualViewport?.height ?? innerHeight;
  const { top, bottom } = mark.getBoundingClientRect();
  if (top < contentTop() + header + MARGIN || bottom > height - MARGIN) {
    scrollToElement(mark, header + (height - contentTop() - header) / 3);
  }
}
