// A filter's file is a head, then the bitmap in pages that each carry a checksum, so a search reads only the page of
// each bit that it asks for. Most sessions are ruled out by the first or the second.
import { closeSync, openSync, readSync } from "node:fs";
import { sep } from "node:path";
import { crc32 } from "node:zlib";
import { filterName, replaceFile, VERSION } from "../cache-file.ts";
import { stampOf, statOf, unlessFailing } from "../files.ts";
import type { StoredSession } from "../stores.ts";
import { hasBit, PAGE_BYTES } from "./filter.ts";

/** The other files that a filter was built from, each with the stamp it had before it was read. */
export type Basis = [path: string, stamp: string][];

/** The bitmap's length and the basis's, which follows as JSON. */
const HEAD_BYTES = 8;
const SLOT_BYTES = PAGE_BYTES + 4;
const LONGEST_BASIS = 16 << 20;

const head = Buffer.alloc(HEAD_BYTES);
const slot = Buffer.alloc(SLOT_BYTES);
const page = slot.subarray(0, PAGE_BYTES);

const pathOf = (cacheDir: string, file: StoredSession): string => cacheDir + sep + filterName(file.locator);

/** Every page's checksum starts from this, so none passes for another version, session, state of it or head. */
const seedOf = (file: StoredSession, length: number, basis: string): number =>
  crc32(`${VERSION} ${length} ${file.stamp} ${file.locator} ${basis}`);

/** Whether the session's filter has all of `bits`. Undefined if there is none, or it is damaged or out of date. */
export function askFilter(cacheDir: string, file: StoredSession, bits: number[]): boolean | undefined {
  return unlessFailing(() => {
    const fd = openSync(pathOf(cacheDir, file), "r");
    try {
      readSync(fd, head, 0, HEAD_BYTES, 0);
      const length = head.readUInt32LE(0);
      const basisBytes = Math.min(head.readUInt32LE(4), LONGEST_BASIS);
      const basis = basisBytes > 0 ? readText(fd, basisBytes) : "";
      if (basis && !isCurrent(JSON.parse(basis))) return undefined;
      const seed = seedOf(file, length, basis);
      for (const bit of bits) {
        const index = Math.floor((bit % (length * 8)) / (PAGE_BYTES * 8));
        const count = readSync(fd, slot, 0, SLOT_BYTES, HEAD_BYTES + basisBytes + index * SLOT_BYTES);
        if (count < SLOT_BYTES || slot.readUInt32LE(PAGE_BYTES) !== checksum(page, seed, index)) return undefined;
        if (!hasBit(page, bit)) return false;
      }
      return true;
    } finally {
      closeSync(fd);
    }
  });
}

export function saveFilter(cacheDir: string, file: StoredSession, others: Basis, filter: Buffer): void {
  const basis = others.length > 0 ? JSON.stringify(others) : "";
  const start = HEAD_BYTES + Buffer.byteLength(basis);
  const pages = filter.length / PAGE_BYTES;
  const content = Buffer.alloc(start + pages * SLOT_BYTES);
  content.writeUInt32LE(filter.length, 0);
  content.writeUInt32LE(content.write(basis, HEAD_BYTES), 4);
  const seed = seedOf(file, filter.length, basis);
  for (let index = 0; index < pages; index++) {
    const bytes = filter.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES);
    content.set(bytes, start + index * SLOT_BYTES);
    content.writeUInt32LE(checksum(bytes, seed, index), start + index * SLOT_BYTES + PAGE_BYTES);
  }
  replaceFile(pathOf(cacheDir, file), content);
}

const checksum = (bytes: Buffer, seed: number, index: number): number => crc32(bytes, (seed + index) >>> 0);

const isCurrent = (basis: Basis): boolean => basis.every(([path, stamp]) => stampOf(statOf(path)) === stamp);

function readText(fd: number, size: number): string {
  const bytes = Buffer.allocUnsafe(size);
  return bytes.toString("utf8", 0, readSync(fd, bytes, 0, size, HEAD_BYTES));
}
