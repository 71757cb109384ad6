import { grouped } from "@baton/session-format";
import { aside, type Html, html, type Part } from "./html.ts";

/** All that differs between the static page, the viewer and the viewer's search. */
export interface RenderContext {
  /** The row is the last of a session that may still be running. */
  mayGoOn?: boolean;
  cwd: string;
  /** The reader's own if left out. */
  timeZone?: string;
  /** Takes a fold's body to draw when it opens, and gives a key for it. Without it, bodies are drawn at once. */
  defer?: (body: () => Part) => number;
  /** Whether a script is there to make buttons work. */
  buttons?: boolean;
  /** Only the text matters: colours and media are left out. */
  textOnly?: boolean;
  /** Leaves thinking and tool calls out of replies. */
  wordsOnly?: boolean;
  /** How many subagents deep this is. */
  depth?: number;
}

export interface Fold {
  kind: string;
  summary: Part;
  body: () => Part;
  id?: string;
}

export function fold({ kind, summary, body, id }: Fold, { defer }: RenderContext): Html {
  const attributes = [id !== undefined && html` id="${id}"`, defer && html` data-fold="${defer(body)}"`];
  const content = html`<summary>${summary}</summary><div class="body">${!defer && body()}</div>`;
  return html`<details class="${kind}"${attributes}>${content}</details>`;
}

const GROUP_SIZE = 200;

/** The first items of a long list, then the rest in folds. */
export function inGroups(items: (() => Part)[], context: RenderContext): Part {
  const groups: Part[] = [];
  for (let start = 0; start < items.length; start += GROUP_SIZE) {
    const body = (): Part => items.slice(start, start + GROUP_SIZE).map((item) => item());
    const summary = aside("name", `More, from step ${grouped(start + 1)}`);
    groups.push(start === 0 ? body() : fold({ kind: "more", summary, body }, context));
  }
  return groups;
}
