import { Writer } from "./writer.ts";

export interface SessionShape {
  seed: number;
  cwd: string;
  /** It ends with the turn that reaches either. */
  bytes?: number;
  entries?: number;
  compactEveryBytes?: number;
  /** A word to put into one prompt. */
  planted?: string;
}

/** What the checks compare a result with. Complete once the last line is out. */
export interface SessionFacts {
  id: string;
  bytes: number;
  entries: number;
  messages: number;
  /** Turns are numbered from 1, and each prompt starts with its number. */
  turns: number;
  /** The oldest turn that is still in the context. */
  firstKeptTurn: number;
}

export const MODEL = { provider: "mock", id: "m" };
export const promptMark = (turn: number): string => `Request ${turn}:`;

const START = Date.UTC(2026, 0, 5);
const text = (value: string): object => ({ type: "text", text: value });

/** A version 3 session as pi writes it: prompts, thinking, reads, edits, test runs and replies. */
export function* sessionLines(shape: SessionShape, facts: SessionFacts): Generator<string> {
  const writer = new Writer(shape.seed);
  let time = START + shape.seed * 3_600_000;
  let parentId: string | null = null;
  const line = (record: object): string => {
    const json = `${JSON.stringify(record)}\n`;
    facts.bytes += Buffer.byteLength(json);
    return json;
  };
  const entry = (type: string, fields: object): string => {
    time += writer.below(9000);
    // An odd multiplier spreads the count over all 32 bits without a repeat.
    const id = (Math.imul(++facts.entries, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
    const json = line({ type, id, parentId, timestamp: new Date(time).toISOString(), ...fields });
    parentId = id;
    return json;
  };

  facts.id = writer.hex(16);
  yield line({ type: "session", version: 3, id: facts.id, timestamp: new Date(time).toISOString(), cwd: shape.cwd });
  yield entry("model_change", { provider: MODEL.provider, modelId: MODEL.id });
  yield entry("thinking_level_change", { thinkingLevel: "off" });
  let compactedAt = 0;
  let promptId: string | null = null;
  while (facts.bytes < (shape.bytes ?? Infinity) && facts.entries < (shape.entries ?? Infinity)) {
    if (facts.bytes - compactedAt > (shape.compactEveryBytes ?? Infinity)) {
      yield entry("compaction", { summary: writer.prose(600), firstKeptEntryId: promptId, tokensBefore: 170_000 });
      compactedAt = facts.bytes;
      facts.firstKeptTurn = facts.turns;
    }
    if (facts.turns++ % 3 === 0) writer.changeTopic();
    const planted = facts.turns === 2 ? (shape.planted ?? "") : "";
    for (const message of turn(writer, `${promptMark(facts.turns)} ${writer.prose(10 + writer.below(60))}${planted}`)) {
      yield entry("message", { message: { ...message, timestamp: time } });
      facts.messages++;
      if (message.role === "user") promptId = parentId;
    }
  }
}

type Message = { role: string; [field: string]: unknown };

function* turn(writer: Writer, prompt: string): Generator<Message> {
  yield { role: "user", content: [text(prompt)] };
  for (let steps = 1 + writer.below(8); steps > 0; steps--) {
    const { name, args, output } = toolUse(writer);
    const id = `call_${writer.hex(24)}`;
    const thinking = writer.below(2) ? [{ type: "thinking", thinking: writer.prose(20 + writer.below(120)) }] : [];
    const call = { type: "toolCall", id, name, arguments: args };
    yield reply(writer, [...thinking, text(writer.prose(5 + writer.below(25))), call], "toolUse");
    yield { role: "toolResult", toolCallId: id, toolName: name, content: [text(output)], isError: false };
  }
  const summary = `## Done\n\n${writer.prose(30 + writer.below(200))}\n\n\`\`\`ts\n${writer.code(8).text}\n\`\`\``;
  yield reply(writer, [text(summary)], "stop");
}

function toolUse(writer: Writer): { name: string; args: object; output: string } {
  const kind = writer.below(4);
  const { path, text: code } = writer.code(kind < 2 ? 10 + writer.below(88) : 6);
  if (kind < 2) return { name: "read", args: { path }, output: code };
  if (kind === 2)
    return { name: "bash", args: { command: `npm test ${path}` }, output: writer.testLog(writer.below(40)) };
  const edits = [{ oldText: code, newText: `${code}\n${writer.code(4).text}` }];
  return { name: "edit", args: { path, edits }, output: `Edited ${path}` };
}

function reply(writer: Writer, content: object[], stopReason: string): Message {
  const [input, output, cacheRead] = [writer.below(3000), writer.below(900), writer.below(150_000)];
  const prices = { input: input * 3e-6, output: output * 15e-6, cacheRead: cacheRead * 3e-7, cacheWrite: 0 };
  const cost = { ...prices, total: prices.input + prices.output + prices.cacheRead };
  const usage = { input, output, cacheRead, cacheWrite: 0, totalTokens: input + output + cacheRead, cost };
  const author = { api: "openai-completions", provider: MODEL.provider, model: MODEL.id };
  return { role: "assistant", content, ...author, usage, stopReason, responseId: `resp_${writer.hex(48)}` };
}
