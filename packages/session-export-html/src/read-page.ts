import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { decodeLine, parseSession, type Session, withHeader } from "@baton/session-format";
import { decryptPage } from "./encrypted/decrypt-page.ts";
import { ENCRYPTED_PAGE_MARK } from "./encrypted/envelope.ts";
import { SessionPageError } from "./errors.ts";
import { BLOCK_END, type BlockKind, blockStart, DATA_PAGE_MARK, STATIC_PAGE_MARK } from "./page-markers.ts";

const MAX_UNPACKED_BYTES = 2 * 1024 ** 3;
/** The mark is the second element of the head. Further on, it would be some other page's text. */
const HEAD_BYTES = 2048;
const EMPTY_GZIP_BYTES = 20;

/**
 * The session that `renderPage` put in a page: the same header and the same stored lines.
 * An encrypted page needs its `key`, alone or in its link.
 */
export async function readPage(html: Uint8Array, { key }: { key?: string } = {}): Promise<Session> {
  let page = Buffer.from(html.buffer, html.byteOffset, html.byteLength);
  if (page.subarray(0, HEAD_BYTES).includes(ENCRYPTED_PAGE_MARK))
    page = await decryptPage(page, key, MAX_UNPACKED_BYTES);
  checkIsWholeDataPage(page);
  const header = blocksOf(page, "header");
  const entries = blocksOf(page, "entries");
  if (header.length !== 1 || page.lastIndexOf(`${blockStart("end")}${entries.length}<`) === -1) throw damaged();
  const blocks = header.concat(entries);
  const size = blocks.reduce((sum, block) => sum + unpackedSize(block), 0);
  if (size > MAX_UNPACKED_BYTES) {
    throw new SessionPageError("limit", "The page's data is past the limit of 2 GB for decompressed input");
  }
  const jsonl = Buffer.alloc(size);
  let at = 0;
  for (const block of blocks) at += (await unpack(block)).copy(jsonl, at);
  const session = parseSession(jsonl);
  // Parsing sorts the header's fields; the stored order makes a copy the same byte for byte.
  return withHeader(session, { ...decodeLine(jsonl.subarray(0, jsonl.indexOf("\n"))), ...session.header });
}

function checkIsWholeDataPage(page: Buffer): void {
  const head = page.subarray(0, HEAD_BYTES);
  if (head.includes(STATIC_PAGE_MARK)) {
    const message = "The page was exported with --static and carries no session data; use the session's own file";
    throw new SessionPageError("static-page", message);
  }
  if (head.includes(Buffer.from(DATA_PAGE_MARK, "utf16le"))) {
    throw new SessionPageError("not-a-page", "The page is saved as UTF-16; save it as UTF-8");
  }
  if (!head.includes(DATA_PAGE_MARK)) {
    throw new SessionPageError("not-a-page", "Not a page that Baton exported; use the session's own file");
  }
  if (page.lastIndexOf(blockStart("end")) === -1) {
    throw new SessionPageError("damaged-page", "The page is cut short; download or export it again");
  }
}

function blocksOf(page: Buffer, kind: BlockKind): Buffer[] {
  const opening = blockStart(kind);
  const blocks: Buffer[] = [];
  for (let start = page.indexOf(opening); start !== -1; ) {
    const end = page.indexOf(BLOCK_END, start);
    if (end === -1) throw damaged();
    blocks.push(Buffer.from(page.toString("latin1", start + opening.length, end), "base64"));
    start = page.indexOf(opening, end);
  }
  return blocks;
}

/** Gzip ends with the size of its content, so the limit is checked before anything is unpacked. */
function unpackedSize(block: Buffer): number {
  if (block.length < EMPTY_GZIP_BYTES) throw damaged();
  return block.readUInt32LE(block.length - 4);
}

async function unpack(block: Buffer): Promise<Buffer> {
  try {
    return await promisify(gunzip)(block, { maxOutputLength: unpackedSize(block), chunkSize: 1 << 18 });
  } catch (cause) {
    throw damaged(cause);
  }
}

function damaged(cause?: unknown): SessionPageError {
  return new SessionPageError("damaged-page", "The page's data is damaged; download or export it again", { cause });
}
