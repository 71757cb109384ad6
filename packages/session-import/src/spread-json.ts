import type { Chunks } from "./reader-input.ts";

const OPEN = 0x7b;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;

/** If the first brace stands alone on its line, the JSON is spread over lines. It is then passed on as one. */
export async function* onOneLineIfSpread(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let state: "before" | "opened" | "spread" | "lines" = "before";
  for await (const chunk of chunks) {
    let at = 0;
    for (; at < chunk.length && (state === "before" || state === "opened"); at++) {
      const byte = chunk[at] as number;
      if (state === "before") state = byte === OPEN ? "opened" : "before";
      else if (byte === LF || byte === CR) state = "spread";
      else if (byte !== SPACE) state = "lines";
    }
    const from = Math.max(at - 1, 0);
    yield state === "spread" ? withoutNewlines(chunk, from) : chunk;
  }
}

function withoutNewlines(chunk: Uint8Array, from: number): Uint8Array {
  const copy = new Uint8Array(chunk);
  for (let at = copy.indexOf(LF, from); at !== -1; at = copy.indexOf(LF, at)) copy[at] = SPACE;
  return copy;
}
