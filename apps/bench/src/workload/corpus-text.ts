import { readdirSync } from "node:fs";
import { join } from "node:path";
import { openTranscript } from "@baton/session-catalog";
import { contentText, type Entry, type ToolAction, toolAction } from "@baton/session-format";

/** What people, models and tools wrote in real sessions. */
export interface CorpusText {
  prompts: string[];
  replies: string[];
  /** Source code that was read. */
  files: string[];
  edits: { oldText: string; newText: string }[];
  commands: { command: string; output: string }[];
}

const LONGEST = 24_000;

export async function readCorpusText(corpusDir: string): Promise<CorpusText> {
  const text: CorpusText = { prompts: [], replies: [], files: [], edits: [], commands: [] };
  for (const agent of ["claude-code", "codex", "pi"]) {
    for (const name of readdirSync(join(corpusDir, agent)).sort()) {
      const { session, close } = await openTranscript(join(corpusDir, agent, name));
      collect(session.entries(), text);
      close();
    }
  }
  return text;
}

function collect(entries: Iterable<Entry>, into: CorpusText): void {
  const actions = new Map<string, ToolAction>();
  for (const entry of entries) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role !== "user" && message.role !== "assistant" && message.role !== "toolResult") continue;
    const text = contentText(message.content).slice(0, LONGEST);
    if (message.role === "user" && /^\w.{20}/.test(text)) into.prompts.push(text.slice(0, 2000));
    if (message.role === "assistant") {
      if (text) into.replies.push(text);
      for (const block of message.content) if (block.type === "toolCall") actions.set(block.id, toolAction(block));
    }
    const action = message.role === "toolResult" && !message.isError ? actions.get(message.toolCallId) : undefined;
    if (action?.kind === "read" && text.length > 200) into.files.push(text);
    if (action?.kind === "edit") into.edits.push(...action.replacements);
    if (action?.kind === "shell") into.commands.push({ command: action.command, output: text });
  }
}
