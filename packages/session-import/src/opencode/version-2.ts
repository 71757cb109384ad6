import { isJsonObject, type JsonObject } from "@baton/session-format";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { INLINED } from "./messages.ts";

const UNREADABLE_SUMMARY = "The earlier conversation was summarized in a form that only its provider can read.";

/** A message of either version in version 1's form, with the session's `version` if that may have written it. */
export function asVersion1(record: JsonObject, version: unknown): JsonObject {
  if (isJsonObject(record.info)) return { ...record, info: { version, ...record.info } };
  const { id, time, model, tokens, cost, finish } = record;
  const { providerID, id: modelID } = objectOf(model);
  const { type, message } = objectOf(record.error);
  const error = record.error && { name: type === "aborted" ? "MessageAbortedError" : type, data: { message } };
  // What was migrated has neither.
  const writer = objectOf(time).streamed || (record.type === "compaction" && model) ? undefined : version;
  const { parts = [], ...fields } = contentOf(record);
  return { info: { id, time, version: writer, providerID, modelID, tokens, cost, finish, error, ...fields }, parts };
}

const said = (text: unknown, marks?: JsonObject): JsonObject => ({ type: "text", text, ...marks });
const added = (text: unknown): JsonObject => said(text, { synthetic: true });

function contentOf(record: JsonObject): JsonObject {
  const { text, status, error } = record;
  const { keepID, recent, synthetic } = objectOf(record.metadata);
  switch (record.type) {
    case "user": {
      const skills = objectsOf(record.skills).map((skill) => added(skill.text));
      return { role: "user", parts: [...skills, said(text, { synthetic }), ...objectsOf(record.files).map(filePart)] };
    }
    case "synthetic":
    case "skill":
      return { role: "user", parts: [added(text)] };
    case "system":
      return { role: "user", parts: [said(text, { ignored: true })] };
    case "location-switched":
      return { role: "user", parts: [added(`The session moved to ${objectOf(record.location).directory}.`)] };
    case "agent-switched":
    case "model-switched":
    case "idle":
      return { role: error ? "assistant" : "user" };
    case "assistant":
      return { role: "assistant", parts: objectsOf(record.content).map(replyPart) };
    case "shell": {
      const { command, exit, output } = record;
      const state = { input: { command }, output: objectOf(output).output, metadata: { exit } };
      return { role: "assistant", parts: [{ type: "tool", state }] };
    }
    case "compaction": {
      if (status !== "completed") return { role: error ? "assistant" : "user" };
      // The latest turns stay in the context by their id, or else as a quotation.
      const parts = [said(textOf(record.summary) ?? UNREADABLE_SUMMARY), said(keepID ? "" : recent)];
      return { role: "assistant", summary: true, finish: "stop", keepID, parts };
    }
    default:
      return {};
  }
}

function filePart({ mime, data, uri, name }: JsonObject): JsonObject {
  if (typeof data !== "string") return { type: "file", mime, url: uri };
  if (!INLINED.has(mime)) return { type: "file", mime, url: `data:${mime};base64,${data}` };
  return added(`Contents of ${textOf(name) ?? "an attachment"}:\n${Buffer.from(data, "base64")}`);
}

function replyPart(part: JsonObject): JsonObject {
  if (part.type !== "tool") return part;
  const { status, input, content, error, metadata: stored } = objectOf(part.state);
  const metadata = objectOf(stored);
  const items = objectsOf(content);
  const texts = items.flatMap(({ text }) => (text !== `Exited with code ${metadata.exit}` && textOf(text)) || []);
  const output = texts.join("\n");
  const patches = objectsOf(metadata.files).flatMap(({ patch }) => textOf(patch) ?? []);
  const state = {
    status,
    input,
    output,
    error: objectOf(error).message,
    rejected: objectOf(error).type === "permission.rejected",
    attachments: items.map(({ uri }) => ({ url: uri })),
    metadata: { diff: patches.join(""), sessionId: metadata.sessionID, ...metadata, output },
  };
  return { type: "tool", callID: part.id, tool: part.name, state };
}
