import type { CatalogRow } from "@baton/session-catalog";
import { contentText, type Message, type Session } from "@baton/session-format";
import { selectPlace, withSession } from "@baton/session-service";
import { describeError } from "../../errors.ts";
import type { Host } from "../../host.ts";
import { oneLine } from "../layout.ts";

const MESSAGES = 16;
const LOOKED_AT = 500;
const SETTLE_MS = 60;
/** Reading more than this would be felt between two key presses. Baton's own files need not be converted. */
const LARGEST = { own: 128 << 20, other: 16 << 20 };

/** One message, on one line that is safe for a terminal. */
export interface Said {
  text: string;
  isPrompt?: boolean;
}

/** The last words of sessions, or those around an entry, read when the selection comes to rest on one. */
export class Previews {
  readonly #host: Host;
  readonly #onChange: () => void;
  readonly #read = new Map<string, Said[]>();
  #wanted: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(host: Host, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  /** Empty until it has been read. */
  of(row: CatalogRow, at?: string): Said[] {
    const name = `${at} ${row.path}`;
    if (this.#wanted !== name) {
      this.stop();
      this.#wanted = name;
      if (!this.#read.has(name)) this.#timer = setTimeout(() => void this.#load(name, row, at), SETTLE_MS);
    }
    return this.#read.get(name) ?? [];
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#wanted = undefined;
  }

  async #load(name: string, { key, size, source }: CatalogRow, at?: string): Promise<void> {
    const lines =
      size > LARGEST[source === "baton" ? "own" : "other"]
        ? [{ text: "Too large to preview" }]
        : await withSession({ ...this.#host, notify() {} }, key, ({ session }) => wordsUpTo(session, at), {
            forResume: true,
          }).catch((error) => [{ text: oneLine(describeError(error)) }]);
    this.#read.set(name, lines);
    this.#onChange();
  }
}

/** The last prompts, or those up to just after an entry, each with the last thing said in answer. */
function wordsUpTo(session: Session, at?: string): Said[] {
  const end = at === undefined ? session.leafId : selectPlace(session, { at, around: 1 }).nodes.at(-1)?.id;
  const lines: Said[] = [];
  let answered = false;
  for (const entry of session.entries(session.path(end).slice(-LOOKED_AT).reverse())) {
    if (entry.type !== "message") continue;
    const isReply = entry.message.role === "assistant";
    const text = isReply && answered ? "" : oneLine(wordsOf(entry.message));
    if (!text) continue;
    answered = isReply;
    if (lines.unshift({ text, isPrompt: !isReply }) === MESSAGES) break;
  }
  return lines;
}

function wordsOf(message: Message): string {
  if (message.role === "bashExecution") return `!${message.command}`;
  return message.role === "user" || message.role === "assistant" ? contentText(message.content) : "";
}
