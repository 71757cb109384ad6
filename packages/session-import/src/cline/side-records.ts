import type { JsonObject } from "@baton/session-format";
import { itemsOnLines } from "../array-items.ts";
import type { Chunks } from "../reader-input.ts";
import { readRecords } from "../records.ts";
import type { Findings } from "../transcript.ts";
import type { FolderOptions } from "./file-names.ts";
import { isRow } from "./screen.ts";

/** The files beside a conversation. It is read without one that is absent or damaged. */
export class SideRecords {
  readonly problems: Findings["problems"] = [];
  readonly #beside: (name: string) => Chunks | undefined;

  constructor({ beside = () => undefined }: FolderOptions) {
    this.#beside = beside;
  }

  async each(name: string, onRecord: (record: JsonObject) => void): Promise<void> {
    const chunks = this.#beside(name);
    if (!chunks) return;
    const room = { bytes: Number.POSITIVE_INFINITY };
    const isDamaged = await readRecords(itemsOnLines(chunks), { room }, { isTopLevel: isRow, onRecord }).then(
      ({ problems }) => problems.length > 0,
      (error) => error.code !== "empty",
    );
    if (isDamaged) this.problems.push({ kind: "damaged-header", line: 1, message: `${name} beside it is damaged` });
  }

  async one(name: string): Promise<JsonObject> {
    let found: JsonObject = {};
    await this.each(name, (record) => {
      found = record;
    });
    return found;
  }
}
