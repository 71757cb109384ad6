// What users decided about sessions. It is kept apart from the index, in a file for each session.
import { hash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject } from "@baton/session-format";
import { problemUnlessAbsent, type SessionSummary, type SourceProblem } from "@baton/session-import";
import { codeOf, messageOf, type SessionKey, statOf, unlessFailing, writeWholeFile } from "@baton/session-store";
import { SessionCatalogError } from "./errors.ts";

const VERSION = 1;
const TYPES = { name: "string", starred: "boolean", hidden: "boolean" } as const;
const FIELDS = Object.keys(TYPES) as (keyof Marks)[];

export interface Marks {
  /** "" takes a name back. */
  name?: string;
  starred?: boolean;
  hidden?: boolean;
}

/** One session's marks as they are stored. Each has the time when it was set, by which two machines' are merged. */
export interface MarkRecord extends Marks, Pick<SessionKey, "agent" | "id"> {
  version: number;
  times: Partial<Record<keyof Marks, string>>;
}

/** Baton's copy of another agent's session has that session's marks. */
export const markKey = ({ source, id, origin }: Pick<SessionSummary, "source" | "id" | "origin">): SessionKey => ({
  agent: (source === "baton" && origin?.source) || source,
  id,
});

/** Throws what is wrong with it. */
export function asMarkRecord(value: unknown): MarkRecord {
  const record = isJsonObject(value) ? value : {};
  if (Number(record.version) > VERSION) throw new Error("a newer Baton wrote it");
  const hasTypes = FIELDS.every((field) => record[field] === undefined || typeof record[field] === TYPES[field]);
  const hasKey = typeof record.agent === "string" && typeof record.id === "string";
  if (record.version === VERSION && hasKey && hasTypes && isJsonObject(record.times)) return value as MarkRecord;
  throw new Error("it holds no marks");
}

export class MarkStore {
  readonly #folder: string;

  constructor(agentDir: string) {
    this.#folder = join(agentDir, "baton", "marks");
  }

  /** `of` takes a session whose marks cannot be read for hidden, since it may be. */
  read(): { records: MarkRecord[]; problems: SourceProblem[]; of(key: SessionKey): Marks | undefined } {
    const records = new Map<string, MarkRecord>();
    const problems: SourceProblem[] = [];
    try {
      for (const name of statOf(this.#folder) ? readdirSync(this.#folder) : []) {
        const place = join(this.#folder, name);
        try {
          const record = /^[\da-f]{32}\.json$/.test(name) && recordAt(place);
          if (record) records.set(nameOf(record), record);
        } catch (error) {
          problems.push({
            place,
            cause: messageOf(error),
            remedy: "Mend or delete it. Until then its session is hidden.",
          });
        }
      }
    } catch (error) {
      problems.push(...[problemUnlessAbsent(this.#folder, error) ?? []].flat());
    }
    const isUnread = (key: SessionKey): boolean => problems.some(({ place }) => this.#pathOf(key).startsWith(place));
    const of = (key: SessionKey): Marks | undefined =>
      records.get(nameOf(key)) ?? (isUnread(key) ? { hidden: true } : undefined);
    return { records: [...records.values()], problems, of };
  }

  get(key: SessionKey): MarkRecord | undefined {
    const path = this.#pathOf(key);
    try {
      return recordAt(path);
    } catch (cause) {
      throw new SessionCatalogError("damaged-marks", `Cannot read ${path}: ${messageOf(cause)}. Mend or delete it.`, {
        cause,
      });
    }
  }

  async set({ agent, id }: SessionKey, marks: Marks): Promise<void> {
    const stored = this.get({ agent, id });
    if (!stored && !FIELDS.some((field) => marks[field])) return;
    const record = stored ?? { version: VERSION, agent, id, times: {} };
    for (const field of FIELDS.filter((one) => marks[one] !== undefined)) {
      // Another machine's clock may be ahead.
      const time = Math.max(Date.now(), (Date.parse(record.times[field] ?? "") || 0) + 1);
      Object.assign(record, { [field]: marks[field] }).times[field] = new Date(time).toISOString();
    }
    await this.#write(record);
  }

  /** Takes in those of another machine's marks that were set later. */
  async merge(other: MarkRecord): Promise<void> {
    const record = this.get(other) ?? { version: VERSION, agent: other.agent, id: other.id, times: {} };
    const later = FIELDS.filter((field) => (other.times[field] ?? "") > (record.times[field] ?? ""));
    for (const field of later) Object.assign(record, { [field]: other[field] }).times[field] = other.times[field];
    if (later.length > 0) await this.#write(record);
  }

  /** Leaves nothing of a name. With `staysHidden`, a session that was hidden remains so. */
  async forget(key: SessionKey, staysHidden: boolean): Promise<void> {
    const hidden = staysHidden && unlessFailing(() => this.get(key))?.hidden;
    rmSync(this.#pathOf(key), { force: true });
    await this.set(key, { hidden });
  }

  #write(record: MarkRecord): Promise<void> {
    return writeWholeFile(this.#pathOf(record), [`${JSON.stringify(record, null, 2)}\n`]);
  }

  #pathOf(key: SessionKey): string {
    return join(this.#folder, `${hash("sha256", nameOf(key)).slice(0, 32)}.json`);
  }
}

const nameOf = ({ agent, id }: SessionKey): string => `${agent}/${id}`;

function recordAt(path: string): MarkRecord | undefined {
  try {
    return asMarkRecord(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}
