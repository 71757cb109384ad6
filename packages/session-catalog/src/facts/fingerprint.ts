import { crc32 } from "node:zlib";

/** 52 bits that stand for a text, so that SQL and JSON hold them as one exact number. */
export function fingerprint(text: string): number {
  let other = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) other = Math.imul(other ^ text.charCodeAt(at), 0x01000193);
  return crc32(text) * 2 ** 20 + (other >>> 12);
}
