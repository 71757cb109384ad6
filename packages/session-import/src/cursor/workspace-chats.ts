import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import type { Row } from "../files/database-layout.ts";
import { workspaceFolders } from "../files/editor-workspace.ts";
import { databaseStamp, type Query, readDatabase } from "../files/sqlite.ts";
import type { Activity } from "../files/stored-sessions.ts";
import { namesIn } from "../files/walk.ts";
import { countOf, jsonIn, listOf, objectsOf } from "../loose-json.ts";
import { headOf, textAt, withInlineCalls } from "./editor-values.ts";

// Each workspace has a database of its own. It lists that workspace's chats, and until 2025 it held them.

const composersIn = (query: Query): JsonObject => jsonIn(textAt(query, "composer.composerData", "ItemTable"));

/** Each by its id. A tab of the first chat panel is given the form of a composer. */
function oldChats(query: Query): Map<string, JsonObject> {
  const { tabs } = jsonIn(textAt(query, "workbench.panel.aichat.view.aichat.chatdata", "ItemTable"));
  const fromTabs = objectsOf(tabs).map(({ tabId, chatTitle, lastSendTime, bubbles }) => ({
    composerId: tabId,
    name: chatTitle,
    createdAt: objectsOf(bubbles).find(({ contextCacheTimestamp }) => contextCacheTimestamp)?.contextCacheTimestamp,
    lastUpdatedAt: lastSendTime,
    conversation: objectsOf(bubbles).map(({ id, type, ...rest }) => ({
      ...rest,
      bubbleId: id,
      type: { user: 1, ai: 2 }[`${type}`] ?? type,
    })),
  }));
  const all = [...objectsOf(composersIn(query).allComposers), ...fromTabs];
  const hasText = ({ conversation }: JsonObject): boolean =>
    objectsOf(conversation).some((one) => one.text || one.rawText);
  return new Map(all.filter(hasText).map((chat) => [`${chat.composerId}`, chat]));
}

export function oldActivity(query: Query): Activity[] {
  return Array.from(oldChats(query), ([id, chat]) => {
    const text = JSON.stringify(chat);
    const updated = countOf(chat.lastUpdatedAt) || countOf(chat.createdAt);
    return { id, parent: null, updated, size: text.length, state: `${crc32(text)}` };
  });
}

export function oldRecords(query: Query, { id, path }: Row): JsonObject[] {
  const chat = oldChats(query).get(id);
  return chat
    ? [headOf(id, chat, folderOfWorkspace(path)), ...withInlineCalls(objectsOf(chat.conversation), chat)]
    : [];
}

/** The chats that each workspace's database lists, since a sync asks once for every chat. */
const listed = new Map<string, { stamp: string | undefined; ids: Set<unknown> }>();

/** For a chat in the main database at `path`: the folder of the workspace that lists it. */
export function folderOfChat(id: string, path: string): string | undefined {
  const root = join(dirname(dirname(path)), "workspaceStorage");
  const lists = (database: string): boolean => listed.get(database)?.ids.has(id) ?? false;
  function listsNow(database: string): boolean {
    const stamp = databaseStamp(database);
    if (!stamp || listed.get(database)?.stamp !== stamp) {
      const { allComposers, selectedComposerIds } = readDatabase(database, composersIn);
      const ids = [...objectsOf(allComposers).map(({ composerId }) => composerId), ...listOf(selectedComposerIds)];
      listed.set(database, { stamp, ids: new Set(ids) });
    }
    return lists(database);
  }
  const databases = namesIn(root).map((name) => join(root, name, "state.vscdb"));
  // Discovery names a database that cannot be read.
  const found = databases.find(lists) ?? databases.find((database) => unlessFailing(() => listsNow(database)));
  return found && folderOfWorkspace(found);
}

function folderOfWorkspace(database: string): string | undefined {
  const { folder, roots } = workspaceFolders(join(dirname(database), "workspace.json"), {});
  return folder ?? roots[0];
}
