import { type Content, type ContentBlock, contentBlocks, contentText } from "@baton/session-format";
import { previewOf } from "../model/facts.ts";
import { fold, type RenderContext } from "./context.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderMedia } from "./media.ts";
import { dataBlock, plainText } from "./text-blocks.ts";

type TextRenderer = (text: string, context: RenderContext) => Html;

export function renderContent(content: Content, context: RenderContext, renderText?: TextRenderer): Html {
  return html`${contentBlocks(content).map((block) => renderBlock(block, context, renderText))}`;
}

export function renderBlock(block: ContentBlock, context: RenderContext, renderText = renderMarkdown): Part {
  switch (block.type) {
    case "text":
      return /\S/.test(block.text) && renderText(block.text, context);
    case "image":
      return renderMedia(block, context);
    case "thinking": {
      if (context.wordsOnly) return false;
      if (block.redacted) return html`<p class="quiet">${aside("", "Thinking, withheld by the provider")}</p>`;
      const { thinking } = block;
      const summary = summaryLine("Thinking", previewOf(thinking, 160).replace(/\*\*|`/g, ""));
      const body = (): Html => renderMarkdown(thinking, context);
      return /\S/.test(thinking) && fold({ kind: "thinking", summary, body }, context);
    }
    default:
      return dataFold("Block", block.type, { ...block, type: undefined }, context);
  }
}

/** A fold's line: what it is, then the first words of its body. */
export const summaryLine = (name: Part, preview: string): Part => [
  aside("name", name),
  preview !== "" && aside("preview", preview),
];

export function noteFold(name: string, preview: string, body: () => Part, context: RenderContext): Html {
  return fold({ kind: "note", summary: summaryLine(name, preview), body }, context);
}

/** Text that the model was given and nobody typed. Its line leaves out the tags that such text comes in. */
export function harnessFold(content: Content, context: RenderContext): Html {
  const start = contentText(content).slice(0, 1000);
  const preview = previewOf(start.replace(/<\/?[\w -]+>/g, " "), 160) || previewOf(start, 160);
  return noteFold("Added by the harness", preview, () => renderContent(content, context, plainText), context);
}

export function dataFold(name: string, subject: string, data: unknown, context: RenderContext): Html {
  const summary = [aside("name", name), html`<span class="subject">${subject}</span>`];
  return fold({ kind: "note", summary, body: () => dataBlock(data, context) }, context);
}
