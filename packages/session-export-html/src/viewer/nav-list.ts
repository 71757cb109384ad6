import type { Part } from "../render/html.ts";
import { parse } from "./dom.ts";

/** As in the stylesheet. */
const ITEM_HEIGHT = 32;
const PAGE = 50;

/** A scrolling list of one-line links, of which only those near the visible part are in the document. */
export class NavList {
  readonly #box: HTMLElement;
  readonly #items: HTMLElement;
  #count = 0;
  #render: (index: number) => Part = () => false;
  #first = 0;

  constructor(box: HTMLElement) {
    this.#box = box;
    this.#items = box.appendChild(document.createElement("div"));
    box.addEventListener("scroll", () => {
      if (this.#firstNeeded() !== this.#first) this.#draw();
    });
  }

  show(count: number, render: (index: number) => Part): void {
    this.#count = count;
    this.#render = render;
    this.#items.style.height = `${count * ITEM_HEIGHT}px`;
    this.#draw();
  }

  /** Draws the list again, scrolled so that an item is in sight. */
  follow(index: number): void {
    const box = this.#box;
    const top = index * ITEM_HEIGHT;
    if (top < box.scrollTop || top + ITEM_HEIGHT > box.scrollTop + box.clientHeight) {
      box.scrollTop = top - box.clientHeight / 2;
    }
    this.#draw();
  }

  #firstNeeded(): number {
    return Math.max(0, Math.floor(this.#box.scrollTop / ITEM_HEIGHT / PAGE) - 1) * PAGE;
  }

  #draw(): void {
    const links = (): HTMLAnchorElement[] => [...this.#items.querySelectorAll("a")];
    const focused = links().find((link) => link === document.activeElement);
    const first = this.#firstNeeded();
    const length = Math.max(0, Math.min(3 * PAGE + Math.ceil(innerHeight / ITEM_HEIGHT), this.#count - first));
    this.#first = first;
    this.#items.style.paddingTop = `${first * ITEM_HEIGHT}px`;
    this.#items.replaceChildren(parse(Array.from({ length }, (_, at) => this.#render(first + at))));
    links()
      .find((link) => link.href === focused?.href)
      ?.focus({ preventScroll: true });
  }
}
