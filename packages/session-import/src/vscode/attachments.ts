import type { ContentBlock, JsonObject } from "@baton/session-format";
import { textBlock } from "../bodies.ts";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { pathIn } from "./uris.ts";

/** What the editor attaches to every request to instruct its own agent. */
const INSTRUCTIONS = new Set<unknown>(["promptText", "tool", "toolset", "workspace"]);

/** Bytes are stored as base64, as a Node.js buffer, or as an object with a key for each. */
export function imageIn(stored: unknown, type: unknown): ContentBlock | undefined {
  const mimeType = textOf(type);
  if (!mimeType?.startsWith("image/")) return undefined;
  const { $base64, data: list } = objectOf(stored);
  const bytes = Array.isArray(list) ? list : Object.values(objectOf(stored));
  const isBytes = bytes.every((byte) => typeof byte === "number");
  const data = textOf(stored) ?? textOf($base64) ?? (isBytes ? Buffer.from(bytes).toString("base64") : "");
  return data ? { type: "image", data, mimeType } : undefined;
}

/** The images that were pasted, and a note of each other thing that went with a prompt. */
export function attachmentsOf(request: JsonObject): { images: ContentBlock[]; notes: ContentBlock[] } {
  const images: ContentBlock[] = [];
  const notes: ContentBlock[] = [];
  for (const { kind, name, value, code, mimeType, isRoot } of objectsOf(objectOf(request.variableData).variables)) {
    if (INSTRUCTIONS.has(kind) || isRoot) continue;
    const image = kind === "image" && imageIn(value, mimeType ?? "image/png");
    const label = pathIn(objectOf(value).uri ?? objectOf(value)) ?? textOf(name) ?? "a file";
    if (image) images.push(image);
    else notes.push(textBlock([`[Attached: ${label}]`, code ?? value].filter(textOf).join("\n")));
  }
  return { images, notes };
}
