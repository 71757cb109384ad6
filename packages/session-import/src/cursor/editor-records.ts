import type { JsonObject } from "@baton/session-format";
import { createPatch } from "diff";
import type { Row } from "../files/database-layout.ts";
import { pathIn } from "../files/editor-uris.ts";
import { type Query, tablesOf } from "../files/sqlite.ts";
import { recordIn } from "../files/stored-sessions.ts";
import { jsonIn, objectOf, objectsOf, textOf } from "../loose-json.ts";
import { childrenOf, headOf, KEYS_UNDER, textAt, withInlineCalls } from "./editor-values.ts";
import { folderOfChat } from "./workspace-chats.ts";

/** Comparing takes time by the square of the difference. Past this, the editor's own preview of the edit serves. */
const DIFF = { context: 3, maxEditLength: 2000 };

/** A chat in the editor's main database, and then its subagents. */
export function editorRecords(query: Query, { id: root, path }: Row): JsonObject[] {
  const family = new Set([root]);
  const records: JsonObject[][] = [];
  for (const id of family) {
    const text = textAt(query, `composerData:${id}`);
    const chat = { ...listedAs(query, id), ...jsonIn(text) };
    for (const child of childrenOf(chat)) family.add(child);
    const bubbles = bubblesOf(query, id, chat).map((bubble) => withPatch(query, bubble));
    if (bubbles.length === 0 && id !== root) continue;
    const cwd = id === root ? (ownFolder(query, id, chat, bubbles) ?? folderOfChat(id, path)) : undefined;
    records.push([headOf(id, chat, cwd), ...bubbles]);
  }
  return records.flat();
}

/** Version 3 keeps some of what it knows of a chat in the table behind its history list. */
function listedAs(query: Query, id: string): JsonObject {
  if (!tablesOf(query).has("composerHeaders")) return {};
  return jsonIn(
    textOf(query<{ value: unknown }>("SELECT value FROM composerHeaders WHERE composerId = ?", id)[0]?.value),
  );
}

function ownFolder(query: Query, id: string, chat: JsonObject, bubbles: JsonObject[]): string | undefined {
  function folderOf(one: JsonObject | undefined): string | undefined {
    const { uri } = objectOf(one?.workspaceIdentifier);
    return pathIn(uri) ?? textOf(objectOf(uri).fsPath);
  }
  const listed = (): JsonObject | undefined =>
    objectsOf(jsonIn(textAt(query, "composer.composerHeaders", "ItemTable")).allComposers).find(
      ({ composerId }) => composerId === id,
    );
  return (
    folderOf(chat) ?? folderOf(listed()) ?? textOf(bubbles.find((one) => one.workspaceProjectDir)?.workspaceProjectDir)
  );
}

/**
 * The bubbles that the chat lists, in its order. Those that it no longer lists, as after an edited prompt, follow with
 * `isUnlisted`, unless they only repeat a listed one.
 */
function bubblesOf(query: Query, id: string, chat: JsonObject): JsonObject[] {
  const rows = query<{ id: string; value: string }>(
    `SELECT substr(key, length(?1) + 2) AS id, value FROM cursorDiskKV WHERE ${KEYS_UNDER} AND value NOT NULL ORDER BY rowid`,
    `bubbleId:${id}`,
  );
  const stored = new Map(
    rows.map(({ id, value }): [unknown, JsonObject] => [id, { ...recordIn(`${value}`), bubbleId: id }]),
  );
  const inline = objectsOf(chat.conversation);
  const order = inline.length > 0 ? inline : objectsOf(chat.fullConversationHeadersOnly);
  const listed = order.map((header) => {
    const { bubbleId } = header;
    const kept = inline.length > 0 ? header : (objectOf(chat.conversationMap)[`${bubbleId}`] as JsonObject | undefined);
    return stored.get(bubbleId) ?? kept ?? { bubbleId, type: "missing" };
  });
  const contentOf = ({ text, thinking, toolFormerData }: JsonObject): string =>
    JSON.stringify([text, objectOf(thinking).text, objectOf(toolFormerData).toolCallId]);
  for (const { bubbleId } of listed) stored.delete(bubbleId);
  const seen = new Set(stored.size > 0 ? listed.map(contentOf) : []);
  const rest = [...stored.values()]
    .filter((bubble) => !seen.has(contentOf(bubble)) && seen.add(contentOf(bubble)))
    .sort((a, b) => Date.parse(`${a.createdAt}`) - Date.parse(`${b.createdAt}`) || 0);
  if (listed.every(({ type }) => type === "missing")) return rest;
  return [...withInlineCalls(listed, chat), ...rest.map((bubble) => ({ ...bubble, isUnlisted: true }))];
}

/** Today an edit names the file as it was and as it became, each in a row of its own. `patch` is their difference. */
function withPatch(query: Query, bubble: JsonObject): JsonObject {
  // The call once more, encoded, so that a secret in it would be neither found nor scrubbed.
  const { toolCallBinary: _, ...call } = objectOf(bubble.toolFormerData);
  if (!bubble.toolFormerData) return bubble;
  const result = `${call.result}`.includes("afterContentId") ? jsonIn(call.result) : {};
  const [oldText = "", newText] = [result.beforeContentId, result.afterContentId].map((key) =>
    /^composer\.content\.\w+$/.test(`${key}`) ? textAt(query, key as string) : undefined,
  );
  const patch = newText && createPatch("file", oldText, newText, "", "", DIFF);
  return { ...bubble, toolFormerData: { ...call, patch } };
}
