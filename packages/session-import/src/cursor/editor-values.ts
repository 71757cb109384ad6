import type { JsonObject } from "@baton/session-format";
import type { Query } from "../files/sqlite.ts";
import { jsonIn, listOf, objectOf, objectsOf, textOf } from "../loose-json.ts";
import type { ChatHead } from "./chat-head.ts";

// The editor's two tables hold the user's login too. Every query here and beside it names the keys of chats.

export function textAt(query: Query, key: string, table = "cursorDiskKV"): string | undefined {
  return textOf(query<{ value: unknown }>(`SELECT value FROM ${table} WHERE key = ?`, key)[0]?.value);
}

/** The keys that start with `prefix` and a colon, as a range that the index answers. */
export const KEYS_UNDER = "key > ?1 || ':' AND key < ?1 || ';'";

/** Subagents, and the runs of one prompt on several models. */
export const childrenOf = (chat: JsonObject): string[] =>
  [...listOf(chat.subagentComposerIds), ...listOf(chat.subComposerIds)].flatMap((id) => textOf(id) ?? []);

export function headOf(id: string, chat: JsonObject, cwd: string | undefined): ChatHead {
  const branches = listOf(chat.trackedGitRepos).flatMap((repository) => listOf(objectOf(repository).branches));
  return {
    cursorChat: id,
    cwd,
    title: chat.name,
    created: chat.createdAt,
    updated: chat.lastUpdatedAt,
    model: objectOf(chat.modelConfig).modelName,
    branches: branches.map((branch) => objectOf(branch).branchName),
    summary: chat.latestConversationSummary,
  };
}

/** The first versions with tools kept each call in the chat's own record. */
export function withInlineCalls(bubbles: JsonObject[], chat: JsonObject): JsonObject[] {
  const maps = objectsOf(chat.capabilities).map(({ data }) => objectOf(data).bubbleDataMap);
  const calls = Object.assign({}, ...maps.map((map) => (typeof map === "string" ? jsonIn(map) : map)));
  return bubbles.map((bubble) => {
    const call = objectOf(calls[`${bubble.bubbleId}`]);
    return call.tool && !objectOf(bubble.toolFormerData).tool ? { ...bubble, toolFormerData: call } : bubble;
  });
}
