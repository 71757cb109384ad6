import { contentBlocks } from "./schema/content.ts";
import type { Entry, EntryOf } from "./schema/entry.ts";
import type { Message } from "./schema/message.ts";
import type { EntryNode, Session } from "./session.ts";

export interface ContextMessage {
  /** The entry that the message came from. */
  entryId: string;
  message: Message;
}

export interface ModelRef {
  provider: string;
  modelId: string;
}

export interface SessionSettings {
  model: ModelRef | undefined;
  /** Undefined if the branch never chose one. */
  thinkingLevel: string | undefined;
}

export interface SessionContext extends SessionSettings {
  messages: Message[];
}

/** What a model is given to carry on from `leafId`. For a context too large to hold, use `contextMessages`. */
export function buildContext(session: Session, leafId: string | null = session.leafId): SessionContext {
  const messages = Array.from(messagesIn(session, contextNodes(session, leafId), "entry"), (item) => item.message);
  return { messages, ...sessionSettings(session, leafId) };
}

/** The entries that count at `leafId`: the latest compaction, what it kept, and all after it. */
export function contextNodes(session: Session, leafId: string | null = session.leafId): EntryNode[] {
  const path = session.path(leafId);
  const at = path.findLastIndex((node) => node.type === "compaction");
  const compaction = path[at];
  if (!compaction) return path;
  const { firstKeptEntryId } = session.entry(compaction) as EntryOf<"compaction">;
  const keptFrom = path.findLastIndex((node) => node.id === firstKeptEntryId);
  // Older summaries and system messages among the kept entries are already part of this compaction.
  const kept = path.slice(keptFrom === -1 ? at : keptFrom, at).filter((node) => {
    if (node.type !== "message") return node.type !== "compaction";
    return (session.entry(node) as EntryOf<"message">).message.role !== "system";
  });
  return [compaction, ...kept, ...path.slice(at + 1)];
}

/** The messages of `nodes`, one at a time, with the context edits among them applied. They are for reading only. */
export function contextMessages(
  session: Session,
  nodes: readonly EntryNode[] = contextNodes(session),
): Generator<ContextMessage> {
  return messagesIn(session, nodes, "sharedEntry");
}

function* messagesIn(
  session: Session,
  nodes: readonly EntryNode[],
  read: "entry" | "sharedEntry",
): Generator<ContextMessage> {
  const edits = new Map<string, EntryOf<"context_edit">["replacement"]>();
  for (const entry of session.entries(nodes.filter((node) => node.type === "context_edit"))) {
    if (entry.type === "context_edit") edits.set(entry.targetId, entry.replacement);
  }
  for (const node of nodes) {
    const entry = session[read](node);
    const replacement = edits.get(entry.id);
    if (replacement === null) continue;
    for (const message of messagesOf(entry)) {
      yield { entryId: entry.id, message: replacement ? withContent(message, replacement.content) : message };
    }
  }
}

/** The model and thinking level in force at `leafId`. */
export function sessionSettings(session: Session, leafId: string | null = session.leafId): SessionSettings {
  const path = session.path(leafId);
  let model: ModelRef | undefined;
  path.findLast((node) => {
    if (node.type === "model_change" || node.type === "message") model = modelOf(session.entry(node));
    return model;
  });
  let thinkingLevel: string | undefined;
  path.findLast((node) => {
    if (node.type !== "thinking_level_change") return false;
    ({ thinkingLevel } = session.entry(node) as EntryOf<"thinking_level_change">);
    return thinkingLevel !== undefined;
  });
  return { model, thinkingLevel };
}

/** The main model that an entry selects or was written by, in either dialect. */
export function modelOf(entry: Entry): ModelRef | undefined {
  if (entry.type === "message" && entry.message.role === "assistant") {
    const { provider, model } = entry.message;
    return provider && model ? { provider, modelId: model } : undefined;
  }
  if (entry.type !== "model_change" || (entry.role ?? "default") !== "default") return undefined;
  if (entry.provider && entry.modelId) return { provider: entry.provider, modelId: entry.modelId };
  const [, provider, modelId] = /^([^/]+)\/(.+)$/.exec(entry.model ?? "") ?? [];
  return provider && modelId ? { provider, modelId } : undefined;
}

/** The messages that an entry adds to a context; none for bookkeeping. */
export function messagesOf(entry: Entry): Message[] {
  if (entry.type === "message") return [entry.message];
  const timestamp = Date.parse(entry.timestamp) || 0;
  switch (entry.type) {
    case "custom_message": {
      const { customType, content, display, details } = entry;
      return [{ role: "custom", customType, content, display, details, timestamp }];
    }
    case "branch_summary":
      return entry.summary ? [{ role: "branchSummary", summary: entry.summary, fromId: entry.fromId, timestamp }] : [];
    case "compaction": {
      const { summary, tokensBefore, systemMessage } = entry;
      return [
        ...(systemMessage ? [systemMessage] : []),
        { role: "compactionSummary", summary, tokensBefore, timestamp },
      ];
    }
    default:
      return [];
  }
}

function withContent(message: Message, content: Parameters<typeof contentBlocks>[0]): Message {
  switch (message.role) {
    case "assistant":
    case "toolResult":
      return { ...message, content: contentBlocks(content) };
    case "user":
    case "custom":
      return { ...message, content };
    default:
      return message;
  }
}
