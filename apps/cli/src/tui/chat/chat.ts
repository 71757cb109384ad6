import type { AgentEvent } from "@baton/session-agent";
import { type Message, messagesOf } from "@baton/session-format";
import { counted } from "../../ui/wording.ts";
import type { View } from "../screen.ts";
import { dim } from "../style.ts";
import { Block, type Frame } from "./block.ts";
import { CallView, shownText } from "./call-view.ts";
import { markdownDrawer } from "./markdown.ts";
import { drawThinking, messageBlocks, textBlock } from "./message-blocks.ts";

/** Only so many messages of a resumed session are painted, so that its length does not matter. */
const TAIL = 120;

/** The conversation as it is shown: what was recorded, notices between, and last whatever is still arriving. */
export class Chat implements View {
  #blocks: Block[] = [];
  /** Drawn from deltas, until the entry that holds them takes their place. */
  #arriving: Block[] = [];
  /** Notices given meanwhile. They go below, where a long reply cannot push them out of sight. */
  #below: Block[] = [];
  #streamed: { kind: "text" | "thinking"; text: string; block: Block } | undefined;
  #shell: CallView | undefined;
  readonly #unanswered = new Map<string, CallView>();
  #frame: Frame = { width: 0, expanded: false };

  add(block: Block): void {
    (this.#arriving.length > 0 ? this.#below : this.#blocks).push(block);
  }

  /** Starts again from `heading` and the end of `messages`. */
  replace(heading: Block, messages: readonly Message[]): void {
    this.#settle();
    this.#blocks = [heading];
    this.#unanswered.clear();
    let start = Math.max(0, messages.length - TAIL);
    while (start > 0 && messages[start]?.role === "toolResult") start--;
    if (start > 0) this.add(textBlock(`… ${counted(start, "earlier message")}; /export and /tree show them`, dim));
    for (const message of messages.slice(start)) {
      this.#addMessage(message);
      if (message.role !== "assistant") continue;
      for (const part of message.content) {
        if (part.type === "toolCall") this.#addCall(part.id, new CallView(part, "interrupted"));
      }
    }
  }

  toggleExpanded(): void {
    this.#frame = { ...this.#frame, expanded: !this.#frame.expanded };
  }

  /** The agent's events do not name a command that the user typed until it has ended. */
  startShell(prefix: string, command: string): void {
    this.#shell = CallView.shell(prefix, command);
    this.#arriving.push(this.#shell.block);
  }

  hear(event: AgentEvent): void {
    // A result that could not be recorded never arrives.
    if (event.type === "activity" && !event.activity) for (const view of this.#unanswered.values()) view.interrupt();
    if (event.type === "text" || event.type === "thinking") this.#stream(event.type, event.delta);
    else if (event.type === "shell-output") this.#shell?.addOutput(event.delta);
    else if (event.type === "tool-start") this.#addCall(event.call.id, new CallView(event.call, "running"));
    else if (event.type === "tool-output") this.#unanswered.get(event.callId)?.addOutput(event.delta);
    else if (event.type === "activity" && event.activity !== "shell") this.#settle();
    else if (event.type === "entry") {
      for (const message of messagesOf(event.entry)) {
        // Whoever sent the prompt reports a failure, and adds the way out.
        const failed = message.role === "assistant" && message.stopReason === "error";
        if (message.role === "assistant" || message.role === "bashExecution") {
          this.#settle(messageBlocks(failed ? { ...message, stopReason: undefined } : message));
        } else this.#addMessage(message);
      }
    }
  }

  render(width: number): string[] {
    if (width !== this.#frame.width) this.#frame = { ...this.#frame, width };
    const all: string[] = [];
    for (const block of this.#blocks.concat(this.#arriving, this.#below)) {
      const lines = block.lines(this.#frame);
      for (const line of lines) all.push(line);
      if (lines.length > 0) all.push("");
    }
    return all;
  }

  #addMessage(message: Message): void {
    for (const block of messageBlocks(message)) this.add(block);
    if (message.role !== "toolResult") return;
    const { toolCallId, toolName, content, isError = false } = message;
    if (!this.#unanswered.has(toolCallId)) {
      this.#addCall(toolCallId, new CallView({ name: toolName, arguments: {} }, "running"));
    }
    this.#unanswered.get(toolCallId)?.finish(shownText(content), isError);
    this.#unanswered.delete(toolCallId);
  }

  #addCall(id: string, view: CallView): void {
    this.#unanswered.set(id, view);
    this.add(view.block);
  }

  #stream(kind: "text" | "thinking", delta: string): void {
    if (this.#streamed?.kind !== kind) {
      // Thinking takes its final look now, while it is still on the screen and can be changed in place.
      this.#streamed?.block.changed();
      const drawText = markdownDrawer();
      const block: Block = new Block((frame) => {
        if (kind === "text") return drawText(part.text, frame.width);
        return drawThinking(part.text, frame, this.#streamed === part ? "end" : "start");
      });
      const part = { kind, text: "", block };
      this.#streamed = part;
      this.#arriving.push(block);
    }
    this.#streamed.text += delta;
    this.#streamed.block.changed();
  }

  #settle(recorded: Block[] = []): void {
    for (const block of [...recorded, ...this.#below]) this.#blocks.push(block);
    this.#arriving = [];
    this.#below = [];
    this.#streamed = undefined;
    this.#shell = undefined;
  }
}
