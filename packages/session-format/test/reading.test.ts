import { arbitraryEntries, assistant, chain, header, jsonl, message, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  buildContext,
  createSession,
  encodeLine,
  parseSession,
  SessionScanner,
  serializeSession,
} from "../src/index.ts";

const written = (session) => Buffer.concat([...serializeSession(session)]).toString();
const whole = (session) => ({ header: session.header, entries: [...session.entries()], problems: session.problems });

it("reads what was written, and writes what was read", () => {
  fc.assert(
    fc.property(arbitraryEntries(0), (entries) => {
      const text = written(createSession(header(), entries));
      expect(text).toBe(jsonl([header(), ...entries]));
      expect(whole(parseSession(text))).toEqual({ header: header(), entries, problems: [] });
      expect(written(parseSession(text))).toBe(text);
    }),
  );
});

const reversedKeys = (value) => {
  if (Array.isArray(value)) return value.map(reversedKeys);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, inner]) => [key, reversedKeys(inner)])
      .reverse(),
  );
};

const respellings = {
  "a byte order mark": (records) => `\ufeff${jsonl(records)}`,
  CRLF: (records) => jsonl(records).replaceAll("\n", "\r\n"),
  "CR alone": (records) => jsonl(records).replaceAll("\n", "\r"),
  "blank lines": (records) => `\n \n${jsonl(records).replaceAll("\n", "\n\t\n")}`,
  "no final newline": (records) => jsonl(records).trimEnd(),
  spacing: (records) => records.map((record) => ` ${JSON.stringify(record, null, 1).replaceAll("\n", "")} \n`).join(""),
  "key order": (records) => jsonl(records.map(reversedKeys)),
  escapes: (records) =>
    jsonl(records).replace(/[^\n -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
};

it.each(Object.entries(respellings))(
  "gives the clean file's result with %s, in any chunks, skimmed or not",
  (_, respell) => {
    fc.assert(
      fc.property(arbitraryEntries(), fc.integer({ min: 1, max: 400 }), fc.boolean(), (entries, chunkSize, skim) => {
        const bytes = Buffer.from(respell([header(), ...entries]));
        const scanner = new SessionScanner({ skim });
        const reused = Buffer.alloc(chunkSize);
        for (let at = 0; at < bytes.length; at += chunkSize)
          scanner.push(reused.subarray(0, bytes.copy(reused, 0, at)));
        const { session } = scanner.finish((offset, size) => bytes.subarray(offset, offset + size));
        expect(whole(session)).toEqual({ header: header(), entries, problems: [] });
      }),
      { numRuns: 40 },
    );
  },
);

it("gives odd fields a harmless value for use, and keeps them for copies", () => {
  const text = sessionText([
    user(null),
    assistant([], { content: "bare", usage: "none", model: 7 }),
    { type: "message", message: 5 },
    user([null, { type: "text" }]),
    { type: "thinking_level_change", thinkingLevel: null },
  ]);
  const session = parseSession(text);
  const { messages, thinkingLevel } = buildContext(session);
  expect(messages).toMatchObject([
    { content: [] },
    { content: [{ type: "text", text: "bare" }], usage: undefined, model: undefined },
    { role: "unreadable", value: 5 },
    { content: [{ type: "unreadable" }, { type: "text", text: "" }] },
  ]);
  expect([thinkingLevel, session.problems, written(session)]).toEqual(["off", [], text]);
});

describe("older versions", () => {
  const timestamp = "2025-01-01T00:00:00.000Z";
  const v1 = jsonl([
    { type: "session", id: "old", timestamp, cwd: "/srv/app", branchedFrom: "/older.jsonl" },
    ...[user("one"), user("two"), message("hookMessage", { customType: "h", content: "three" })].map((body) => ({
      ...body,
      timestamp,
    })),
    { type: "compaction", timestamp, summary: "gist", firstKeptEntryIndex: 2, tokensBefore: 1 },
  ]);
  const contents = (session) => buildContext(session).messages.map((one) => one.summary ?? one.content);

  it("links version 1 in order, under ids that never change", () => {
    const session = parseSession(v1);
    expect(session.nodes.map((node) => node.id)).toMatchInlineSnapshot(`
      [
        "45f6a869",
        "93e479fa",
        "dbc391f7",
        "48b0eca8",
      ]
    `);
    expect(session.header).toMatchObject({ version: 3, parentSession: "/older.jsonl" });
    expect(contents(session)).toEqual(["gist", "two", "three"]);
    expect(whole(parseSession(written(session)))).toEqual(whole(session));
  });

  it("counts a lost line when following a version 1 index", () => {
    const session = parseSession(v1.replace('"one"', '"on'));
    expect(contents(session)).toEqual(["gist", "two", "three"]);
    expect(session.nodes).toEqual(
      parseSession(v1)
        .nodes.slice(1)
        .map((node, at) => (at ? node : { ...node, parentId: null })),
    );
  });

  it("renames version 2's hookMessage role", () => {
    const session = parseSession(
      sessionText([message("hookMessage", { customType: "h", content: "x" })], { version: 2 }),
    );
    expect(written(session)).toBe(sessionText([message("custom", { customType: "h", content: "x" })]));
  });
});

describe("refusals", () => {
  it.each([
    ["", "empty", /empty/],
    ["\ufeff\r\n \n", "empty", /empty/],
    ["name,age\nAda,36\n", "not-a-session", /no session header/],
    [jsonl([{ type: "click", id: "1" }]), "not-a-session", /no session header/],
    [JSON.stringify(header(), null, 2), "not-a-session", /jq -c/],
    [Buffer.from(`\ufeff${sessionText([user("a")])}`, "utf16le"), "not-a-session", /UTF-16/],
    [sessionText([user("a")]).slice(9), "damaged-header", /line 1/],
    [jsonl(chain([user("a")])), "damaged-header", /line 1/],
  ])("names the cause for %j", (input, code, cause) => {
    expect(() => parseSession(input)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(cause) }));
  });

  const nested = (depth) => JSON.parse("[".repeat(depth - 1) + "]".repeat(depth - 1));

  it("takes nesting up to 1,000, and brackets in text at any depth", () => {
    const text = sessionText([{ type: "custom", data: nested(1000) }, user(`\\"${"[".repeat(5000)}`)]);
    expect(written(parseSession(text))).toBe(text);
  });

  it("neither reads nor writes deeper nesting", () => {
    expect(() => parseSession(sessionText([{ type: "custom", data: nested(1001) }]))).toThrow(/line 2.*1,000/);
    expect(() => encodeLine({ data: nested(1001) })).toThrow(/1,000/);
  });

  it("refuses a line as soon as it passes 128 MB", () => {
    const scanner = new SessionScanner();
    const chunk = Buffer.alloc(64 << 20, "a");
    scanner.push(Buffer.from(jsonl([header()])));
    scanner.push(chunk);
    scanner.push(chunk);
    expect(() => scanner.push(Buffer.from("a"))).toThrow(/line 2.*128 MB/);
  });
});
