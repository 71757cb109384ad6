import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sumTotals } from "@baton/session-format";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { openSession } from "../src/index.ts";
import { kilo as adapter } from "../src/kilo/adapter.ts";
import { opencode } from "../src/opencode/adapter.ts";
import { FOLDER, kilo, kiloDatabase, LATER_TABLES, MS, SES } from "./formats/kilo.ts";
import { put } from "./stores.ts";
import { load, messagesOf, outline } from "./transcripts.ts";

const said = (text, fields = {}) => ({ type: "text", text, ...fields });
const TALK = [kilo.session(), kilo.prompt("m1", "go"), kilo.reply("m2", [said("ok")])];

it.each(["kilo-dev.db", "opencode-dev.db", "../../../elsewhere.db"])("owns a session in %s", async (name) => {
  const home = scratchDir();
  kiloDatabase(join(home, FOLDER, name), [TALK]);
  const places = { home, env: { KILO_DB: name.startsWith("..") ? name : undefined } };
  const [{ locator }] = (await adapter.discover(places)).sessions;
  for (const address of [locator, { agent: "kilo", locator }]) expect((await openSession(address)).source).toBe("kilo");
  expect(locator.endsWith(`#${SES}`)).toBe(true);
});

it("leaves opencode its own, also in the home of a user called kilo", async () => {
  const home = join(scratchDir(), "kilo");
  const locator = kiloDatabase(join(home, ".local/share/opencode/opencode.db"), [TALK]);
  expect((await openSession(locator)).source).toBe("opencode");
  expect((await opencode.rawFiles(locator, { home })).map(({ name }) => name)).toEqual([`exports/${SES}.json`]);
});

it("counts a subagent's cost once, live and from its raw files", async () => {
  const [home, copy] = [scratchDir(), scratchDir()];
  const task = kilo.tool("c1", "task", { prompt: "look" }, "found", { sessionId: "ses_child" });
  const locator = kiloDatabase(join(home, FOLDER, "kilo.db"), [
    [kilo.session(), kilo.prompt("m1", "go"), kilo.reply("m2", [task, { type: "step-finish", cost: 1 }], { cost: 3 })],
    [
      kilo.session({ id: "ses_child", parentID: SES }),
      kilo.prompt("m3", "look"),
      kilo.reply("m4", [said("found")], { cost: 2 }),
    ],
  ]);
  const paths = [];
  for (const { name, read } of await adapter.rawFiles(locator, { home })) {
    const chunks = [];
    for await (const chunk of read()) chunks.push(chunk);
    paths.push(put(join(copy, name), Buffer.concat(chunks)));
  }
  for (const address of [locator, paths[0]]) {
    const { session, source, close } = await openSession(address);
    expect([source, sumTotals(session.entries()).cost]).toEqual(["kilo", 3]);
    close();
  }
});

it("does not take Kilo 1.0 for opencode 1.0, whose input had the cache reads in it", async () => {
  const reply = kilo.reply("m2", [said("ok")], {
    tokens: { input: 100, output: 9, reasoning: 4, cache: { read: 60 } },
  });
  const session = await load("kilo", [kilo.session({ version: "1.0.16" }), TALK[1], reply]);
  expect(messagesOf(session, "assistant")[0].usage).toMatchObject({ input: 100, output: 9, cacheRead: 60 });
});

it("leaves out a line of progress", async () => {
  const progress = said("Initializing snapshot…", { synthetic: true, metadata: { "kilocode.lifecycle": "transient" } });
  const session = await load("kilo", [...TALK.slice(0, 2), kilo.reply("m2", [progress, said("ok")])]);
  expect(outline(session)).toEqual(["user: go", "assistant: ok"]);
});

it("puts a migrated call before the feedback that came with its result", async () => {
  const call = kilo.tool("c1", "write_to_file", { path: "a.txt", content: "a" }, "saved");
  const session = await load("kilo", [kilo.session(), kilo.message("msg_migrated_1", "user", [said("Shorter"), call])]);
  expect(outline(session)).toEqual(["assistant: [c1]", "c1: saved", "user: Shorter"]);
  expect(messagesOf(session, "assistant")[0].content[0].meaning).toEqual({ kind: "write" });
});

it("reads a message that is in both tables once", async () => {
  const again = { id: "msg_1", type: "user", text: "go", time: { created: MS } };
  const locator = kiloDatabase(join(scratchDir(), "kilo.db"), [[...TALK, again]], LATER_TABLES);
  expect(outline((await openSession(locator)).session)).toEqual(["user: go", "assistant: ok"]);
});

it("resumes only what Kilo's database has, where it began", async () => {
  const home = scratchDir();
  const resume = (name, isMoved = false) =>
    adapter.resume({ id: SES, locator: `${join(home, FOLDER, name)}#${SES}`, isMoved, places: { home } });
  for (const name of ["kilo.db", "kilo-dev.db"]) kiloDatabase(join(home, FOLDER, name), [TALK]);
  expect(resume("kilo.db")).toEqual({ command: ["kilo", "--session", SES] });
  expect(resume("kilo.db", true).obstacle).toMatch(/folder/);
  expect(resume("kilo-dev.db").obstacle).toMatch(/database/);
});

it("restores through Kilo's import, and keeps a file that this would refuse", async () => {
  const { importer } = await adapter.storage();
  const stored = (messages) => put(join(scratchDir(), `${SES}.json`), JSON.stringify({ ...TALK[0], messages }));
  const { path, command } = await importer.prepare(stored(TALK.slice(1)));
  expect(command).toEqual(["kilo", "import", path]);
  expect(importer.messagesIn(readFileSync(path, "utf8"))).toEqual(["m1", "m2"]);
  const refused = stored([{ id: "msg_1", type: "user", text: "go" }]);
  await expect(importer.prepare(refused)).rejects.toThrow(/imports no/);
  expect(existsSync(refused)).toBe(true);
});
