import {
  type ArgumentRole,
  argument,
  argumentName,
  contentText,
  counted,
  type JsonObject,
  type MessageOf,
  readableData,
  recordedDiffs,
  relativePath,
  reportsInMarkdown,
  type ToolCall,
  textArgument,
  toolAction,
} from "@baton/session-format";
import { previewOf } from "../model/facts.ts";
import { dataFold, noteFold, renderContent } from "./content.ts";
import type { RenderContext } from "./context.ts";
import { diffStat, renderDiffs } from "./diff.ts";
import { diffsOf } from "./diff-lines.ts";
import { parseRead, renderRead } from "./file-read.ts";
import { countLines } from "./format.ts";
import { languageOf } from "./highlight.ts";
import { aside, html, type Part } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderPath } from "./path.ts";
import { planOf, renderPlan } from "./plan.ts";
import { questionsOf, renderQuestions } from "./questions.ts";
import { codeBlock, dataBlock, outputBlock } from "./text-blocks.ts";

export type ToolResult = MessageOf<"toolResult">;

/** How a call shows: `subject` and `measure` on its line, and `body` once it is open. */
export interface ToolView {
  icon: "shell" | "read" | "edit" | "plan" | "other";
  subject: Part;
  measure?: Part;
  body: () => Part;
}

const SUBJECT_LENGTH = 160;
const TELLING_ARGUMENTS = ["description", "pattern", "query", "url", "path", "file_path", "command", "prompt"];
/** The arguments that each view draws itself. */
const SHOWN_ARGUMENTS = {
  shell: ["command"],
  read: ["path"],
  write: ["path", "content"],
  edit: ["path", "edits", "oldText", "newText"],
  patch: ["input", "command"],
  other: ["todos"],
} as const;

export function toolView(call: ToolCall, result: ToolResult | undefined, context: RenderContext): ToolView {
  const action = toolAction(call);
  const steps = action.kind === "other" ? planOf(call) : undefined;
  const rest = (): Part => dataBlock(argumentsBesides(call, SHOWN_ARGUMENTS[action.kind]), context);
  const output = (): Part => result && renderResult(result, context);
  const receipt = (): Part => result && renderReceipt(result, context);
  if (steps) {
    const current = steps.find(({ status }) => status === "in_progress");
    return {
      icon: "plan",
      subject: aside("preview", previewOf(current?.text ?? "", SUBJECT_LENGTH)),
      measure: `${steps.filter(({ status }) => status === "completed").length} of ${steps.length} done`,
      body: () => [rest(), renderPlan(steps), receipt()],
    };
  }
  switch (action.kind) {
    case "shell": {
      const view = commandView(action.command, "bash", context);
      return { ...view, body: () => [view.body(), rest(), output()] };
    }
    case "read": {
      const subject = pathSubject(action.path, context);
      if (!result || result.isError) return { icon: "read", subject, body: () => [rest(), output()] };
      const lines = countLines(parseRead(contentText(result.content)).code);
      const file = (): Part =>
        renderContent(result.content, context, (text) => renderRead(parseRead(text), languageOf(action.path), context));
      const measure = attachmentsIn(result) || (lines > 0 && counted(lines, "line"));
      return { icon: "read", subject, measure, body: () => [rest(), file()] };
    }
    case "write": {
      const subject = pathSubject(action.path, context);
      const file = (): Part => codeBlock(action.content, languageOf(action.path), context);
      const diffs = recordedDiffs(result?.details, action.path);
      if (diffs.length > 0) {
        const whole = (): Part => noteFold("Whole file", "", file, context);
        const body = (): Part => [rest(), renderDiffs(diffs, context), whole(), receipt()];
        return { icon: "edit", subject, measure: diffStat(diffs), body };
      }
      const measure = html`<span class="added">${counted(countLines(action.content), "line")}</span>`;
      return { icon: "edit", subject, measure, body: () => [rest(), file(), receipt()] };
    }
    case "edit":
    case "patch": {
      const diffs = diffsOf(action, result?.details);
      const subject =
        action.kind === "edit"
          ? pathSubject(action.path, context)
          : repeated(action.paths.map((path) => relativePath(path, context.cwd)).join(", "));
      const body = (): Part => [rest(), renderDiffs(diffs, context), receipt()];
      return { icon: "edit", subject, measure: diffStat(diffs), body };
    }
    case "other":
      return otherView(call, result, context);
  }
}

