import { imageDimensionsFromData } from "image-dimensions";
import type { ImageBlock, TextBlock } from "../schema/content.ts";

/** The smallest limit among the large providers, in base64 characters. */
export const MAX_IMAGE_LENGTH = 5 * 1024 * 1024;

/** In pixels. Anthropic refuses a longer side, and takes fewer images to a request once one of them is large. */
const MAX_SIDE = 8000;
const LARGE_SIDE = 2000;
const MAX_IMAGES = 100;
const MAX_IMAGES_IF_LARGE = 20;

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
  const type = isBase64 && imageType(firstBytes(data, 16));
  if (!type) return { type: "text", text: `[An attachment (${mimeType || "unknown type"}) cannot be sent.]` };
  const side = longerSide(data);
  if (side <= MAX_SIDE) return { type: "image", data, mimeType: type };
  const text = `[An image with a side of ${side} px cannot be sent. Crop it or scale it down to ${MAX_SIDE} px to see it.]`;
  return { type: "text", text };
}

/** Replaces the oldest images by a note, in place, until a provider takes all that are left in one request. */
export function limitImages(contents: (ImageBlock | TextBlock)[][]): void {
  let count = 0;
  let anyLarge = false;
  for (const content of contents.toReversed()) {
    for (const [at, block] of [...content.entries()].reverse()) {
      if (block.type !== "image") continue;
      anyLarge ||= count < MAX_IMAGES && longerSide(block.data) > LARGE_SIDE;
      if (++count > (anyLarge ? MAX_IMAGES_IF_LARGE : MAX_IMAGES))
        content[at] = { type: "text", text: "[An older image is left out: one request takes only so many.]" };
    }
  }
}

/** 0 if the image does not say. Only a JPEG's size lies past its first bytes, behind metadata of any length. */
function longerSide(base64: string): number {
  for (let length = 128; ; length *= 8) {
    const size = imageDimensionsFromData(firstBytes(base64, length));
    if (size) return Math.max(size.width, size.height);
    if (length >= base64.length) return 0;
  }
}

function firstBytes(base64: string, characters: number): Uint8Array {
  return Uint8Array.from(atob(base64.slice(0, characters)), (one) => one.charCodeAt(0));
}
