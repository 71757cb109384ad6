const scratch = new Uint16Array(1 << 16);
const scratchBytes = Buffer.from(scratch.buffer);

/**
 * A text's UTF-16 codes in the first `text.length` places of an array that the next call may reuse.
 * A loop over this is several times quicker than `charCodeAt`, once V8 has seen strings of many inner kinds there.
 */
export function charCodes(text: string): Uint16Array {
  const codes = text.length <= scratch.length ? scratch : new Uint16Array(text.length);
  (codes === scratch ? scratchBytes : Buffer.from(codes.buffer)).write(text, "utf16le");
  return codes;
}
