import {
  type Charge,
  changeReader,
  chargesOf,
  type Entry,
  isAgentNote,
  type Message,
  messagesOf,
  namedPaths,
  recordedTime,
  replaySystemMessages,
  type Session,
  type SystemState,
  sessionLabels,
  sessionTitle,
  sumTotals,
  withSubagents,
} from "@baton/session-format";
import { type Fact, factFinder, previewOf } from "./facts.ts";
import type { Overview } from "./transcript.ts";

/** Takes every entry once, in file order, and works out what the page needs before it reads any of them. */
export class IndexBuilder {
  readonly charges: Charge[] = [];
  readonly #session: Session;
  readonly #factOf = factFinder();
  readonly #readChanges = changeReader<undefined>({ withCopied: true, pathsOnly: true });
  readonly #totals = sumTotals([]);
  readonly #systemEntries = new Map<string, { messages: Message[]; replaces: boolean }>();
  /** Parents that some entry names out of turn, which is where branches part, and their positions. */
  readonly #farParents = new Map<string | null, number>();
  #firstPrompt: string | undefined;
  #started = Number.POSITIVE_INFINITY;
  #ended = Number.NEGATIVE_INFINITY;

  constructor(session: Session) {
    this.#session = session;
    const { nodes } = session;
    for (const [at, { parentId }] of nodes.entries()) {
      if (parentId !== (nodes[at - 1]?.id ?? null)) this.#farParents.set(parentId, -1);
    }
    for (const [at, { id }] of nodes.entries()) if (this.#farParents.has(id)) this.#farParents.set(id, at);
  }

  add(entry: Entry): Fact {
    const fact = this.#factOf(entry);
    const parent = this.#farParents.get(entry.parentId);
    if (parent !== undefined) {
      fact.parent = parent;
      fact.text ??= describe(entry);
    }
    if (fact.kind === "prompt") this.#firstPrompt ??= fact.text;
    // In another agent's session the first model is no change, only the importer's note of what the reply says too.
    const first = entry.type === "model_change" && this.#totals.models.length === 0;
    if (first && this.#session.header.origin) fact.kind = "bookkeeping";
    sumTotals([entry], this.#totals);
    const files: string[] = [];
    for (const one of withSubagents([entry])) {
      this.charges.push(...chargesOf(one));
      const finished = this.#readChanges(one, undefined);
      if (finished?.changes.length)
        files.push(...namedPaths(finished).filter((path) => !isAgentNote(path, this.#session.header.cwd)));
    }
    if (files.length > 0) fact.files = [...new Set(files)];

    if (entry.type === "compaction" || fact.kind === "bookkeeping") {
      const messages = messagesOf(entry).filter((message) => message.role === "system");
      if (messages.length > 0) this.#systemEntries.set(entry.id, { messages, replaces: entry.type === "compaction" });
    }
    // A name or label added weeks later does not make the session longer.
    const time = fact.kind === "bookkeeping" || fact.kind === "move" ? Number.NaN : recordedTime(entry.timestamp);
    if (time < this.#started) this.#started = time;
    if (time > this.#ended) this.#ended = time;
    return fact;
  }

  overview(system: SystemState = this.#replaySystem()): Overview {
    const session = this.#session;
    return {
      title: endAtWord(sessionTitle(session) ?? "").trim() || this.#firstPrompt || "Untitled session",
      period: this.#started <= this.#ended ? [this.#started, this.#ended] : undefined,
      totals: this.#totals,
      labels: [...sessionLabels(session)],
      problems: session.problems,
      // A live tool also carries its code and settings, which have no place in a page.
      system: {
        systemPrompt: system.systemPrompt,
        tools: system.tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
      },
    };
  }

  #replaySystem(): SystemState {
    const path = this.#systemEntries.size > 0 ? this.#session.path() : [];
    const entries = path.flatMap((node) => this.#systemEntries.get(node.id) ?? []);
    const start = entries.findLastIndex((entry) => entry.replaces);
    return replaySystemMessages(entries.slice(Math.max(start, 0)).flatMap((entry) => entry.messages));
  }
}

const endAtWord = (title: string): string => title.replace(/ \S{0,15}…$/, "…");

function describe(entry: Entry): string | undefined {
  const message = entry.type === "message" ? entry.message : undefined;
  if (message?.role === "bashExecution") return previewOf(`!${message.command}`);
  return (message?.role === "assistant" && previewOf(message.content)) || undefined;
}
