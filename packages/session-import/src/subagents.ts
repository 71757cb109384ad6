import { CUSTOM_TYPES, promptText, type Subagent, type ToolCall } from "@baton/session-format";
import { assemble } from "./assemble.ts";
import { dataBody } from "./bodies.ts";
import { entryOf, type PlacedDraft } from "./lazy-session.ts";
import { textOf } from "./loose-json.ts";
import { losesText } from "./records.ts";
import type { Conversation, Draft, Reader, ReaderOptions, Step, Transcript } from "./transcript.ts";

/** A subagent is one entry, and an entry has a size limit. */
const PART_BYTES = 24 << 20;

export interface Work {
  conversation: Conversation & { callId?: string };
  /** Set if it has a file of its own. */
  agentId?: string;
}

/** Subagents start subagents, so this asks again for as long as new ones are named. */
export async function readSubagents(
  main: Transcript,
  id: string,
  read: Reader,
  options: ReaderOptions,
  settled: string[] = [],
): Promise<Work[]> {
  const works = (main.inlineSubagents ?? []).map((conversation): Work => ({ conversation }));
  const { blob, room, toolOutput } = options;
  const report = (state: string): number =>
    main.problems.push({
      kind: "unreadable-line",
      line: 1,
      message: `the file of one of this session's subagents ${state}`,
    });
  const seen = new Set([id, ...settled]);
  // The settled ones are asked for too, so that whoever watches the files still hears of them.
  let wanted = [...settled, ...main.spawned.keys()];
  do {
    const named: string[] = [];
    for await (const { agentId, chunks } of options.subagents?.(id, wanted) ?? []) {
      if (seen.has(agentId)) continue;
      seen.add(agentId);
      try {
        const conversation = await read(chunks, { blob, room, toolOutput, parent: main });
        works.push({ conversation, agentId });
        for (const inner of conversation.inlineSubagents ?? []) works.push({ conversation: inner });
        for (const inner of conversation.spawned.keys()) named.push(inner);
        if (conversation.problems.some(losesText)) report("is partly unreadable");
      } catch (error) {
        // A subagent that has only just started has an empty file.
        if ((error as { code?: string }).code !== "empty") report("is unreadable");
      }
    }
    wanted = named.filter((agentId) => !seen.has(agentId));
  } while (wanted.length > 0);
  return works;
}

/** Adds each subagent's conversation to the step that started it, or else to where the session stood at the time. */
export function attachSubagents(main: Transcript, id: string, works: Work[]): Map<Work, Step> {
  const homes = new Map<Work, Step>();
  if (works.length === 0) return homes;
  const calls = new CallIndex(main.steps);
  const branch = activeBranch(main);
  for (const work of works) {
    const { conversation, agentId } = work;
    const first = conversation.steps.find(({ drafts }) => drafts.length > 0)?.drafts[0]?.place;
    if (!first) continue;
    const name = agentId ?? first.key;
    const { entries } = assemble(conversation, `${id}/${name}`);
    const opening = entries.find(({ draft }) => draft.role === "user");
    const prompt = opening && promptText(entryOf(opening));
    const start = calls.withId(conversation.callId ?? main.spawned.get(name)) ?? calls.withPrompt(prompt);
    const home = start?.step ?? stepAt(branch, first.time, main);
    const title = textOf(start?.call.arguments.description) ?? titleOf(prompt) ?? agentId;
    for (const draft of subagentDrafts(entries, name, { toolCallId: start?.call.id, title })) home.drafts.push(draft);
    // The result of oh-my-pi's `task` counts the tokens that these entries now bring with them.
    const result = start && home.drafts.find((draft) => draft.answers === start.call.id);
    if (result) result.body = withoutUsage(result.body);
    homes.set(work, home);
  }
  return homes;
}

export const titleOf = (prompt?: string): string | undefined => prompt?.trim().split("\n", 1)[0]?.slice(0, 100);

function withoutUsage(body: Draft["body"]): Draft["body"] {
  return () => {
    const entry = body();
    return entry.type === "message" ? ({ ...entry, message: { ...entry.message, usage: undefined } } as never) : entry;
  };
}

export function subagentDrafts(entries: PlacedDraft[], name: string, about: Omit<Subagent, "entries">): Draft[] {
  const parts: { entries: PlacedDraft[]; size: number }[] = [];
  for (const entry of entries) {
    const { size } = entry.draft.place;
    const last = parts.at(-1);
    if (last && last.size + size <= PART_BYTES) {
      last.entries.push(entry);
      last.size += size;
    } else parts.push({ entries: [entry], size });
  }
  return parts.map((part, at) => ({
    type: "custom",
    place: { key: `${name}/subagent/${at}`, time: (part.entries[0] as PlacedDraft).draft.place.time, size: part.size },
    body: () => dataBody(CUSTOM_TYPES.subagent, { ...about, entries: part.entries.map(entryOf) }),
  }));
}

function activeBranch({ leaf }: Conversation): Step[] {
  const branch: Step[] = [];
  for (let step = leaf; step; step = step.parent) branch.push(step);
  return branch.reverse();
}

/** The last step of the branch that is no later than `time`. */
function stepAt(branch: Step[], time: string, main: Transcript): Step {
  if (branch.length === 0) {
    main.leaf = { parent: undefined, drafts: [] };
    main.steps.push(main.leaf);
    branch.push(main.leaf);
  }
  let low = 0;
  for (let high = branch.length - 1; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (Date.parse(branch[middle]?.drafts[0]?.place.time ?? time) <= Date.parse(time)) low = middle;
    else high = middle - 1;
  }
  return branch[low] as Step;
}

class CallIndex {
  /** Each call's reply, and the step that holds its result or else the reply. */
  readonly #byId = new Map<string | undefined, { reply: Draft; step: Step }>();
  /** Call ids, the earliest last. Made only if needed, since it reads every reply that has a call. */
  #byPrompt: Map<string | undefined, string[]> | undefined;

  constructor(steps: Step[]) {
    for (const step of steps) {
      for (const draft of step.drafts) {
        const answered = this.#byId.get(draft.answers);
        if (answered) answered.step = step;
        for (const id of draft.calls ?? []) this.#byId.set(id, { reply: draft, step });
      }
    }
  }

  withId(id: string | undefined): { call: ToolCall; step: Step } | undefined {
    const found = this.#byId.get(id);
    const call = found && callsOf(found.reply).find((call) => call.id === id);
    return call && { call, step: found.step };
  }

  withPrompt(prompt: string | undefined): { call: ToolCall; step: Step } | undefined {
    if (!prompt) return undefined;
    if (!this.#byPrompt) {
      this.#byPrompt = new Map();
      const replies = new Set(Array.from(this.#byId.values(), ({ reply }) => reply));
      for (const call of [...replies].flatMap((reply) => callsOf(reply).filter(hasPrompt)).reverse()) {
        const ids = this.#byPrompt.get(textOf(call.arguments.prompt)) ?? [];
        ids.push(call.id);
        this.#byPrompt.set(textOf(call.arguments.prompt), ids);
      }
    }
    return this.withId(this.#byPrompt.get(prompt)?.pop());
  }
}

const hasPrompt = (call: ToolCall): boolean => typeof call.arguments.prompt === "string";

function callsOf(reply: Draft): ToolCall[] {
  const body = reply.body();
  if (body.type !== "message" || body.message.role !== "assistant") return [];
  return body.message.content.filter((block) => block.type === "toolCall");
}
