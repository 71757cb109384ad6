import type { Session } from "@baton/session-format";
import { script } from "./generated/script.ts";
import { ChunkPacker, packBlock, planChunks } from "./gzip-chunks.ts";
import { IndexBuilder } from "./model/index-builder.ts";
import { pageHead } from "./page-head.ts";
import { BLOCK_END, blockStart } from "./page-markers.ts";
import type { PageOptions } from "./page-options.ts";
import { quickEntry } from "./quick-entry.ts";

/** Up to here a tight page is worth its time: it may still fit in a gist. */
const SMALL_SESSION_BYTES = 32 << 20;
/** The index comes first in the page but is known last. This much compressed data may wait for it. */
const MAX_WAITING_BYTES = 64 << 20;
const PARALLEL_JOBS = 4;

const NO_SCRIPT = `<noscript><p class="notice">This page draws the session with JavaScript, which is off here.
For a page that needs none, export it again with <code>--static</code>.</p></noscript>`;

/** The default page: the viewer, an index, then the stored lines in chunks that unpack on their own. */
export async function* dataPage(
  session: Session,
  options: PageOptions,
  bytes: number,
): AsyncGenerator<Buffer | string> {
  const level = bytes <= SMALL_SESSION_BYTES ? 6 : 1;
  const chunks = planChunks(session.nodes);
  const builder = new IndexBuilder(session);
  const packer = new ChunkPacker(session, level);
  const jobs: Promise<Buffer>[] = [];
  const facts: Buffer[] = [];
  let waiting = 0;
  for (const nodes of chunks) {
    // The thread pool compresses a chunk while this thread parses it.
    const chunk = waiting < MAX_WAITING_BYTES ? packer.pack(nodes) : undefined;
    // As bytes, because a preview that is a slice of its entry's text would keep all that text in memory.
    facts.push(jsonLine(nodes.map((node) => builder.add(quickEntry(chunk?.session ?? session, node)))));
    if (!chunk) continue;
    jobs.push(chunk.block);
    waiting += (await jobs.at(-PARALLEL_JOBS))?.length ?? 0;
  }
  const overview = { ...builder.overview(options.system), cost: await options.estimateCost?.(builder.charges) };
  const index = packBlock("index", Buffer.concat([jsonLine(overview), ...facts]), level);

  yield `${pageHead(overview.title, options.theme, script.hash)}${NO_SCRIPT}\n<div id="app"></div>\n`;
  yield await index;
  yield await packBlock("header", jsonLine(session.header), level);
  yield `<script>${script.text}</script>\n`;
  const late = chunks.slice(jobs.length);
  for (let job = jobs.shift(); job; job = jobs.shift()) {
    for (const nodes of late.splice(0, PARALLEL_JOBS - jobs.length)) jobs.push(packer.pack(nodes).block);
    yield await job;
  }
  yield `${blockStart("end")}${chunks.length}${BLOCK_END}\n</body>\n</html>\n`;
}

const jsonLine = (value: object): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
