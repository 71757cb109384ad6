import { expect, it } from "vitest";
import { requestHistory } from "../src/index.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const number = (value, size, order = "BE") => {
  const field = Buffer.alloc(size);
  field[`writeUInt${order}`](value, 0, size);
  return field;
};
const metadata = [bytes("\xff\xe1"), number(60_002, 2), Buffer.alloc(60_000)];
const STARTS = {
  png: (w, h) => [bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), number(w, 4), number(h, 4)],
  gif: (w, h) => [bytes("GIF89a"), number(w, 2, "LE"), number(h, 2, "LE")],
  jpeg: (w, h) => [bytes("\xff\xd8"), ...metadata, bytes("\xff\xc2\0\x11\x08"), number(h, 2), number(w, 2)],
  webp: (w, h) => [bytes("RIFF\0\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0"), number(w - 1, 3, "LE"), number(h - 1, 3, "LE")],
};
const image = (kind, width, height) => {
  const data = Buffer.concat([...STARTS[kind](width, height), Buffer.alloc(20)]).toString("base64");
  return { type: "image", mimeType: `image/${kind}`, data };
};
const sent = (content) => requestHistory([{ role: "user", content }])[0].content;

it.each(Object.keys(STARTS))("keeps a %s with a side over 8,000 px out of a request, and says why", (kind) => {
  expect(sent([image(kind, 8000, 8000), image(kind, 8001, 10), image(kind, 10, 9000)])).toEqual([
    image(kind, 8000, 8000),
    { type: "text", text: expect.stringContaining("8001 px") },
    { type: "text", text: expect.stringContaining("9000 px") },
  ]);
});

it("sends the newest 100 images, or 20 with a large one among them, and leaves the stored message alone", () => {
  const small = Array(110).fill(image("png", 2000, 10));
  const kinds = (content) => sent(content).map((block) => block.type[0]);
  expect(kinds(small).join("")).toBe("t".repeat(10) + "i".repeat(100));
  expect(kinds([...small, image("png", 2001, 10)]).join("")).toBe("t".repeat(91) + "i".repeat(20));
  expect(kinds([image("png", 2001, 10), ...small.slice(0, 30)]).join("")).toBe(`t${"i".repeat(30)}`);
  expect(small.every((block) => block.type === "image")).toBe(true);
});
