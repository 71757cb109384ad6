import { type FoundSecret, SecretScanner } from "@baton/session-redact";

/** The scanner itself remembers longer texts. */
const LONGEST_REMEMBERED = 200;
const MOST_REMEMBERED = 200_000;
const VERSIONS = { shortest: 8000, start: 100, most: 100, step: 256, around: 2000 };
const ID_FIELD = /(?:^id|Id|ID|_id|[uU]uid|UUID|timestamp)$/;
const ID_OR_TIME = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z)$/;
/** Images, and what a provider has signed or encrypted. */
const OPAQUE_FIELD = /(?:^data|^base64|^image_url|[sS]ignature|^encrypted_content)$/;
const OPAQUE_TEXT = /^(?:data:image\/[\w+.-]+;base64,)?[\w+/=-]{200,}$/;
const COMMAND_FIELD = /^(?:command|cmd|arguments|input|path|file_path|filePath)$/;
const LONGEST_COMMAND = 2000;
const ABOUT_SECRETS = /secret|token|pass|pwd|key|cred|auth|rand|pwgen|psk|decrypt|op read|bw get/i;

/** A scanner for records as agents store them, which repeat their keys, ids and folders on every line. */
export class RecordScanner extends SecretScanner {
  /** Whether it met a command whose output may be a secret. Only an agent's reader can pair the two. */
  sawTellingCommand = false;
  readonly #clean = new Map<string | undefined, Set<string>>();
  /** The last long text with nothing in it, by its field and its start. */
  readonly #versions = new Map<string, string>();
  #remembered = 0;

  override scan(text: string, field?: string): FoundSecret[] {
    const clean = text.length < LONGEST_REMEMBERED ? this.#cleanIn(field) : undefined;
    if (clean?.has(text)) return [];
    if (field && COMMAND_FIELD.test(field))
      this.sawTellingCommand ||= ABOUT_SECRETS.test(text.slice(0, LONGEST_COMMAND));
    if (!clean) return field && OPAQUE_FIELD.test(field) && OPAQUE_TEXT.test(text) ? [] : this.#scanLong(text, field);
    // One id in a field stands for all the others there.
    const likeness = field && ID_FIELD.test(field) && ID_OR_TIME.test(text) ? "\0id" : text;
    if (clean.has(likeness)) return [];
    const found = super.scan(text, field);
    if (found.length === 0 && this.#remembered++ < MOST_REMEMBERED) clean.add(likeness);
    return found;
  }

  /** An agent stores a whole file again at each edit. Of a clean one, only the changed part and its surroundings are scanned. */
  #scanLong(text: string, field?: string): FoundSecret[] {
    if (text.length < VERSIONS.shortest) return super.scan(text, field);
    const key = `${field} ${text.slice(0, VERSIONS.start)}`;
    const earlier = this.#versions.get(key);
    const part = earlier ? changedPart(earlier, text) : text;
    const inPart = super.scan(part, field);
    const found = inPart.length > 0 && part.length < text.length ? super.scan(text, field) : inPart;
    if (this.#versions.size >= VERSIONS.most) this.#versions.clear();
    if (found.length === 0) this.#versions.set(key, text);
    return found;
  }

  #cleanIn(field: string | undefined): Set<string> {
    const clean = this.#clean.get(field) ?? new Set();
    if (clean.size === 0) this.#clean.set(field, clean);
    return clean;
  }
}

function changedPart(earlier: string, text: string): string {
  const { step, around } = VERSIONS;
  const most = Math.min(earlier.length, text.length) - step;
  let [head, tail] = [0, 0];
  while (head <= most && text.slice(head, head + step) === earlier.slice(head, head + step)) head += step;
  const last = (one: string): string => one.slice(one.length - tail - step, one.length - tail);
  while (head + tail <= most && last(text) === last(earlier)) tail += step;
  return text.slice(Math.max(head - around, 0), text.length - tail + around);
}
