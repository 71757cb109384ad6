import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parseSession, Session, serializeSession } from "@baton/session-format";
import { arbitraryEntries, assistant, corpusDir, describeWith, header, jsonl, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { readPage, renderPage, SessionPageError } from "../src/index.ts";
import { pageOf, sessionOf } from "./support/pages.ts";

const bytesOf = (session) => Buffer.concat([...serializeSession(session)]);
const small = () => sessionOf([user("hello"), assistant("hi")]);
const ENTRIES = /(?<=data-baton="entries">)[^<]+/;

describe("a page gives its session back", () => {
  it("for any tree of entries", async () => {
    const property = fc.asyncProperty(arbitraryEntries(0), async (entries) => {
      const text = jsonl([header(), ...entries]);
      expect(bytesOf(await readPage(await pageOf(parseSession(text)))).toString()).toBe(text);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it("with the stored spacing, key order and numbers", async () => {
    const line = '{ "id":"a", "big":12345678901234567890, "parentId":null, "type":"odd", "t":"\\u00e9" }';
    const text = `${jsonl([header({ extra: [1] })])}${line}\n`;
    expect(bytesOf(await readPage(await pageOf(parseSession(text)))).toString()).toBe(text);
  });

  it("when its data compresses too badly to wait in memory for the index", async () => {
    const noise = randomBytes(900_000).toString("base64");
    const session = sessionOf(Array.from({ length: 62 }, (_, n) => user(`${n} ${noise}`)));
    expect(bytesOf(await readPage(await pageOf(session))).equals(bytesOf(session))).toBe(true);
  });

  it("after an editor saved it with CRLF and a byte order mark", async () => {
    const saved = `\ufeff${(await pageOf(small())).toString().replaceAll("\n", "\r\n")}`;
    expect(bytesOf(await readPage(Buffer.from(saved)))).toEqual(bytesOf(small()));
  });
});

describe("readPage refuses", () => {
  const edited = async (edit) => Buffer.from(edit((await pageOf(small())).toString()));
  const withEntries = (gzipped) => edited((page) => page.replace(ENTRIES, gzipped.toString("base64")));
  const claiming = (size) => {
    const gzipped = gzipSync(Buffer.alloc(100_000, "\n"));
    gzipped.writeUInt32LE(size, gzipped.length - 4);
    return withEntries(gzipped);
  };

  it.each([
    ["a static page", () => pageOf(small(), { static: true }), "static-page", /--static/],
    ["another site's page", () => Buffer.from("<!doctype html><p>hello"), "not-a-page", /Not a page that Baton/],
    ["an empty file", () => Buffer.alloc(0), "not-a-page", /Not a page/],
    ["UTF-16", async () => Buffer.from(`\ufeff${await pageOf(small())}`, "utf16le"), "not-a-page", /UTF-16/],
    ["a page cut in its script", () => edited((page) => page.slice(0, 50_000)), "damaged-page", /cut short/],
    ["a page cut in its data", () => edited((page) => page.slice(0, -120)), "damaged-page", /cut short/],
    ["garbled data", () => withEntries(Buffer.alloc(64)), "damaged-page", /damaged/],
    [
      "a missing block",
      () => edited((page) => page.replace(/^.*data-baton="entries">.*/m, "")),
      "damaged-page",
      /damaged/,
    ],
    ["data past 2 GB", () => claiming(2 ** 31), "limit", /2 GB/],
    ["data larger than it claims", () => claiming(10), "damaged-page", /damaged/],
  ])("%s", async (_, page, code, message) => {
    const error = await readPage(await page()).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SessionPageError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("renderPage", () => {
  it("refuses more than 256 MB before it reads an entry", () => {
    const line = vi.fn();
    const nodes = ["a", "b", "c"].map((id) => ({ id, parentId: null, type: "message", size: 100 << 20 }));
    expect(() => renderPage(new Session({ header: header(), nodes, line }))).toThrow(/256 MB.*--last/);
    expect(line).not.toHaveBeenCalled();
  });

  it("reads each line once, and fails before any output if one is unreadable", async () => {
    const session = sessionOf([user("a"), assistant("b"), user("c")], { title: "Named" });
    const line = vi.spyOn(session, "line");
    await pageOf(session);
    expect(line).toHaveBeenCalledTimes(3);

    const broken = new Session({ header: session.header, nodes: session.nodes, line: () => Buffer.from("{") });
    const first = renderPage(broken)[Symbol.asyncIterator]().next();
    await expect(first).rejects.toMatchObject({ code: "unreadable-entry" });
  });
});

describeWith("corpus", "a real 2.3 MB session", () => {
  it("fits in 1,000,000 bytes and comes back the same", async () => {
    const session = parseSession(readFileSync(join(corpusDir, "pi/v1-compacted.jsonl")));
    const page = await pageOf(session);
    expect(page.length).toBeLessThan(1_000_000);
    expect(bytesOf(await readPage(page)).equals(bytesOf(session))).toBe(true);
  });
});
