import { printable } from "@baton/session-format";

/** Markup that is safe to put in the page. Session text becomes it only by being escaped. */
export class Html {
  readonly #markup: string;

  constructor(trustedMarkup: string) {
    this.#markup = trustedMarkup;
  }

  toString(): string {
    return this.#markup;
  }
}

export type Part = Html | string | number | false | undefined | readonly Part[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Every string in the page passes through here, so none keeps an escape sequence or a direction override. */
export const escapeText = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (char) => ENTITIES[char] as string);

/** A template whose values are escaped, unless they are `Html` already. `false` and `undefined` leave nothing. */
export function html(markup: TemplateStringsArray, ...values: Part[]): Html {
  return new Html(markup.reduce((whole, piece, at) => whole + markupOf(values[at - 1]) + piece));
}

function markupOf(part: Part): string {
  if (part === false || part === undefined) return "";
  if (Array.isArray(part)) return part.map(markupOf).join("");
  return part instanceof Html ? part.toString() : escapeText(String(part));
}

/** The page's own words, or a repeat of the session's. A search passes over them. */
export const aside = (className: string, part: Part): Html =>
  html`<span class="${className}" data-aside>${part}</span>`;
