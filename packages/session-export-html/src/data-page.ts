import { encodeLine, type Session } from "@baton/session-format";
import { script } from "./generated/script.ts";
import { compress, planChunks, readChunk } from "./gzip-chunks.ts";
import { IndexBuilder } from "./model/index-builder.ts";
import { pageHead } from "./page-head.ts";
import { BLOCK_END, type BlockKind, blockStart } from "./page-markers.ts";
import { quickEntry } from "./quick-entry.ts";
import type { PageOptions } from "./render-page.ts";

/** Up to here a tight page is worth its time: it may still fit in a gist. */
const SMALL_SESSION_BYTES = 32 << 20;
/** The index comes first in the page but is known last. This much compressed data may wait for it. */
const MAX_WAITING_BYTES = 48 << 20;
const PARALLEL_JOBS = 4;

const NO_SCRIPT = `<noscript><p class="notice">This page draws the session with JavaScript, which is off here.
For a page that needs none, export it again with <code>--static</code>.</p></noscript>`;

/** The default page: the viewer, an index, then the stored lines in chunks that unpack on their own. */
export async function* dataPage(session: Session, options: PageOptions, bytes: number): AsyncGenerator<string> {
  const level = bytes <= SMALL_SESSION_BYTES ? 6 : 1;
  const chunks = planChunks(session.nodes);
  const builder = new IndexBuilder(session);
  const jobs: Promise<Buffer>[] = [];
  let waiting = 0;
  for (const nodes of chunks) {
    const chunk = readChunk(session, nodes);
    // The thread pool compresses a chunk while this thread parses it.
    if (waiting < MAX_WAITING_BYTES) {
      jobs.push(compress(chunk.jsonl, level));
      waiting += (await jobs.at(-PARALLEL_JOBS))?.length ?? 0;
    }
    for (const node of nodes) builder.add(quickEntry(chunk.session, node));
  }
  const overview = builder.overview(options.system);
  const counts = chunks.map((nodes) => nodes.length);
  const index = compress(Buffer.from(builder.serialize(overview, counts)), level);

  yield `${pageHead(overview.title, options.theme, script.hash)}${NO_SCRIPT}\n<div id="app"></div>\n`;
  yield block("index", await index);
  yield block("header", await compress(Buffer.concat([encodeLine(session.header), Buffer.from("\n")]), level));
  yield `<script>${script.text}</script>\n`;
  const late = chunks.slice(jobs.length);
  for (let job = jobs.shift(); job; job = jobs.shift()) {
    for (const nodes of late.splice(0, PARALLEL_JOBS - jobs.length)) {
      jobs.push(compress(readChunk(session, nodes).jsonl, level));
    }
    yield block("entries", await job);
  }
  yield `${blockStart("end")}${chunks.length}${BLOCK_END}\n</body>\n</html>\n`;
}

function block(kind: BlockKind, gzipped: Buffer): string {
  return `${blockStart(kind)}${gzipped.toString("base64")}${BLOCK_END}\n`;
}
