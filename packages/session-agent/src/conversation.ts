import {
  type ContextMessage,
  contextMessages,
  type Entry,
  isJsonObject,
  type Message,
  type ModelRef,
  messagesOf,
  messageTokens,
  type NewEntry,
  readTodos,
  type Todo,
  todosSetBy,
} from "@baton/session-format";
import type { LoadedContext } from "@baton/session-runtime";
import type { SessionLog } from "@baton/session-store";
import type { Emit } from "./events.ts";

/** The messages in the model's context. They change only through the log, so memory never runs ahead of the disk. */
export class Conversation {
  readonly log: SessionLog;
  readonly #emit: Emit;
  #items: ContextMessage[] = [];
  #omittedEntries = 0;
  #todos: readonly Todo[] = [];
  /** Replies before this index reported the size of a context that has since been compacted. */
  #measuredFrom = 0;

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
    const entry = this.log.append(body);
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

  /**
   * Records the outcome of work that cannot be done again. If another program wrote to the file meanwhile, it still
   * goes where the work began, and that program's entries become a branch.
   */
  async recordOutcome(body: NewEntry): Promise<void> {
    const { leafId } = this.log.session;
    if ((await this.log.catchUp()) && this.log.session.leafId !== leafId) {
      this.log.moveTo(leafId);
      const message = "Another program added to this session meanwhile. Its entries are kept on another branch.";
      this.#emit({ type: "notice", level: "warning", message });
    }
    this.record(body);
  }

  /** Between pieces of work, goes on from whatever another program added to the file. */
  async catchUp(): Promise<void> {
    if (!(await this.log.catchUp())) return;
    this.#rebuild();
    this.#emit({ type: "reloaded" });
    this.#emit({
      type: "notice",
      level: "warning",
      message: "Another program changed this session; it was read again.",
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

  #rebuild(): void {
    this.replace({ messages: [...contextMessages(this.log.session)], omittedEntries: 0 });
  }
}
