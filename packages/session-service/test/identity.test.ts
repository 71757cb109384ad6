import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSession } from "@baton/session-format";
import { assistant, chain, header, jsonl, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { listSessions } from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const LATER = "2099-01-01T00:00:00Z";

it("copies nothing on opening, and reads what the original gains afterwards", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["first", "done"]);
  await box.resume("abc");
  appendFileSync(path, claudeTurns("abc", box.cwd, ["second"], 2));
  expect(await box.text("abc")).toContain("second");
  expect([box.stored(), box.notices]).toEqual([[], []]);
});

it("keeps one copy and one row of a growing transcript, and the name that it was given", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["first", "done"]);
  await box.import(path);
  const log = await box.store.open(box.stored()[0]);
  log.append({ type: "session_info", name: "Mine" });
  log.close();
  for (const at of [2, 4]) {
    appendFileSync(path, claudeTurns("abc", box.cwd, [`prompt ${at}`, "done"], at));
    const before = readFileSync(box.stored()[0]);
    expect(await box.text("abc")).toContain(`prompt ${at}`);
    expect((await box.resume("abc")).text).toContain(`prompt ${at}`);
    expect(readFileSync(box.stored()[0])).toEqual(before);
    expect(await box.import(path)).toMatchObject({ header: { id: "abc", title: "Mine" }, warnings: [] });
    expect(readFileSync(box.stored()[0], "utf8").split(`prompt ${at}`)).toHaveLength(2);
  }
  expect([box.stored().length, (await listSessions(box.service)).length, box.notices]).toEqual([1, 1, []]);
});

it("keeps one copy of a growing file in Baton's own format", async () => {
  const box = scratchService();
  const bodies = [user("one"), assistant("two"), user("three")];
  for (const count of [1, 2, 3]) await box.import(box.write("s.jsonl", sessionText(bodies.slice(0, count))));
  expect(box.stored().map((path) => parseSession(readFileSync(path)).nodes.length)).toEqual([3]);
});

it("takes the newer of two lines of work, says so, and keeps the other as a branch", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["first", "done"]);
  await box.resume("abc", "in Baton");
  expect([await box.text("abc"), box.notices]).toEqual([expect.stringContaining("in Baton"), []]);
  appendFileSync(path, claudeTurns("abc", box.cwd, ["in Claude"], 2, LATER));
  expect(await box.text("abc")).toMatch(/^(?!.*in Baton).*in Claude/s);
  expect(box.notices).toEqual([{ kind: "diverged", agent: "claude-code", shown: "original", other: box.stored()[0] }]);
  expect(await box.text("abc", "jsonl")).toMatch(/in Claude.*in Baton/s);
  expect((await box.resume(box.stored()[0])).text).toMatch(/^(?!.*in Claude).*in Baton/s);
  const resumed = await box.resume("abc", "again");
  expect(resumed).toMatchObject({
    text: expect.stringMatching(/in Claude.*again/),
    warnings: [expect.stringContaining("both")],
  });
  expect(box.stored().map((file) => readFileSync(file, "utf8"))).toEqual([expect.stringContaining("in Baton")]);
});

it("loses and repeats nothing, in whatever order the two sides grow", async () => {
  const property = async (steps) => {
    const box = scratchService();
    const path = box.claude("abc", ["first", "done"]);
    const said = ["first"];
    let records = 2;
    for (const [at, step] of steps.entries()) {
      const word = `word-${at}-`;
      if (step === "import") await box.import(path);
      else if (step === "baton") await box.resume("abc", word);
      else {
        appendFileSync(
          path,
          claudeTurns("abc", box.cwd, [word, "done"], records, step === "later" ? LATER : undefined),
        );
        records += 2;
      }
      if (step !== "import") said.push(word);
    }
    const whole = await box.text("abc", "jsonl");
    expect(said.map((word) => whole.split(word).length - 1)).toEqual(said.map(() => 1));
    expect([parseSession(whole).problems, box.stored().length <= 1]).toEqual([[], true]);
  };
  const step = fc.constantFrom("import", "baton", "claude", "later");
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 6 }), property), { numRuns: 20 });
});

it("keeps what the copy holds when the original is cut short or deleted", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["first", "done", "second", "done"]);
  await box.import(path);
  box.claude("abc", ["first"]);
  expect(await box.text("abc")).toContain("second");
  rmSync(path);
  expect(await box.text("abc")).toContain("second");
});

it.each(["other", "abc"])("opens the session that a path holds now, here with the id %s", async (id) => {
  const box = scratchService();
  const path = box.write("t.jsonl", claudeTurns("abc", box.cwd, ["the old one"]));
  await box.resume(path, "more");
  writeFileSync(path, claudeTurns(id, box.cwd, ["a new one"]));
  expect((await box.resume(path)).text).toMatch(/^(?!.*old one).*a new one/);
});

it("opens each of the copies that 0.1.0 made of one growing transcript", async () => {
  const box = scratchService();
  const path = box.claude("abc", ["first", "done", "second"]);
  const copies = { abc: ["first"], ba7816bf8f01cfea: ["first", "only here"] };
  for (const [id, prompts] of Object.entries(copies)) {
    const entries = chain(prompts.map((text, at) => ({ ...user(text), timestamp: `2026-03-01T09:00:0${at}.000Z` })));
    const origin = { source: "claude-code", path, size: 10 };
    box.write(`.xcsh/agent/sessions/p/${id}.jsonl`, jsonl([header({ id, cwd: box.cwd, origin }), ...entries]));
  }
  expect(await box.text("abc")).toMatch(/first.*done.*second/s);
  expect(await box.text("ba78")).toContain("only here");
  expect(box.notices).toEqual([]);
});

it("files an import whose folder is gone where Baton was started", async () => {
  const box = scratchService();
  const other = join(box.home, "other");
  mkdirSync(other);
  const imported = async (id, cwd) =>
    (await box.import(box.write(`${id}.jsonl`, sessionText([user("hi")], { id, cwd })))).header.cwd;
  expect([await imported("a", other), await imported("b", "/gone")]).toEqual([other, box.cwd]);
});

it("takes a transcript that Claude Code set aside for no second session", async () => {
  const box = scratchService();
  box.claude("abc", ["current"]);
  box.write(".claude/projects/p/abc.orphaned-1.jsonl", claudeTurns("abc", box.cwd, ["set aside"]));
  expect([await box.text("abc"), (await listSessions(box.service)).length]).toEqual([
    expect.stringContaining("current"),
    1,
  ]);
});
