import { printable } from "@baton/session-format";
import { renderAnsi } from "./ansi.ts";
import { fold, type RenderContext } from "./context.ts";
import { countLines, formatNumber } from "./format.ts";
import { highlight } from "./highlight.ts";
import { aside, type Html, html, type Part } from "./html.ts";

/** A browser lays this much text out without a pause. */
const PART_LENGTH = 60_000;

export function codeBlock(code: string, language: string, context: RenderContext): Html {
  return inParts(code, context, (part) => {
    const text = printable(part);
    return panel("code", context.textOnly ? text : highlight(text, language), context);
  });
}

export function outputBlock(output: string, context: RenderContext): Html {
  return inParts(output, context, (part) => panel("output", renderAnsi(part), context));
}

export function plainText(text: string, context: RenderContext): Html {
  return inParts(text, context, (part) => html`<p class="plain">${printable(part)}</p>`);
}

/** Any value, for what has no view of its own. Strings among an object's fields show as text, not as JSON. */
export function dataBlock(value: unknown, context: RenderContext): Html {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return fieldValue(value, context);
  const fields = Object.entries(value).flatMap(([name, field]) =>
    field === undefined ? [] : html`<dt>${name}</dt><dd>${fieldValue(field, context)}</dd>`,
  );
  return html`${fields.length > 0 && html`<dl class="fields">${fields}</dl>`}`;
}

function fieldValue(value: unknown, context: RenderContext): Html {
  if (typeof value === "string") return plainText(value, context);
  const json = JSON.stringify(value) ?? "";
  if (json.length <= 60) return plainText(json, context);
  // Indenting deep data would multiply its size.
  return codeBlock(json.length > PART_LENGTH ? json : JSON.stringify(value, null, 2), "json", context);
}

export function panel(kind: string, content: Part, { buttons }: RenderContext): Html {
  const copy = buttons && html`<button type="button" class="copy" aria-label="Copy" title="Copy"></button>`;
  return html`<div class="panel ${kind}">${copy}<pre><code>${content}</code></pre></div>`;
}

/** The start of a long text, then the rest in folds, so that nothing is cut and nothing stalls. */
export function inParts(text: string, context: RenderContext, draw: (part: string, line: number) => Html): Html {
  if (text.length <= PART_LENGTH) return draw(text, 1);
  const parts: Html[] = [];
  for (let start = 0, line = 1; start < text.length; ) {
    const part = nextPart(text.slice(start, start + PART_LENGTH + 1));
    const summary = aside("name", `More, from line ${formatNumber(line)}`);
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
