import { gzipSync } from "node:zlib";
import { parseSession } from "@baton/session-format";
import {
  assistant,
  bash,
  chain,
  header,
  jsonl,
  message,
  sessionText,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fold } from "../src/search/filter.ts";
import { Needle } from "../src/search/needle.ts";
import { searchableTexts } from "../src/search/searchable.ts";
import { claudeText, codexText, ids, nativeText, OWN, scratchHome } from "./home.ts";

it("looks at prompts, replies, commands, paths and output on every branch, and at nothing else", async () => {
  const { catalog, write } = scratchHome();
  const bodies = [
    message("system", { content: "boilerplate" }),
    user([
      { type: "text", text: "The Flaky login" },
      { type: "image", data: "pixels" },
    ]),
    assistant([
      { type: "thinking", thinking: "認証の設定" },
      toolCall("call9", "edit", { edits: [{ path: "C:\\src\\a.ts" }] }),
    ]),
    toolResult("call9", "edit", 'x => y?.["z"]'),
    { ...bash("git bisect", "ÉCHEC"), parentId: "e1" },
  ];
  write(`${OWN}/a.jsonl`, sessionText(bodies, { id: "a", title: "Named so" }));
  for (const text of ["flaky LOGIN", "認証", "設定", "c:\\src", "=>", '?.["z"]', "bisect", "échec", "named"]) {
    expect(ids(await catalog().search(text)), text).toEqual(["a"]);
  }
  for (const text of ["boilerplate", "pixels", "call9", "parentId", "flaky.login", "login flaky", "証明"]) {
    expect(await catalog().search(text), text).toEqual([]);
  }
});

it("covers other agents, narrowed by source, project and limit", async () => {
  const { catalog, write } = scratchHome();
  const call = {
    type: "response_item",
    payload: { type: "function_call", name: "shell", arguments: '{"cmd":"say \\"hi\\""}' },
  };
  write(".codex/sessions/rollout-x.jsonl", codexText("x", "go", {}, [call]));
  write(".claude/projects/p/c.jsonl", claudeText("c", 'SAY "hi"', { cwd: "/srv/other" }));
  write(`${OWN}/a.jsonl`, nativeText("a", "nothing"));
  const search = async (options) => ids(await catalog().search('say "hi"', options));
  expect(await search({})).toEqual(["c", "x"]);
  expect(await search({ source: "codex" })).toEqual(["x"]);
  expect(await search({ cwd: "/srv/app" })).toEqual(["x"]);
  expect(await search({ limit: 1 })).toEqual(["c"]);
});

it("gives one line around the first match, also deep in a line of megabytes", async () => {
  const { catalog, write } = scratchHome();
  write(
    `${OWN}/a.jsonl`,
    sessionText([user("go"), assistant(`${"😀".repeat(700_000)}!\nthe Needle\n${"x".repeat(100)} needle`)]),
  );
  const [{ snippet }] = await catalog().search("needle");
  expect(snippet).toBe(`…${"😀".repeat(17)}! the Needle ${"x".repeat(79)}…`);
});

it("folds together every pair of characters that match each other", () => {
  const all = Array.from({ length: 0x10000 }, (_, unit) => (unit >> 11 === 0x1b ? "" : String.fromCharCode(unit)));
  const cased = all.filter((char) => /\p{Changes_When_Casemapped}/u.test(char)).join("");
  const apart = [...cased].flatMap((char) =>
    cased.match(new RegExp(char, "giu")).filter((twin) => fold(twin.charCodeAt(0)) !== fold(char.charCodeAt(0))),
  );
  expect(cased.length).toBeGreaterThan(2000);
  expect(apart).toEqual([]);
  expect(all.slice(128).filter((char) => /[ -~]/iu.test(char))).toEqual(["ſ", "\u212a"]);
});

it("finds what parsing every entry finds, on respelled and damaged files too", async () => {
  const { catalog, write } = scratchHome();
  const unit = fc.constantFrom(...'abAkKsSuU0 /\\"\n\t\0\x1b\u212aſßẞéÉσςΣİ設定\u2028\ufffd😀𐐀𐐨', "\ud800");
  const piece = fc.oneof({ arbitrary: unit, weight: 5 }, fc.constantFrom("kiosks", "ſeaSIDE", "\u212aestrel"));
  const words = fc.string({ unit: piece, minLength: 1, maxLength: 20, size: "max" });
  const hex = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const spellings = [
    (text) => text,
    (text) => text.replace(/[^\n -~]/g, hex).replaceAll("/", "\\/"),
    (text) => text.replace(/[AKSU]/g, hex).replace(/\\u(00[45]\w)/g, (_, digits) => `\\u${digits.toUpperCase()}`),
    (text) => `\ufeff${text.replaceAll("\n", "\r\n").replaceAll('{"type":', '{ "type" : ')}`,
    (text) => text.replaceAll("\n", "\r"),
  ];
  const wound = fc.tuple(
    fc.nat(),
    fc.nat(60),
    fc.constantFrom([], [0, 0], [0x5c], [0xe8, 0xa8], [0xe0, 0x81, 0xa1], [0x0a]),
  );
  const slice = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.integer({ min: 1, max: 12 }),
    fc.constantFrom("toString", "toUpperCase", "toLowerCase"),
  );
  let hits = 0;

  const property = async (texts, spelling, wounds, slices, gzipped) => {
    const bodies = texts.map(
      (text, at) => [user(text), assistant([toolCall("c", "t", { a: [text] })]), bash("c", text)][at % 3],
    );
    const first = Buffer.from(jsonl([header({ title: "-" })]));
    let rest = Buffer.from(spelling(jsonl(chain(bodies))));
    for (const [place, lost, inserted] of wounds) {
      const at = place % rest.length;
      rest = Buffer.concat([rest.subarray(0, at), Buffer.from(inserted), rest.subarray(at + lost)]);
    }
    const bytes = Buffer.concat([first, rest]);
    const path = write(`${OWN}/a.jsonl`, gzipped ? gzipSync(bytes) : bytes);
    const session = parseSession(bytes);
    for (const [which, start, length, recase] of slices) {
      const text = texts[which % texts.length].slice(start, start + length)[recase]() || "ab";
      const needle = new Needle(text.normalize());
      const plain = [...session.entries()]
        .flatMap((entry) => [...searchableTexts(entry)])
        .flatMap((one) => needle.snippetOf(one.normalize().toWellFormed()) ?? [])
        .slice(0, 1);
      hits += plain.length;
      expect((await catalog().search(text)).map((hit) => [hit.path, hit.snippet])).toEqual(
        plain.map((snippet) => [path, snippet]),
      );
    }
  };
  const some = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });
  await fc.assert(
    fc.asyncProperty(
      some(words, 1, 6),
      fc.constantFrom(...spellings),
      some(wound, 0, 2),
      some(slice, 4, 4),
      fc.boolean(),
      property,
    ),
    { numRuns: 60 },
  );
  expect(hits).toBeGreaterThan(70);
});
