import { html, type Part } from "../render/html.ts";

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Inert until it is put in the page. */
export function parse(part: Part): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = `${html`${part}`}`;
  return template.content;
}

/** The element that an event happened in, if it matches. */
export function targetOf<Kind extends HTMLElement>(event: Event, selector: string): Kind | null {
  return event.target instanceof Element ? event.target.closest<Kind>(selector) : null;
}

/** Where content starts, under the bar. */
export const contentTop = (): number => byId("bar").getBoundingClientRect().bottom;

export const isAtEnd = (): boolean => scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;

/** Whether the last row ends on the screen, as it does without any scrolling in a short session. */
export const seesEnd = (): boolean => byId("rows").getBoundingClientRect().bottom <= innerHeight + 2;

export function scrollToElement(element: Element, offset = 16): void {
  const distance = element.getBoundingClientRect().top - contentTop() - offset;
  // Even a scroll by nothing stops one that the reader has begun.
  if (Math.abs(distance) >= 0.5) scrollBy(0, distance);
}

/** Lets Tab and the keys that scroll go on from an element. */
export function focusQuietly(element: HTMLElement | undefined): void {
  const target = element ?? (document.querySelector("main") as HTMLElement);
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** A short message that screen readers hear too. */
export function announce(message: string): void {
  byId("toast").replaceChildren(parse(html`<span>${message}</span>`));
}
