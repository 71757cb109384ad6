import { grouped, printable, readableData } from "@baton/session-format";
import { renderAnsi } from "./ansi.ts";
import { fold, type RenderContext } from "./context.ts";
import { countLines } from "./format.ts";
import { highlight } from "./highlight.ts";
import { aside, type Html, html, type Part } from "./html.ts";

/** A browser lays this much text out without a pause. */
const PART_LENGTH = 60_000;

/** The corner or junction of a box or a tree, in line-drawing characters or in ASCII. */
const DRAWING = /[\u250c-\u254b\u2552-\u2570]|\+[-=]{3,}\+/;

/** A drawing scrolls sideways, because wrapped lines would scramble it. */
const drawingClass = (text: string): string => (DRAWING.test(text) ? " drawing" : "");

export function codeBlock(code: string, language: string, context: RenderContext): Html {
  return inParts(code, context, (part) => {
    const text = printable(part);
    return panel(`code${drawingClass(text)}`, context.textOnly ? text : highlight(text, language), context);
  });
}

export function outputBlock(output: string, context: RenderContext): Html {
  return inParts(output, context, (part) => panel(`output${drawingClass(part)}`, renderAnsi(part), context));
}

export function plainText(text: string, context: RenderContext): Html {
  return inParts(text, context, (part) => html`<p class="plain">${part}</p>`);
}

/** Any value, for what has no view of its own, as text and not as JSON. */
export function dataBlock(value: unknown, context: RenderContext): Html {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return fieldValue(value, context);
  const fields = Object.entries(value).flatMap(([name, field]) =>
    field === undefined ? [] : html`<dt>${name}</dt><dd>${fieldValue(field, context)}</dd>`,
  );
  return html`${fields.length > 0 && html`<dl class="fields">${fields}</dl>`}`;
}

function fieldValue(value: unknown, context: RenderContext): Html {
  return plainText(typeof value === "string" ? value : readableData(value), context);
}

export function panel(kind: string, content: Part, { buttons }: RenderContext): Html {
  const copy = buttons && html`<button type="button" class="copy" aria-label="Copy" title="Copy"></button>`;
  return html`<div class="panel ${kind}">${copy}<pre${kind.endsWith(" drawing") && html` tabindex="0"`}><code>${content}</code></pre></div>`;
}

/** The start of a long text, then the rest in folds, so that nothing is cut and nothing stalls. */
export function inParts(text: string, context: RenderContext, draw: (part: string, line: number) => Html): Html {
  if (text.length <= PART_LENGTH) return draw(text, 1);
  const parts: Html[] = [];
  for (let start = 0, line = 1; start < text.length; ) {
    const part = nextPart(text.slice(start, start + PART_LENGTH + 1));
    const summary = aside("name", `More, from line ${grouped(line)}`);
    const first = line;
    const body = (): Html => draw(part, first);
    parts.push(start === 0 ? body() : fold({ kind: "more", summary, body }, context));
    start += part.length;
    line += countLines(part) - (part.endsWith("\n") ? 0 : 1);
  }
  return html`${parts}`;
}

/** Ends after a line if it can, else after a word, and never inside a character. */
function nextPart(ahead: string): string {
  if (ahead.length <= PART_LENGTH) return ahead;
  const cut = [ahead.lastIndexOf("\n"), ahead.lastIndexOf(" ")].find((at) => at > PART_LENGTH / 2);
  return cut ? ahead.slice(0, cut + 1) : ahead.replace(/[\ud800-\udbff]$/, "");
}
