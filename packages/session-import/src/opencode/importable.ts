import { isJsonObject, type JsonObject, type Usage } from "@baton/session-format";
import { attachmentAt, usageOf } from "../bodies.ts";
import { countOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { INLINED, requestsOf, wordsOf } from "./messages.ts";
import { usageIn } from "./usage.ts";
import { NO_MODEL } from "./usual-model.ts";
import { asVersion1 } from "./version-2.ts";

// Each version's import checks a document against its own schema, and refuses all of it for one missing field.

export interface Document {
  info: JsonObject;
  messages: JsonObject[];
}

const FINISHES = new Set<unknown>(["stop", "length", "tool-calls", "content-filter", "error"]);

export const isVersion2 = ({ info }: Document): boolean => isJsonObject(info.location);

const createdAt = ({ time }: JsonObject): number => countOf(objectOf(time).created);

function spent({ input, output, cacheRead, cacheWrite, cost }: Usage): JsonObject {
  const tokens = { input, output, reasoning: 0, cache: { read: cacheRead, write: cacheWrite } };
  return { cost: cost?.total ?? 0, tokens };
}

/** Adds the fields that version 1 has come to demand since an older release wrote the session. */
export function forVersion1({ info, messages }: Document): Document {
  const reply = messages.map((message) => objectOf(message.info)).find(({ modelID }) => modelID);
  const { providerID, modelID } = reply ?? NO_MODEL;
  const path = { cwd: info.directory, root: info.directory };
  let parentID: unknown;
  const filled = messages.map((message) => {
    const own = objectOf(message.info);
    if (own.role === "user") parentID = own.id;
    const agent = own.mode ?? "build";
    const missing = own.role === "user" ? { model: { providerID, modelID } } : { parentID, mode: agent, path };
    const parts = objectsOf(message.parts).map((part) =>
      part.type === "step-finish" ? { reason: "unknown", ...part } : part,
    );
    return { info: { agent, ...missing, ...own }, parts };
  });
  return { info: { slug: "restored", projectID: "global", ...info }, messages: filled };
}

/** Turns what version 1 wrote into version 2's form, and leaves the rest as it is. */
export function forVersion2(document: Document): Document {
  const { info } = document;
  /** For each request to compact: the first message that it keeps. */
  const tails = new Map<unknown, unknown>();
  const messages = document.messages.flatMap((record): JsonObject[] => {
    const message = asVersion1(record, info.version);
    const own = objectOf(message.info);
    // An import takes the importer's version, by which the counts are read from then on.
    if (!isJsonObject(record.info))
      return [own.version && record.tokens ? { ...record, ...spent(usageIn(own, own)) } : record];
    const parts = objectsOf(message.parts);
    tails.set(own.id, parts.find(({ type }) => type === "compaction")?.tail_start_id);
    const created = createdAt(own);
    const made = own.role === "user" ? prompts(parts) : replies(message, created, tails.get(own.parentID));
    return made.map((one, at) => ({ id: at === 0 ? own.id : `${own.id}_${at}`, time: { created }, ...one }));
  });
  // An import has no branches, so the turns of a session that both versions went on with are put in one line.
  if (document.messages.some((record) => "branchesFrom" in record))
    messages.sort((a, b) => createdAt(a) - createdAt(b));
  if (isVersion2(document)) return { info, messages };
  const { id, parentID, projectID = "global", title, time, directory } = info;
  const fields = { id, parentID, projectID, title, time, location: { directory }, ...spent(usageOf()) };
  return { info: fields, messages };
}

function prompts(parts: JsonObject[]): JsonObject[] {
  const words = parts
    .filter(({ ignored }) => !ignored)
    .map((part) => (part.type === "subtask" ? { type: "text", text: part.prompt } : part));
  const typed = wordsOf(words.filter(({ synthetic }: JsonObject) => !synthetic));
  const added = wordsOf(words.filter(({ synthetic }: JsonObject) => synthetic));
  const files = parts
    .flatMap(({ type, mime, url }) => (type === "file" && !INLINED.has(mime) ? attachmentAt(url) : []))
    .flatMap((file) =>
      file.type === "image" ? { data: file.data, mime: file.mimeType, source: { type: "inline" } } : [],
    );
  // Only a user's message can have files, so one that nobody typed says so.
  if (added && !typed && files.length > 0) return [{ type: "user", text: added, files, metadata: { synthetic: true } }];
  return [
    ...(added ? [{ type: "synthetic", text: added }] : []),
    ...(typed || files.length > 0 ? [{ type: "user", text: typed, files }] : []),
  ];
}

function replies(message: JsonObject, created: number, keepID: unknown): JsonObject[] {
  const info = objectOf(message.info);
  const model = { providerID: info.providerID, id: info.modelID };
  if (info.summary === true && info.finish && !info.error) {
    const summary = wordsOf(objectsOf(message.parts));
    const usage = spent(usageIn(info, info));
    return [
      { type: "compaction", status: "completed", reason: "auto", model, summary, metadata: { keepID }, ...usage },
    ];
  }
  const { name, data } = objectOf(info.error);
  const error = info.error && {
    type: name === "MessageAbortedError" ? "aborted" : "unknown",
    message: textOf(objectOf(data).message) ?? String(name),
  };
  const outcome = { error, finish: FINISHES.has(info.finish) ? info.finish : undefined };
  return requestsOf(message).map(({ request, usage, isLast }) => ({
    type: "assistant",
    agent: info.agent ?? "build",
    model,
    content: request.flatMap((part) => contentOf(part, created)),
    // An import leaves out a reply that has no end.
    time: { created, completed: objectOf(info.time).completed ?? created },
    ...spent(usage),
    ...(isLast ? outcome : {}),
  }));
}

function contentOf({ type, text, callID, tool, state }: JsonObject, created: number): JsonObject[] {
  if (type === "text" || type === "reasoning") return [{ type, text }];
  if (type !== "tool") return [];
  const { status, input, output, error, metadata, attachments } = objectOf(state);
  const { diff, sessionId, output: partial, ...others } = objectOf(metadata);
  const { path, filePath: file = path } = objectOf(input);
  // The screen draws an edit from `files`.
  const change = textOf(diff) && file ? { files: [changeOf(file, String(diff))] } : { diff: textOf(diff) };
  const files = objectsOf(attachments).map(({ url, mime }) => ({ type: "file", uri: url, mime }));
  const outcome =
    status === "completed"
      ? { status, content: [{ type: "text", text: output ?? "" }, ...files] }
      : {
          status: "error",
          error: { type: "tool.execution", message: textOf(error) ?? "The call was interrupted." },
          content: textOf(partial) && [{ type: "text", text: partial }],
        };
  const fields = { ...outcome, input: objectOf(input), metadata: { ...others, ...change, sessionID: sessionId } };
  return [{ type, id: callID, name: tool, state: fields, time: { created, completed: created } }];
}

function changeOf(file: unknown, patch: string): JsonObject {
  const [additions, deletions] = [/^\+(?!\+\+ )/gm, /^-(?!-- )/gm].map((line) => patch.match(line)?.length ?? 0);
  return { file, patch, status: "modified", additions, deletions };
}
