import { HARNESS, printable } from "@baton/session-format";
import { harnessFold } from "./content.ts";
import type { RenderContext } from "./context.ts";
import { highlightLines, renderRuns } from "./highlight.ts";
import { type Html, html } from "./html.ts";
import { codeBlock, inParts, panel } from "./text-blocks.ts";

/** Claude Code starts each line with its number, and may follow the file with a note to the model. */
const LINE_NUMBER = /^ *(\d+)[→\t]/;

export interface FileRead {
  code: string;
  firstLine?: number;
  note?: string;
}

export function parseRead(output: string): FileRead {
  if (!LINE_NUMBER.test(output)) return { code: output };
  const lines = output.split("\n");
  const firstLine = Number(LINE_NUMBER.exec(output)?.[1]);
  const end = lines.findIndex((line, at) => Number(LINE_NUMBER.exec(line)?.[1]) !== firstLine + at);
  const note = end === -1 ? "" : lines.splice(end).join("\n").trim();
  if (note !== "" && !note.startsWith(`<${HARNESS.reminderTag}>`)) return { code: output };
  return { code: lines.map((line) => line.replace(LINE_NUMBER, "")).join("\n"), firstLine, note };
}

export function renderRead({ code, firstLine, note }: FileRead, language: string, context: RenderContext): Html {
  if (firstLine === undefined) return codeBlock(code, language, context);
  const numbered = inParts(code, context, (part, line) => {
    const lines = highlightLines(printable(part).replace(/\n$/, ""), context.textOnly ? "" : language).map(
      (runs, at) => html`<span data-line="${firstLine + line - 1 + at}">${renderRuns(runs)}\n</span>`,
    );
    return panel("code listing", lines, context);
  });
  return html`${numbered}${note && harnessFold(note, context)}`;
}
