import { hostname } from "node:os";
import { crc32 } from "node:zlib";

/** Tells one machine's states from another's, also where two homes share a host name. */
export const writerTag = (machine: string, home: string): string =>
  crc32(`${machine}\n${home}`).toString(16).padStart(8, "0");

export const isStoredFrom = (home: string, { writer }: { writer?: string }): boolean =>
  writer === writerTag(hostname(), home);
