import { arbitraryEntries, chain, header, jsonl, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { buildContext, parseSession, SessionFormatError, serializeSession, sessionLabels } from "../src/index.ts";

const said = (session) =>
  buildContext(session)
    .messages.map((one) => one.summary ?? one.content)
    .join(" ");
const found = (session) => session.problems.map(({ kind, line }) => `${kind}@${line}`).join(" ");
const linesOf = (bodies) => sessionText(bodies).split(/(?<=\n)/);
const [head, a, b, c, d] = linesOf([user("a"), user("b"), user("c"), user("d")]);
const linked = (...links) => sessionText(links.map(([id, parentId], at) => ({ ...user("abcdef"[at]), id, parentId })));

it.each([
  ["a torn last line", head + a + b + c.slice(0, 50), "a b", "torn-line@4"],
  ["a cut line", `${head + a + b.slice(0, 50)}\n${c}${d}`, "a c d", "unreadable-line@3 missing-parent@4"],
  ["an entry fused onto a torn one", head + a + b.slice(0, -20) + c + d, "a c d", "unreadable-line@3 missing-parent@3"],
  ["a lost newline", head + a + b.trim() + c + d, "a b c d", "fused-line@3"],
  ["a header fused to its first entry", head.trim() + a + b, "a b", "fused-line@1"],
  ["a NUL run", head + a + b.trim() + "\0".repeat(4096) + c + d, "a b c d", "unreadable-line@3"],
  ["a banner above the header", `> npm start\n${head}${a}`, "a", "unreadable-line@1"],
  ["a doubled header", head + head + a, "a", "extra-header@2"],
  ["a doubled line", head + a + b + b + c, "a b c", "repeated-id@4"],
  ["an entry without an id", head + a + jsonl([user("b")]), "a b", "missing-id@3"],
  ["a parent written after its child", linked(["1", null], ["3", "2"], ["2", "1"], ["4", "3"]), "a c b d", ""],
  ["an entry that is its own parent", linked(["1", null], ["2", "2"], ["3", "2"]), "a b c", "parent-cycle@3"],
  ["a cycle", linked(["1", null], ["2", "4"], ["3", "2"], ["4", "3"]), "a b c d", "parent-cycle@3"],
  ["a cycle through the root", linked(["1", "2"], ["2", "1"]), "a b", "parent-cycle@2"],
  ["one id on every line", linked(["x", null], ["x", "x"], ["x", "x"]), "a b c", "repeated-id@3 repeated-id@4"],
  ["ids named like object properties", linked(["__proto__", null], ["constructor", "__proto__"]), "a b", ""],
])("keeps the history through %s", (_, text, context, problems) => {
  const session = parseSession(text);
  expect([said(session), found(session)]).toEqual([context, problems]);
});

it("keeps a compaction's tail when its first kept line is lost", () => {
  const lines = linesOf([
    user("a"),
    user("b"),
    user("c"),
    { type: "compaction", summary: "gist", firstKeptEntryId: "e2" },
  ]);
  expect(said(parseSession(lines.toSpliced(2, 1).join("")))).toBe("gist c");
});

it("points a reference at the holder of a repeated id that it meant", () => {
  const session = parseSession(
    sessionText([user("a"), { type: "label", targetId: "e1", label: "first" }, { ...user("b"), id: "e1" }]),
  );
  expect([...sessionLabels(session)]).toEqual([[session.nodes[0].id, "first"]]);
});

it("does not take an object inside a torn entry for an entry", () => {
  const line = linesOf([user("a"), user([{ type: "text", text: "b" }])])[2];
  expect(parseSession(head + a + line.slice(0, line.indexOf("}") + 1)).nodes).toHaveLength(1);
});

it("mends a long chain with every other line lost, and a long cycle", () => {
  const entries = chain(Array.from({ length: 60_000 }, () => ({ type: "custom" })));
  expect(parseSession(jsonl([header(), ...entries.filter((_, at) => at % 2)])).path()).toHaveLength(30_000);
  expect(
    parseSession(jsonl([header(), { ...entries[0], parentId: "e60000" }, ...entries.slice(1)])).path(),
  ).toHaveLength(60_000);
});

const harms = {
  cut: (line, at) => Buffer.concat([line.subarray(0, at % (line.length - 1)), Buffer.from("\n")]),
  tear: (line, at) => line.subarray(0, at % (line.length - 1)),
  zero: (line, at) =>
    Buffer.from(line).fill(0, at % (line.length - 1), Math.min(line.length, (at % line.length) + 1 + (at % 90))),
  double: (line) => Buffer.concat([line, line]),
  fuse: (line) => line.subarray(0, -1),
  drop: () => Buffer.alloc(0),
};

const damagedFiles = fc
  .tuple(
    arbitraryEntries(),
    fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Object.keys(harms)), fc.nat()), { minLength: 1, maxLength: 5 }),
  )
  .map(([entries, blows]) => {
    const records = [header(), ...entries];
    const harmed = new Map(blows.map(([line, harm, at]) => [line % records.length, (bytes) => harms[harm](bytes, at)]));
    const lines = records.map((record, at) => (harmed.get(at) ?? ((bytes) => bytes))(Buffer.from(jsonl([record]))));
    return { bytes: Buffer.concat(lines), intact: entries.filter((_, at) => !harmed.has(at + 1)) };
  });

