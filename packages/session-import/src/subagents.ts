import { CUSTOM_TYPES, type Entry, promptText, type Subagent, type ToolCall } from "@baton/session-format";
import { assemble } from "./assemble.ts";
import { dataDraft, messageOf } from "./drafts.ts";
import { textOf } from "./loose-json.ts";
import type { ImportOptions } from "./reader-input.ts";
import { losesText } from "./records.ts";
import type { Conversation, Reader, Step, Transcript } from "./transcript.ts";

/** A subagent is one entry, and an entry has a size limit. */
const PART_CHARACTERS = 24 << 20;

interface Work {
  conversation: Conversation;
  agentId?: string;
}

/** Adds each subagent's conversation to the step that started it, or else to the end of the active branch. */
export async function attachSubagents(
  main: Transcript,
  id: string,
  read: Reader,
  options: ImportOptions,
): Promise<void> {
  const inline = (main.inlineSubagents ?? []).map((conversation): Work => ({ conversation }));
  const works = [...inline, ...(await readFiles(main, id, read, options))];
  if (works.length === 0) return;
  const { byId, byPrompt } = indexCalls(main.steps);
  let unlinked: Step | undefined;

  for (const [index, { conversation, agentId }] of works.entries()) {
    const entries = assemble(conversation, `${id}/${agentId ?? index}`);
    const prompt = entries.map(promptText).find(Boolean);
    const start = byId.get(main.spawned.get(agentId ?? "") ?? byPrompt.get(prompt ?? "")?.pop() ?? "");
    if (!start && !unlinked) {
      unlinked = { parent: main.leaf, drafts: [] };
      main.steps.push(unlinked);
      main.leaf = unlinked;
    }
    const title =
      textOf(start?.call.arguments.description) ?? prompt?.trim().split("\n", 1)[0]?.slice(0, 100) ?? agentId;
    for (const part of inParts(entries)) {
      const data: Subagent = { toolCallId: start?.call.id, title, entries: part };
      (start?.step ?? unlinked)?.drafts.push(
        dataDraft(CUSTOM_TYPES.subagent, data, part[0]?.timestamp ?? main.timestamp),
      );
    }
  }
}

/** Subagents start subagents, so this asks again for as long as new ones are named. */
async function readFiles(main: Transcript, id: string, read: Reader, options: ImportOptions): Promise<Work[]> {
  const works: Work[] = [];
  const seen = new Set([id]);
  let wanted = [...main.spawned.keys()];
  do {
    const named: string[] = [];
    for await (const { agentId, chunks } of options.subagents?.(id, wanted) ?? []) {
      if (seen.has(agentId)) continue;
      seen.add(agentId);
      try {
        const conversation = await read(chunks, { blob: options.blob });
        works.push({ conversation, agentId });
        for (const inner of conversation.inlineSubagents ?? []) works.push({ conversation: inner });
        for (const inner of conversation.spawned.keys()) named.push(inner);
        if (conversation.problems.some(losesText)) report(main, "is partly unreadable");
      } catch {
        report(main, "is unreadable");
      }
    }
    wanted = named.filter((agentId) => !seen.has(agentId));
  } while (wanted.length > 0);
  return works;
}

function report(main: Transcript, state: string): void {
  main.problems.push({
    kind: "unreadable-line",
    line: 1,
    message: `the file of one of this session's subagents ${state}`,
  });
}

function indexCalls(steps: Step[]): {
  byId: Map<string, { call: ToolCall; step: Step }>;
  /** Call ids, the earliest last. */
  byPrompt: Map<string, string[]>;
} {
  const byId = new Map<string, { call: ToolCall; step: Step }>();
  const byPrompt = new Map<string, string[]>();
  for (const step of steps) {
    for (const message of step.drafts.map(messageOf)) {
      const answered = message?.role === "toolResult" && byId.get(message.toolCallId);
      if (answered) answered.step = step;
      if (message?.role !== "assistant") continue;
      for (const call of message.content) {
        if (call.type !== "toolCall") continue;
        byId.set(call.id, { call, step });
        const prompt = textOf(call.arguments.prompt);
        if (!prompt) continue;
        const ids = byPrompt.get(prompt) ?? [];
        ids.push(call.id);
        byPrompt.set(prompt, ids);
      }
    }
  }
  for (const ids of byPrompt.values()) ids.reverse();
  return { byId, byPrompt };
}

function inParts(entries: Entry[]): Entry[][] {
  const parts: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    const size = JSON.stringify(entry).length;
    if (size > room) {
      parts.push([]);
      room = PART_CHARACTERS;
    }
    parts.at(-1)?.push(entry);
    room -= size;
  }
  return parts;
}
