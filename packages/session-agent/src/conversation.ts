import {
  type ContextMessage,
  contextMessages,
  type Entry,
  isJsonObject,
  type Message,
  type ModelRef,
  messagesOf,
  type NewEntry,
} from "@baton/session-format";
import type { LoadedContext } from "@baton/session-runtime";
import { type SessionLog, SessionStoreError } from "@baton/session-store";
import type { Emit } from "./events.ts";
import { messageTokens } from "./request/tokens.ts";
import { readTodos, type Todo, todosSetBy } from "./todos.ts";

/** The messages in the model's context. They change only through the log, so memory never runs ahead of the disk. */
export class Conversation {
  readonly log: SessionLog;
  readonly #emit: Emit;
  #items: ContextMessage[] = [];
  #omittedEntries = 0;
  #todos: readonly Todo[] = [];
  /** Replies before this index reported the size of a context that has since been compacted. */
  #measuredFrom = 0;
  #stale = false;

  constructor(log: SessionLog, emit: Emit) {
    this.log = log;
    this.#emit = emit;
  }

  get items(): readonly ContextMessage[] {
    return this.#items;
  }

  get messages(): Message[] {
    return this.#items.map((item) => item.message);
  }

  get omittedEntries(): number {
    return this.#omittedEntries;
  }

  get todos(): readonly Todo[] {
    return this.#todos;
  }

  replace({ messages, omittedEntries }: LoadedContext): void {
    this.#items = [...messages];
    this.#omittedEntries = omittedEntries;
    this.#todos = [];
    this.#measuredFrom = 0;
    const { session } = this.log;
    const compaction = session.node(messages[0]?.entryId);
    if (compaction?.type === "compaction") {
      const { details } = session.record(compaction);
      this.#todos = readTodos(isJsonObject(details) && details.todos) ?? [];
      const path = session.path();
      const later = new Set(path.slice(path.lastIndexOf(compaction) + 1).map((node) => node.id));
      this.#measuredFrom = messages.findLastIndex((item) => !later.has(item.entryId)) + 1;
    }
    for (const { message } of messages) this.#todos = todosSetBy(message) ?? this.#todos;
  }

  /** If the log refuses the entry this throws, and nothing has changed. */
  record(body: NewEntry): Entry {
    const entry = this.#append(body);
    if (entry.type === "compaction") {
      this.#rebuild();
    } else {
      for (const message of messagesOf(entry)) {
        this.#items.push({ entryId: entry.id, message });
        this.#todos = todosSetBy(message) ?? this.#todos;
      }
    }
    this.#emit({ type: "entry", entry });
    return entry;
  }

  /** After an append found that another program had written to the file, takes in what it wrote. */
  async catchUp(): Promise<void> {
    if (!this.#stale) return;
    this.#stale = false;
    try {
      await this.log.reload();
    } catch {
      // The file is gone or unreadable. The failed append has said so, and the next one will again.
      return;
    }
    this.#rebuild();
    this.#emit({ type: "reloaded" });
    this.#emit({
      type: "notice",
      level: "info",
      message: "The session was read again, with the other program's entries.",
    });
  }

  /** The size of the next request: an estimate, raised to the model's own last count. `overhead` is prompt and tools. */
  tokens(model: ModelRef | undefined, overhead: number): number {
    let estimated = overhead;
    let uncounted = 0;
    for (const [index, { message }] of this.#items.entries()) {
      estimated += messageTokens(message);
      if (index < this.#measuredFrom || message.role !== "assistant" || !message.usage) continue;
      if (message.provider !== model?.provider || message.model !== model?.modelId) continue;
      const { input, output, cacheRead = 0, cacheWrite = 0 } = message.usage;
      if (input + cacheRead > 0) uncounted = Math.max(0, input + output + cacheRead + cacheWrite - estimated);
    }
    return estimated + uncounted;
  }

  #append(body: NewEntry): Entry {
    try {
      return this.log.append(body);
    } catch (error) {
      this.#stale = error instanceof SessionStoreError && error.code === "changed";
      throw error;
    }
  }

  #rebuild(): void {
    this.replace({ messages: [...contextMessages(this.log.session)], omittedEntries: 0 });
  }
}