function readDamaged(bytes, skim = false) {
  try {
    return parseSession(bytes, { skim, fallbackHeader: header() });
  } catch (error) {
    if (error instanceof SessionFormatError && ["empty", "not-a-session"].includes(error.code)) return undefined;
    throw error;
  }
}

it("returns every entry whose line is intact, as a tree that writes out clean", () => {
  fc.assert(
    fc.property(damagedFiles, ({ bytes, intact }) => {
      const session = readDamaged(bytes);
      if (!session) return void expect(intact.filter(({ type }) => type !== "from_the_future")).toEqual([]);
      for (const { parentId: _, firstKeptEntryId: __, ...entry } of intact) {
        const { targetId: ___, ...unlinked } = entry;
        expect(session.entry(session.node(entry.id))).toMatchObject(unlinked);
      }
      const clean = parseSession(Buffer.concat([...serializeSession(session)]));
      expect(clean.problems).toEqual([]);
      expect(buildContext(clean)).toEqual(buildContext(session));
    }),
    { numRuns: 600 },
  );
});

it("reads a file that is sound up to some line as the linker alone would", () => {
  const outcome = (session, linesAbove) => ({
    nodes: session?.nodes,
    lines: session?.nodes.map((node) => Buffer.from(session.line(node)).toString()),
    problems: session?.problems.map(({ kind, line, entryId }) => [kind, Math.max(1, line - linesAbove), entryId]),
  });
  const soundFiles = arbitraryEntries().map((entries) => ({ bytes: Buffer.from(jsonl([header(), ...entries])) }));
  fc.assert(
    fc.property(fc.oneof(soundFiles, damagedFiles), fc.boolean(), ({ bytes }, skim) => {
      // A blank first line sends every entry to the linker.
      const linked = readDamaged(Buffer.concat([Buffer.from("\n"), bytes]), skim);
      expect(outcome(readDamaged(bytes, skim), 0)).toEqual(outcome(linked, 1));
    }),
    { numRuns: 400 },
  );
});

it("skims a damaged file to the plain result, or shows that it cannot be trusted", () => {
  fc.assert(
    fc.property(damagedFiles, ({ bytes }) => {
      const [plain, skimmed] = [readDamaged(bytes), readDamaged(bytes, true)];
      if (!skimmed || skimmed.problems.length > 0) return;
      let entries: unknown[];
      try {
        entries = [...skimmed.entries()];
      } catch (error) {
        return void expect(error.code).toBe("unreadable-entry");
      }
      expect([entries, []]).toEqual([[...plain.entries()], plain.problems]);
    }),
    { numRuns: 400 },
  );
});

it.each([
  ["a header of its own", [{ type: "begin", id: "x" }, ...chain([user("hi")])]],
  ["bare chat messages", [{ role: "user", content: "hi" }]],
])("takes a transcript with %s for an unknown agent's, not for a damaged one", (_, records) => {
  const refusal = { code: "not-a-session", message: expect.stringContaining("an agent that Baton does not know") };
  expect(() => parseSession(jsonl(records), { fallbackHeader: header() })).toThrow(expect.objectContaining(refusal));
});
