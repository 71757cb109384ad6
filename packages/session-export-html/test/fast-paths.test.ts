import { parseSession } from "@baton/session-format";
import {
  arbitraryEntries,
  assistant,
  bash,
  header,
  jsonl,
  text,
  toolCall,
  toolResult,
  usage,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readPage } from "../src/index.ts";
import { IndexBuilder } from "../src/model/index-builder.ts";
import { quickEntry } from "../src/quick-entry.ts";
import { renderAnsi } from "../src/render/ansi.ts";
import { renderMarkdown } from "../src/render/markdown.ts";
import { patternOf, sieveOf } from "../src/viewer/text-matches.ts";
import { pageOf, sessionOf } from "./support/pages.ts";

function indexOf(session, read) {
  const builder = new IndexBuilder(session);
  return { facts: session.nodes.map((node) => builder.add(read(session, node))), overview: builder.overview() };
}

function pathsIn(value, path = []) {
  const inner = typeof value === "object" && value !== null ? Object.keys(value) : [];
  return inner.flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

const reversed = (value) =>
  JSON.stringify(JSON.parse(value), (_, one) =>
    one?.constructor === Object ? Object.fromEntries(Object.entries(one).reverse()) : one,
  );

const RESPELLINGS = [
  reversed,
  (line) => JSON.stringify(JSON.parse(line), null, 1).replaceAll("\n", ""),
  (line) => line.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
  (line) => `${line}\r`,
];
const DAMAGE = [
  (line, at) => line.slice(0, at),
  (line, at) => `${line.slice(0, at)}\0\0${line.slice(at + 2)}`,
  (line, at) => line.slice(0, at) + line,
  (line) => line + line,
  (line) => `${line}\n${line}`,
  () => "",
];

const files = fc
  .tuple(
    arbitraryEntries(),
    fc.array(fc.tuple(fc.nat(), fc.constantFrom(...RESPELLINGS, ...DAMAGE), fc.nat()), { maxLength: 3 }),
  )
  .map(([entries, changes]) => {
    const lines = entries.map((entry) => JSON.stringify(entry));
    for (const [target, change, at] of changes) {
      const line = JSON.stringify(entries[target % lines.length]);
      lines[target % lines.length] = change(line, at % line.length);
    }
    return `${jsonl([header()])}${lines.join("\n")}\n`;
  });

describe("skipping the schema gives the same index", () => {
  const expectSame = (session) => {
    expect(indexOf(session, quickEntry)).toEqual(indexOf(session, (_, node) => session.entry(node)));
  };

  it("for damaged and respelled files", () => {
    fc.assert(
      fc.property(files, (file) => expectSame(parseSession(file))),
      { numRuns: 200 },
    );
  });

  it("whichever field is missing or of another type", () => {
    const edit = toolCall("c", "edit", { path: "a", oldText: "b", newText: "c" });
    const bodies = [
      user("typed"),
      user([text("typed"), { type: "image", data: "", mimeType: "image/png" }]),
      assistant([{ type: "thinking", thinking: "hm" }, text("said"), edit], { errorMessage: "no" }),
      toolResult("c", "edit", "out", { usage: usage(), details: { exitCode: 1 } }),
      bash("ls", "out"),
    ];
    for (const body of bodies) {
      const whole = { ...body, timestamp: "2026-03-01T10:00:00Z", parentId: null };
      for (const path of pathsIn(whole)) {
        for (const odd of [undefined, null, 7, "7", "", true, [], [null], {}]) {
          const entry = structuredClone(whole);
          path.slice(0, -1).reduce((value, key) => value[key], entry)[path.at(-1)] = odd;
          expectSame(sessionOf([user("first"), entry]));
        }
      }
    }
  });
});

it("a page from a skimmed file is the page from a checked one, or fails as unreadable", async () => {
  const outcomes = new Set();
  const property = fc.asyncProperty(files, async (file) => {
    const plain = await pageOf(parseSession(file));
    // As the store does, a skim that sees damage gives way to a full check.
    const skimmed = parseSession(file, { skim: true });
    if (skimmed.problems.length > 0) return;
    const fast = await pageOf(skimmed).catch((error) => error.code);
    outcomes.add(fast === "unreadable-entry" ? "failed" : "same");
    if (fast !== "unreadable-entry") expect(fast.equals(plain)).toBe(true);
  });
  await fc.assert(property, { numRuns: 150 });
  expect([...outcomes].sort()).toEqual(["failed", "same"]);
});

it("the search's sieve passes every entry whose drawn text matches", () => {
  const pieces = [
    "ab",
    "É",
    "ß",
    "K",
    "語",
    "1",
    " ",
    "\n",
    "\t",
    "*",
    "**",
    "_",
    "`",
    "``",
    "~~",
    "\\",
    '"',
    "[",
    "](https://a.b/(c))",
    "][r]",
    "\x1b[31m",
    "\x7f",
    "\b",
    "` ",
    " `",
    "![",
    ">",
    "\u202e",
    "/",
    "<",
    "\n\n[r]: https://a.b\n\n",
  ];
  const source = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }).map((all) => all.join(""));
  const property = fc.property(source, fc.boolean(), (value, isOutput) => {
    const markup = `${isOutput ? renderAnsi(value) : renderMarkdown(value, { cwd: "" })}`;
    const drawn = markup
      .replace(/<span[^>]* data-aside>.*?<\/span>/g, "")
      .replace(/<\/?(a|code|em|strong|del|span)\b[^>]*>/g, "")
      .replace(/<[^>]*>|&\S+?;/g, "\0");
    for (const query of drawn.split("\0").map((run) => run.trim().toLowerCase())) {
      if (query && patternOf(query).test(drawn)) expect(sieveOf(query)(JSON.stringify(value))).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 3000 });
  expect(sieveOf("needle")(JSON.stringify("only \x1b[31mhay"))).toBe(false);
});

it("a chain of 200,000 entries exports and comes back", async () => {
  const session = sessionOf(Array.from({ length: 200_000 }, () => ({ type: "note" })));
  expect((await readPage(await pageOf(session))).path()).toHaveLength(200_000);
});
