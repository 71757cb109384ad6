import { createReadStream, type Stats } from "node:fs";
import { replaceAgentFile } from "./replace-file.ts";

/** More of a file, from an archive. */
export interface Lengthening {
  path: string;
  /** The file as it was before it was compared. */
  compared: Stats;
  /** All of the archived file, so that its hash is checked, and the offset of what is to be added. */
  read(): AsyncIterable<Uint8Array>;
  from: number;
  modified: number;
}

/** Adds to the end of a file in one step, by way of a copy. Throws, and changes nothing, if it was written to meanwhile. */
export function lengthenFile({ path, compared, read, from, modified }: Lengthening): Promise<void> {
  async function* longer(): AsyncGenerator<Uint8Array> {
    yield* createReadStream(path);
    let at = 0;
    for await (const chunk of read()) {
      yield chunk.subarray(Math.max(from - at, 0));
      at += chunk.length;
    }
  }
  return replaceAgentFile(path, longer(), { seen: compared, modified: Math.round(modified) });
}
