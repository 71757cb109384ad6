import { contentText, type ImageBlock, type JsonObject } from "@baton/session-format";
import { type Call, type Part, unifiedDiff } from "@baton/session-handoff";
import { customAlphabet } from "nanoid";
import type { WriteRequest } from "../handoff/writer.ts";
import type { Model } from "./usual-model.ts";

const randomTail = customAlphabet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 14);
const NO_USAGE = { cost: 0, tokens: { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } } };

/** opencode orders by id. An id starts with 48 bits of the time and a counter, inverted in a session's. */
function newId(prefix: "ses" | "msg" | "prt", time: number, counter = 0): string {
  const rising = BigInt(time) * 4096n + BigInt(counter);
  return `${prefix}_${BigInt.asUintN(48, prefix === "ses" ? ~rising : rising)
    .toString(16)
    .padStart(12, "0")}${randomTail()}`;
}

/** A hand-off in the form that version 1 exports and imports. */
export function exportDocument(
  { title, cwd, parts }: WriteRequest,
  model: Model,
): { info: { id: string }; messages: JsonObject[] } {
  const updated = Date.now();
  const created = updated - parts.length;
  const sessionID = newId("ses", created);
  let parentID = "";
  const messages = parts.map((part, at) => {
    const time = created + at;
    const id = newId("msg", time);
    const shared = { id, sessionID, agent: "build" };
    if (part.kind !== "reply") parentID = id;
    const info =
      part.kind === "reply"
        ? {
            ...shared,
            ...model,
            ...NO_USAGE,
            role: "assistant",
            mode: "build",
            parentID,
            path: { cwd, root: cwd },
            time: { created: time, completed: time },
            finish: part.calls.length > 0 ? "tool-calls" : "stop",
          }
        : { ...shared, role: "user", model, time: { created: time } };
    let counter = 0;
    const link = (fields: JsonObject): JsonObject => ({
      ...fields,
      id: newId("prt", time, ++counter),
      sessionID,
      messageID: id,
    });
    return { info, parts: piecesOf(part, time, link).map(link) };
  });
  const info = {
    id: sessionID,
    slug: "baton",
    projectID: "global",
    directory: cwd,
    title,
    version: "baton",
    time: { created, updated },
  };
  return { info, messages };
}

function piecesOf(part: Part, time: number, link: (fields: JsonObject) => JsonObject): JsonObject[] {
  if (part.kind !== "reply") {
    const synthetic = part.kind === "context" || undefined;
    return part.content.map((block) => (block.type === "text" ? { ...block, synthetic } : fileOf(block)));
  }
  const calls = part.calls.map((call) => {
    const attachments = call.output.flatMap((block) => (block.type === "image" ? [link(fileOf(block))] : []));
    const outcome = call.failed
      ? { status: "error", error: contentText(call.output) }
      : { ...success(call), attachments };
    return {
      type: "tool",
      tool: call.name,
      callID: call.id,
      state: { ...outcome, input: call.args, time: { start: time, end: time } },
    };
  });
  return [...(part.text ? [{ type: "text", text: part.text }] : []), ...calls];
}

const fileOf = ({ mimeType, data }: ImageBlock): JsonObject => ({
  type: "file",
  mime: mimeType,
  url: `data:${mimeType};base64,${data}`,
});

/** The screen is drawn from `metadata`. */
function success({ action, args, output, exitCode }: Call): JsonObject {
  const text = contentText(output) || "(an image)";
  const metadata = {
    shell: { output: text, exit: exitCode ?? 0 },
    read: {},
    write: { diagnostics: {} },
    edit: { diagnostics: {}, diff: action.kind === "edit" && unifiedDiff(action) },
    plan: args,
  }[action.kind];
  return { status: "completed", output: text, title: args.command ?? args.filePath ?? args.path ?? "", metadata };
}
