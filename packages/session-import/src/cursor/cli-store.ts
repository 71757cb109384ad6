import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { JsonObject } from "@baton/session-format";
import { statOf, unlessFailing } from "@baton/session-store";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { pathIn } from "../files/editor-uris.ts";
import { fileJson } from "../files/settings.ts";
import type { Query } from "../files/sqlite.ts";
import { type Activity, recordIn } from "../files/stored-sessions.ts";
import { countOf, jsonIn, textOf } from "../loose-json.ts";
import type { ChatHead } from "./chat-head.ts";

// The CLI has a database for each chat. Its blobs are named by their hashes, and their rows are in no useful order.

/** Fields of the protobuf messages `ConversationStateStructure` and `ConversationSummaryArchive`. */
const STATE = { messages: 1, workspaces: 9, archives: 13 };
const ARCHIVE = { messages: 1 };
const UNNAMED = "New Agent";

function metaOf(query: Query): JsonObject {
  const [row] = query<{ value: string }>("SELECT value FROM meta WHERE key = '0'");
  return jsonIn(Buffer.from(`${row?.value ?? ""}`, "hex").toString());
}

const sideFile = (path: string): JsonObject => fileJson(join(dirname(path), "meta.json"));

const writtenAt = (path: string): number =>
  countOf(sideFile(path).updatedAtMs) ||
  Math.round(Math.max(statSync(path).mtimeMs, statOf(`${path}-wal`)?.mtimeMs ?? 0));

export function cliActivity(query: Query, path: string): Activity[] {
  const { latestRootBlobId, name } = metaOf(query);
  const [{ size = 0 } = {}] = query<{ size: number }>("SELECT total(octet_length(data)) AS size FROM blobs");
  const state = `${latestRootBlobId} ${name} ${size}`;
  return [{ id: basename(dirname(path)), parent: null, updated: writtenAt(path), size, state }];
}

/** The messages that were summarized, and then those that the model is given now. */
export function cliRecords(query: Query, path: string): JsonObject[] {
  const blob = (id: unknown): Buffer => {
    const name = id instanceof Uint8Array ? Buffer.from(id).toString("hex") : `${id}`;
    return Buffer.from(
      query<{ hex: string }>("SELECT hex(data) AS hex FROM blobs WHERE id = ?", name)[0]?.hex ?? "",
      "hex",
    );
  };
  const { latestRootBlobId, name, createdAt, lastUsedModel } = metaOf(query);
  const state = fieldsOf(blob(latestRootBlobId));
  const archived = state(STATE.archives).flatMap((id) => fieldsOf(blob(id))(ARCHIVE.messages));
  const listed = [...archived, ...state(STATE.messages)].map((id) => blob(id).toString());
  // With its root lost, the rows' order is all that is left.
  const unlisted = "SELECT data FROM blobs WHERE CAST(substr(data, 1, 2) AS TEXT) = '{\"' ORDER BY rowid";
  const messages = listed.length > 0 ? listed : query<{ data: string }>(unlisted).map(({ data }) => data);
  const side = sideFile(path);
  const head: ChatHead = {
    cursorChat: basename(dirname(path)),
    cwd: textOf(side.cwd) ?? pathIn(state(STATE.workspaces).at(-1)?.toString()),
    title: [name, side.title].find((title) => textOf(title) && title !== UNNAMED),
    created: createdAt,
    updated: side.updatedAtMs,
    model: lastUsedModel,
  };
  return [head, ...messages.map(recordIn)];
}

/** The values of a protobuf message's fields that are bytes, by number. A damaged one gives what precedes the damage. */
function fieldsOf(message: Uint8Array): (field: number) => Buffer[] {
  const found: [number, Buffer][] = [];
  const reader = new BinaryReader(message);
  unlessFailing(() => {
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      if (type === WireType.LengthDelimited) found.push([field, Buffer.from(reader.bytes())]);
      else reader.skip(type, field);
    }
  });
  return (wanted) => found.flatMap(([field, value]) => (field === wanted ? [value] : []));
}