function argumentsBesides(call: ToolCall, shown: readonly (ArgumentRole | undefined)[]): JsonObject {
  const names = shown.map((role) => role && argumentName(call, role));
  return Object.fromEntries(Object.entries(call.arguments).filter(([name]) => !names.includes(name)));
}

/** A tool that Baton has no view for. A written plan and questions to the user are known by their shape. */
function otherView(call: ToolCall, result: ToolResult | undefined, context: RenderContext): ToolView {
  const args = call.arguments;
  const plan = textArgument(call, "proposal");
  const questions = questionsOf(argument(call, "questions"));
  const rest = argumentsBesides(call, [plan ? "proposal" : undefined, questions && "questions"]);
  const telling = TELLING_ARGUMENTS.map((name) => args[name]).find((value) => typeof value === "string");
  return {
    icon: plan ? "plan" : "other",
    subject: repeated(
      plan?.replace(/^[#\s]+/, "").split("\n", 1)[0] ?? questions?.[0]?.text ?? telling ?? valuesOf(args),
    ),
    measure: result && attachmentsIn(result),
    body: () => [
      dataBlock(rest, context),
      plan && renderMarkdown(plan, context),
      questions && renderQuestions(questions, context),
      result && [renderAnswer(result, context, call), renderDetails(result, context)],
    ],
  };
}

/** A short command is its own summary. A longer one starts there and is whole in the body. */
export function commandView(command: string, language: string, context: RenderContext): ToolView {
  if (command.length > SUBJECT_LENGTH || command.includes("\n")) {
    return { icon: "shell", subject: repeated(command), body: () => codeBlock(command, language, context) };
  }
  return { icon: "shell", subject: html`<span class="subject">${command}</span>`, body: () => false };
}

/** The result of any tool but a shell or a file's, where JSON would be the very text that was asked for. */
export function renderAnswer(result: ToolResult, context: RenderContext, call?: ToolCall): Part {
  if (reportsInMarkdown(call ?? result.toolName) && !result.isError)
    return renderResult(result, context, renderMarkdown);
  return renderResult(result, context, (text) => outputBlock(readableData(text), context));
}

export function renderResult({ content }: ToolResult, context: RenderContext, renderText = outputBlock): Part {
  const empty = content.every((block) => block.type === "text" && !/\S/.test(block.text));
  return empty ? html`<p class="quiet">${aside("", "No output")}</p>` : renderContent(content, context, renderText);
}

/** The result of a call that shows its own effect. Unless it failed, it only confirms what is above it. */
function renderReceipt(result: ToolResult, context: RenderContext): Part {
  if (result.isError || result.content.some((block) => block.type !== "text")) return renderResult(result, context);
  const text = contentText(result.content).trim();
  if (text.length <= SUBJECT_LENGTH) return text && html`<p class="quiet">${text}</p>`;
  return noteFold("Result", previewOf(text, SUBJECT_LENGTH), () => outputBlock(text, context), context);
}

function attachmentsIn({ content }: ToolResult): string | false {
  const media = content.filter((block) => block.type === "image");
  const noun = media.every(({ mimeType }) => mimeType.startsWith("image/")) ? "image" : "attachment";
  return media.length > 0 && counted(media.length, noun);
}

export function renderDetails({ details }: { details?: unknown }, context: RenderContext): Part {
  const empty = details === undefined || details === null || Object.keys(details).length === 0;
  return !empty && dataFold("Details", "", details, context);
}

/** The words in some data, without its keys and brackets. */
const valuesOf = (data: object): string =>
  Object.values(data)
    .map((value) => (typeof value === "string" ? value.slice(0, SUBJECT_LENGTH * 2) : wordsIn(JSON.stringify(value))))
    .join(", ");

const wordsIn = (json: string): string =>
  json
    .slice(0, SUBJECT_LENGTH * 4)
    .replace(/"\w+":|[{}[\]"]/g, "")
    .replaceAll(",", ", ");

export const repeated = (text: string): Part => aside("subject", previewOf(text, SUBJECT_LENGTH));

/** The project's folder is left off the line until the call is open, where a search can then show it. */
function pathSubject(path: string, { cwd }: RenderContext): Part {
  const short = relativePath(path, cwd);
  const folder = html`<span class="when-open">${path.slice(0, path.length - short.length)}</span>`;
  return html`<span class="subject path">${folder}${renderPath(short)}</span>`;
}
