import { fold, type RenderContext } from "./context.ts";
import { countLines } from "./format.ts";
import { aside, type Html, html } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { codeBlock, plainText } from "./text-blocks.ts";

const LONG_LINES = 28;
const LONG_LENGTH = 3000;
const FENCE = /^ {0,3}(```|~~~)/m;
const DIFF_START = /^(diff --git |--- .*\r?\n\+\+\+ |@@ -\d)/m;
const STACK_TRACE = /^[ \t]+at \S.*:\d+(:\d+)?\)?( \{)?\r?$|^Traceback \(most recent call last\)/m;

/** What the user typed. A long prompt shows its start, with a fold that lets out the rest. */
export function renderPrompt(text: string, context: RenderContext): Html {
  const content = renderTyped(text, context);
  if (text.length <= LONG_LENGTH && countLines(text) <= LONG_LINES) return content;
  const rest = fold({ kind: "rest", summary: aside("name", "Whole prompt"), body: () => false }, context);
  return html`<div class="clamp">${content}</div>${rest}`;
}

/** People paste without a fence. As Markdown, a diff's signs would become bullets and a trace would lose its shape. */
function renderTyped(text: string, context: RenderContext): Html {
  if (FENCE.test(text)) return renderMarkdown(text, context);
  const diff = text.search(DIFF_START);
  if (diff !== -1)
    return html`${renderMarkdown(text.slice(0, diff), context)}${codeBlock(text.slice(diff), "diff", context)}`;
  return STACK_TRACE.test(text) ? plainText(text, context) : renderMarkdown(text, context);
}
