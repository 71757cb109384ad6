import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CUSTOM_TYPES, parseSession } from "@baton/session-format";
import { assistant, chain, repoRoot, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { renderPage } from "../../src/index.ts";

export const sessionOf = (bodies, header?) => parseSession(sessionText(bodies, header));

export async function pageOf(session, options?) {
  const parts = [];
  for await (const part of renderPage(session, options)) parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}

export const exampleText = readFileSync(join(repoRoot, "examples/retry-backoff.jsonl"), "utf8");
export const example = () => parseSession(exampleText);

export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
export const image = (data = PIXEL, mimeType = "image/png") => ({ type: "image", data, mimeType });

/** A call and its result. */
export const used = (name, args, output = "", fields = {}) => [
  assistant([toolCall("call", name, args)]),
  toolResult("call", name, output, fields),
];

export const turns = (count) =>
  Array.from({ length: count }, (_, n) => [user(`Question ${n + 1}.`), assistant(`Answer ${n + 1}.`)]).flat();

const subagent = (entries) => ({
  type: "custom",
  customType: CUSTOM_TYPES.subagent,
  data: { toolCallId: "call", title: "Helper", entries: chain(entries) },
});

/** A call that starts a subagent, its work, and its report. */
export function delegated(entries, report = "Done") {
  const [call, result] = used("Task", { description: "Delegating" }, report);
  return [call, subagent(entries), result];
}

/** Two prompts after one reply. `Right` is on the active branch. */
export const forked = () => [
  user("Start"),
  assistant("Shared"),
  user("Left"),
  assistant("Left needle"),
  { ...user("Right"), parentId: "e2" },
  assistant("Right reply"),
  { type: "label", targetId: "e4", label: "kept" },
];
