import { type NavItem, outlineOf, treeItems } from "../model/navigation.ts";
import type { Transcript } from "../model/transcript.ts";
import { renderNavItem } from "../render/nav-item.ts";
import { byId, isAtEnd, scrollToElement, targetOf } from "./dom.ts";
import { pointOut } from "./links.ts";
import { NavList } from "./nav-list.ts";
import { placesInSight } from "./place.ts";
import type { Reader } from "./reader.ts";

/** The outline of prompts, which follows the scroll, and the tree of branches and labels. */
export class Sidebar {
  readonly #reader: Reader;
  readonly #outline = new NavList(byId("outline"));
  readonly #tree = new NavList(byId("tree"));
  /** Laid out once for each copy of the session. */
  #branches: { of: Transcript; items: NavItem[] } | undefined;
  #prompts: NavItem[] = [];
  #current = 0;

  constructor(reader: Reader) {
    this.#reader = reader;
    byId("side").addEventListener("click", (event) => {
      if (targetOf(event, "a")) this.close();
    });
    byId("scrim").addEventListener("click", () => this.close());
  }

  showBranch(): void {
    const reader = this.#reader;
    const { transcript } = reader;
    this.#prompts = outlineOf(transcript, reader.path);
    this.#outline.show(this.#prompts.length, (at) => {
      return renderNavItem(transcript, this.#prompts[at] as NavItem, at === this.#current);
    });
    if (this.#branches?.of !== transcript) this.#branches = { of: transcript, items: treeItems(transcript) };
    const { items } = this.#branches;
    byId("branches").hidden = items.length === 0;
    this.#tree.show(items.length, (at) => {
      const item = items[at] as NavItem;
      return renderNavItem(transcript, item, item.kind === "branch" && reader.stepOf(item.at) !== -1);
    });
  }

  followScroll(): void {
    // The last prompts may never reach the top, so at the end of the page the one pointed at, or the last, counts.
    const current = Math.max(0, isAtEnd() ? this.#promptAtEnd() : this.#promptAtTop());
    if (current === this.#current) return;
    this.#current = current;
    this.#outline.follow(current);
  }

  /** Goes to the next or the previous prompt. */
  step(direction: 1 | -1): void {
    const reader = this.#reader;
    const [place] = placesInSight(reader);
    const pointed = this.#pointedPrompt();
    const from = pointed === -1 ? this.#promptAtTop() : pointed;
    const inside = pointed === -1 && place?.row.at !== this.#prompts[from]?.at;
    const prompt = this.#prompts[from + (direction === -1 && inside ? 0 : direction)];
    const row = prompt && reader.reveal(prompt.at);
    if (!row) return;
    scrollToElement(row);
    reader.window.update();
    pointOut(row);
  }

  /** The sidebar is there by default on a wide screen, and a drawer on a narrow one. */
  toggle(): void {
    byId("app").classList.toggle("side-toggled");
    this.reflect();
    this.#outline.follow(this.#current);
    byId("side").querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  }

  close(): void {
    if (byId("scrim").checkVisibility()) this.toggle();
  }

  reflect(): void {
    byId("toggle-side").ariaExpanded = String(byId("side").checkVisibility());
  }

  #promptAtTop(): number {
    const reader = this.#reader;
    const [place] = placesInSight(reader);
    const step = place ? reader.stepOf(place.row.at) : -1;
    return this.#prompts.findLastIndex(({ at }) => reader.stepOf(at) <= step);
  }

  #promptAtEnd(): number {
    const pointed = this.#pointedPrompt();
    return pointed === -1 ? this.#prompts.length - 1 : pointed;
  }

  #pointedPrompt(): number {
    const row = document.querySelector("#rows > .target");
    const top = row?.getBoundingClientRect().top ?? -1;
    if (!row || top < 0 || top > innerHeight) return -1;
    const at = this.#reader.rowOf(row)?.at;
    return this.#prompts.findIndex((prompt) => prompt.at === at);
  }
}
