import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSession } from "@baton/session-format";
import { assistant, repoRoot, sessionText, toolCall, toolResult, user } from "@baton/test-support";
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
