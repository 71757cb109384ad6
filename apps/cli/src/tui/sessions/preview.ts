import type { CatalogRow } from "@baton/session-catalog";
import { contentText, type Message, type Session } from "@baton/session-format";
import { withSession } from "@baton/session-service";
import { describeError } from "../../errors.ts";
import type { Host } from "../../host.ts";
import { oneLine } from "../layout.ts";
import { accent, dim } from "../style.ts";

const MESSAGES = 4;
const LOOKED_AT = 500;
const SETTLE_MS = 60;
/** Reading more than this would be felt between two key presses. Baton's own files need not be converted. */
const LARGEST = { own: 128 << 20, other: 16 << 20 };

/** The last words of sessions, read when the selection comes to rest on one. */
export class Previews {
  readonly #host: Host;
  readonly #onChange: () => void;
  readonly #read = new Map<string, string[]>();
  #wanted: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(host: Host, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  /** Empty until it has been read. */
  of(row: CatalogRow): string[] {
    if (this.#wanted !== row.path) {
      this.#wanted = row.path;
      this.stop();
      if (!this.#read.has(row.path)) this.#timer = setTimeout(() => void this.#load(row), SETTLE_MS);
    }
    return this.#read.get(row.path) ?? [];
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  async #load({ key, path, size, source }: CatalogRow): Promise<void> {
    const lines =
      size > LARGEST[source === "baton" ? "own" : "other"]
        ? [dim("Too large to preview")]
        : await withSession({ ...this.#host, notify() {} }, key, ({ session }) => lastWords(session), {
            forResume: true,
          }).catch((error) => [dim(oneLine(describeError(error)))]);
    this.#read.set(path, lines);
    this.#onChange();
  }
}

/** The last prompts, each with the last thing said in answer. */
function lastWords(session: Session): string[] {
  const lines: string[] = [];
  let answered = false;
  for (const entry of session.entries(session.path().slice(-LOOKED_AT).reverse())) {
    if (entry.type !== "message") continue;
    const isReply = entry.message.role === "assistant";
    const text = isReply && answered ? "" : oneLine(wordsOf(entry.message));
    if (!text) continue;
    answered = isReply;
    if (lines.unshift(isReply ? `  ${text}` : `${accent("❯")} ${text}`) === MESSAGES) break;
  }
  return lines;
}

function wordsOf(message: Message): string {
  if (message.role === "bashExecution") return `!${message.command}`;
  return message.role === "user" || message.role === "assistant" ? contentText(message.content) : "";
}
