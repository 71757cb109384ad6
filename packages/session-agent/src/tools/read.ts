import { createReadStream } from "node:fs";
import { open, readFile, stat } from "node:fs/promises";
import { imageType, MAX_IMAGE_LENGTH } from "@baton/session-format";
import { MAX_OUTPUT_BYTES, MAX_OUTPUT_LINES } from "./captured-output.ts";
import { PATH_PARAMETER, resolvePath, type Tool, textOutput } from "./tool.ts";

export const readTool: Tool<{ path: string; offset?: number; limit?: number }> = {
  name: "read",
  description: `Read a text file, at most ${MAX_OUTPUT_LINES} lines or ${MAX_OUTPUT_BYTES / 1024} KB at a time, or a PNG, JPEG, GIF or WebP image.`,
  parameters: {
    type: "object",
    properties: {
      path: PATH_PARAMETER,
      offset: { type: "integer", description: "The first line to read, counted from 1" },
      limit: { type: "integer", description: "How many lines to read" },
    },
    required: ["path"],
  },
  prepare: ({ file_path, ...args }) => ({ path: file_path, ...args }),
  async run({ path, offset = 1, limit }, context) {
    const file = resolvePath(path, context);
    const stats = await stat(file);
    if (!stats.isFile()) throw new Error(`${path} is not a file. Use bash to look at it.`);
    const handle = await open(file);
    const { buffer, bytesRead } = await handle.read().finally(() => handle.close());
    const mimeType = imageType(buffer);
    if (mimeType) {
      if (stats.size > (MAX_IMAGE_LENGTH * 3) / 4)
        throw new Error(`${path} is too large an image. Scale it down first.`);
      return { content: [{ type: "image", mimeType, data: await readFile(file, "base64") }] };
    }
    if (buffer.subarray(0, bytesRead).includes(0))
      throw new Error(`${path} is not UTF-8 text. Use bash to look at it.`);
    const count = Math.min(limit && limit > 0 ? limit : Infinity, MAX_OUTPUT_LINES);
    return textOutput(await readLines(file, Math.max(1, offset), count, context.signal));
  },
};

/** Reads no further than it must, and never holds more than the limit, however long a line is. */
async function readLines(file: string, first: number, count: number, signal: AbortSignal): Promise<string> {
  let text = "";
  let bytes = 0;
  let line = 1;
  for await (const chunk of createReadStream(file, { encoding: "utf8", signal }) as AsyncIterable<string>) {
    for (const piece of chunk.split(/(?<=\n)/)) {
      if (line >= first) {
        bytes += Buffer.byteLength(piece);
        if (bytes > MAX_OUTPUT_BYTES && line === first) {
          const start = Buffer.from(text + piece).toString("utf8", 0, MAX_OUTPUT_BYTES);
          return `${start}\n[Line ${line} is cut. Use bash for the rest of it, or go on with offset ${line + 1}.]`;
        }
        if (bytes > MAX_OUTPUT_BYTES || line >= first + count) {
          return `${text.slice(0, text.lastIndexOf("\n") + 1)}[More follows. Go on with offset ${line}.]`;
        }
        text += piece;
      }
      if (piece.endsWith("\n")) line++;
    }
  }
  if (!text && first > 1) throw new Error(`The file ends before line ${first}.`);
  return text || "(empty file)";
}
