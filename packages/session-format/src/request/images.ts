import type { ImageBlock, TextBlock } from "../schema/content.ts";

/** The smallest limit among the large providers, in base64 characters. */
export const MAX_IMAGE_LENGTH = 5 * 1024 * 1024;

const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF....WEBP/s, "image/webp"],
];

/** The type of an image that providers accept, from its first bytes. */
export function imageType(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** Image blocks also hold PDFs, audio and references to missing files. One of those would fail every later request. */
export function sendableImage({ data, mimeType }: ImageBlock): ImageBlock | TextBlock {
  const isBase64 = data.length <= MAX_IMAGE_LENGTH && data.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(data);
  const type = isBase64 && imageType(Uint8Array.from(atob(data.slice(0, 16)), (one) => one.charCodeAt(0)));
  if (type) return { type: "image", data, mimeType: type };
  return { type: "text", text: `[An attachment (${mimeType || "unknown type"}) cannot be sent.]` };
}
