import { contentText, type MessageOf, printable, type ToolCall, toolAction } from "@baton/session-format";
import { relativePath } from "../model/changed-files.ts";
import { previewOf } from "../model/facts.ts";
import { dataFold, renderContent } from "./content.ts";
import type { RenderContext } from "./context.ts";
import { diffStat, renderDiffs } from "./diff.ts";
import { diffsOf } from "./diff-lines.ts";
import { countLines, plural } from "./format.ts";
import { languageOf } from "./highlight.ts";
import { aside, html, type Part } from "./html.ts";
import { renderPath } from "./path.ts";
import { codeBlock, dataBlock, outputBlock } from "./text-blocks.ts";

export type ToolResult = MessageOf<"toolResult">;

/** How a call shows: `subject` and `measure` on its line, and `body` once it is open. */
export interface ToolView {
  subject: Part;
  measure?: Part;
  body: () => Part;
}

const SUBJECT_LENGTH = 160;
const TELLING_ARGUMENTS = ["description", "pattern", "query", "url", "path", "file_path", "command", "prompt"];
const SHOWN_ARGUMENTS = {
  shell: /^(command|cmd)$/,
  read: /^(file_)?path$/,
  write: /^((file_)?path|content)$/,
  edit: /^((file_)?path|edits|(old|new)(Text|_string|_text))$/,
  patch: /^(input|patch|command|cmd)$/,
  other: /$^/,
};

export function toolView(call: ToolCall, result: ToolResult | undefined, context: RenderContext): ToolView {
  const action = toolAction(call);
  const unshown = Object.entries(call.arguments).filter(([name]) => !SHOWN_ARGUMENTS[action.kind].test(name));
  const rest = (): Part => dataBlock(Object.fromEntries(unshown), context);
  const output = (): Part => result && renderResult(result, context);
  switch (action.kind) {
    case "shell": {
      const { subject, body } = commandView(action.command, "bash", context);
      return { subject, body: () => [body(), rest(), output()] };
    }
    case "read": {
      const subject = pathSubject(action.path, context);
      if (!result || result.isError) return { subject, body: () => [rest(), output()] };
      const lines = countLines(contentText(result.content));
      const file = (): Part =>
        renderContent(result.content, context, (text) => codeBlock(text, languageOf(action.path), context));
      return { subject, measure: lines > 0 && plural(lines, "line"), body: () => [rest(), file()] };
    }
    case "write":
      return {
        subject: pathSubject(action.path, context),
        measure: html`<span class="added">${plural(countLines(action.content), "line")}</span>`,
        body: () => [rest(), codeBlock(action.content, languageOf(action.path), context), output()],
      };
    case "edit":
    case "patch": {
      const diffs = diffsOf(action, result?.details);
      const paths = action.kind === "patch" && action.paths.map((path) => relativePath(path, context.cwd));
      return {
        subject: paths ? repeated(paths.join(", ")) : action.kind === "edit" && pathSubject(action.path, context),
        measure: diffStat(diffs),
        body: () => [rest(), renderDiffs(diffs, context), output()],
      };
    }
    case "other": {
      const values = [...TELLING_ARGUMENTS.map((name) => call.arguments[name]), ...Object.values(call.arguments)];
      const subject = repeated(values.find((value) => typeof value === "string") ?? valuesOf(call.arguments));
      return { subject, body: () => [rest(), output(), result && renderDetails(result, context)] };
    }
  }
}

/** A short command is its own summary. A longer one starts there and is whole in the body. */
export function commandView(command: string, language: string, context: RenderContext): ToolView {
  if (command.length > SUBJECT_LENGTH || command.includes("\n")) {
    return { subject: repeated(command), body: () => codeBlock(command, language, context) };
  }
  return { subject: html`<span class="subject">${printable(command)}</span>`, body: () => false };
}

export function renderResult({ content }: ToolResult, context: RenderContext): Part {
  const empty = content.every((block) => block.type === "text" && !/\S/.test(block.text));
  return empty ? html`<p class="quiet">${aside("", "No output")}</p>` : renderContent(content, context, outputBlock);
}

export function renderDetails({ details }: { details?: unknown }, context: RenderContext): Part {
  const empty = details === undefined || details === null || Object.keys(details).length === 0;
  return !empty && dataFold("Details", "", details, context);
}

/** The words in some data, without its keys and brackets. */
const valuesOf = (data: object): string =>
  JSON.stringify(data)
    .slice(0, SUBJECT_LENGTH * 4)
    .replace(/"\w+":|[{}[\]"]/g, "")
    .replaceAll(",", ", ");

const repeated = (text: string): Part => aside("subject", previewOf(text, SUBJECT_LENGTH));

/** The project's folder is left off the line until the call is open, where a search can then show it. */
function pathSubject(path: string, { cwd }: RenderContext): Part {
  const short = relativePath(path, cwd);
  const folder = html`<span class="when-open">${printable(path.slice(0, path.length - short.length))}</span>`;
  return html`<span class="subject path">${folder}${renderPath(short)}</span>`;
}
