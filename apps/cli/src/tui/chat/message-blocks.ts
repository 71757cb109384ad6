import type { Message, MessageOf } from "@baton/session-format";
import { hang, oneLine, wrap } from "../layout.ts";
import { accent, bold, dim, italic, red, type Style, yellow } from "../style.ts";
import { Block, type Frame, folded } from "./block.ts";
import { CallView, shownText } from "./call-view.ts";
import { markdownDrawer } from "./markdown.ts";

export const textBlock = (text: string, style?: Style): Block => new Block(({ width }) => wrap(text, width, style));

export function drawThinking(text: string, frame: Frame, keep: "start" | "end"): string[] {
  return folded(text, frame, { lines: 3, keep, prose: true, style: (line) => dim(italic(line)) });
}

/** How a message looks. Tool calls and their results are paired by the chat. */
export function messageBlocks(message: Message): Block[] {
  switch (message.role) {
    case "user":
      return [prompt(shownText(message.content))];
    case "assistant":
      return reply(message);
    case "bashExecution":
      return [execution(message.excludeFromContext ? "!!" : "!", message.command, message)];
    case "pythonExecution":
      return [execution("python", message.code, message)];
    case "compactionSummary":
      return [aside("Earlier messages were compacted", message.summary)];
    case "branchSummary":
      return [aside("Summary of another branch", message.summary)];
    case "developer":
      return [aside("Developer message", shownText(message.content))];
    case "custom":
    case "hookMessage":
      return message.display ? [aside(message.customType, shownText(message.content))] : [];
    case "fileMention":
      return message.files.map(({ path, content = "" }) => aside(`Attached ${path}`, content));
    default:
      return [];
  }
}

function prompt(text: string): Block {
  return new Block(({ width, expanded }) =>
    hang(accent("❯ "), folded(text, { width: width - 2, expanded }, { lines: 20, prose: true, style: bold })),
  );
}

function reply({ content, stopReason, errorMessage }: MessageOf<"assistant">): Block[] {
  const blocks = content.flatMap((part) => {
    if (part.type === "thinking") return new Block((frame) => drawThinking(part.thinking, frame, "start"));
    return part.type === "text" ? new Block(({ width }) => markdownDrawer()(part.text, width)) : [];
  });
  if (stopReason === "aborted") blocks.push(textBlock("Interrupted", yellow));
  if (stopReason === "error") blocks.push(textBlock(oneLine(errorMessage ?? "The request failed"), red));
  return blocks;
}

function execution(prefix: string, command: string, run: MessageOf<"bashExecution" | "pythonExecution">): Block {
  const view = CallView.shell(prefix, command);
  const rest = run.truncated && run.fullOutputPath && `All of it is in ${run.fullOutputPath}`;
  const ending = run.cancelled ? "Cancelled" : run.exitCode && `Exit status ${run.exitCode}`;
  view.finish([run.output.trimEnd(), rest, ending].filter(Boolean).join("\n"), Boolean(ending));
  return view.block;
}

function aside(title: string, text: string): Block {
  return new Block((frame) =>
    hang(dim("◆ "), [dim(oneLine(title)), ...folded(text, { ...frame, width: frame.width - 2 }, { lines: 0 })]),
  );
}
