import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { contentText, handoffOf, isCopiedCall, sessionTitle, sumTotals } from "@baton/session-format";
import { assistant, bash, piContext, png, scratchDir, text, toolCall, toolResult, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { AGENTS } from "../src/index.ts";
import { filesUnder, handOff, placesIn, sessionOf, TARGETS } from "./handoff-support.ts";

const WORK = [
  user([text("Fix the parser"), png()]),
  assistant([text("Looking."), toolCall("1", "Bash", { command: "npm test" }), toolCall("2", "screenshot")]),
  toolResult("1", "Bash", "1 failing \ud83d", { isError: true }),
  toolResult("2", "screenshot", "", { content: [text("a blank page"), png()] }),
  assistant([toolCall("3", "Edit", { file_path: "p.js", old_string: "a", new_string: "b" })]),
  toolResult("3", "Edit", "updated"),
  assistant([toolCall("4", "TodoWrite", { todos: [{ content: "ship it", status: "pending" }] })]),
  toolResult("4", "TodoWrite", "ok"),
  assistant("Fixed."),
  bash("git status", "clean"),
  user("/tmp/x is next"),
  assistant("Fixed."),
];
const said = (messages, role) => messages.flatMap((one) => (one.role === role && contentText(one.content)) || []);

describe.each(TARGETS)("a session handed to %s", (agent) => {
  it("is found there and reads back clean, with its origin and none of the usage", async () => {
    const places = placesIn();
    const { id, path, session, messages } = await handOff(sessionOf(WORK, { title: "Parser work" }), agent, { places });
    const entries = [...session.entries()];
    expect((await AGENTS.find(({ name }) => name === agent).discover(places)).sessions).toHaveLength(
      agent === "opencode" ? 0 : 1,
    );
    expect([session.problems, session.header.id, session.header.parentSession]).toEqual([[], id, "5e55105e55105e55"]);
    expect([sessionTitle(session), statSync(path).mode & 0o777]).toEqual(["Parser work", 0o600]);
    expect(said(messages, "user")).toEqual(["Fix the parser", "/tmp/x is next"]);
    expect(said(messages, "assistant")).toEqual(["Looking.", "Fixed.", "Fixed."]);
    expect(messages.find((one) => one.role === "toolResult")).toMatchObject({
      isError: true,
      content: [text("1 failing \ufffd")],
    });
    expect(sumTotals(entries)).toMatchObject({ tokens: { total: 0 }, cost: 0, costUnknown: false });
    expect(
      messages.flatMap((one) => one.content).filter((block) => block.type === "toolCall" && !isCopiedCall(block)),
    ).toEqual([]);
    expect(entries.flatMap((entry) => handoffOf(entry) ?? [])).toEqual([{ agent: "pi", id: "5e55105e55105e55" }]);
  });

  it("does not grow by going there and back, and still knows what a cut left out", async () => {
    const filler = Array.from({ length: 60 }, (_, n) => [user(`go on ${n}`), assistant("answer ".repeat(40))]).flat();
    let { session } = await handOff(sessionOf([...WORK, ...filler, ...WORK.slice(1, 4)]), agent, { maxTokens: 4000 });
    const seen = [];
    for (let trip = 0; trip < 3; trip++) {
      const back = await handOff((await handOff(session, "claude-code")).session, agent);
      session = back.session;
      seen.push(back.messages.map((one) => contentText(one.content).replace(/[\da-f-]{36}|ses_\w+/g, "ID")));
    }
    expect(seen[2]).toEqual(seen[0]);
    expect(seen[2].join().match(/<baton-handoff|a blank page/g)).toEqual(["a blank page", "<baton-handoff"]);
    expect(seen[2].at(-1)).toMatch(/\/p.js".*"pending","content":"ship it"/s);
  });

  it("leaves nothing behind when it is stopped just as the file appears", async () => {
    const places = placesIn();
    const signal = {
      throwIfAborted() {
        if (filesUnder(places.home).some((name) => /\.jsonl?$/.test(name))) throw new Error("stopped");
      },
    };
    await expect(handOff(sessionOf(WORK), agent, { places, signal })).rejects.toThrow("stopped");
    expect(filesUnder(places.home)).toEqual([]);
  });
});

it("goes on in the session's own folder, by its real path", async () => {
  const folder = scratchDir();
  mkdirSync(join(folder, "my app"));
  symlinkSync("my app", join(folder, "link"));
  const { cwd, path } = await handOff(sessionOf(WORK, { cwd: join(folder, "link") }), "claude-code");
  expect([cwd, dirname(path)]).toEqual([join(folder, "my app"), expect.stringMatching(/-my-app$/)]);
});

it("follows each agent's own setting for its folder", async () => {
  const home = scratchDir();
  const env = {
    CLAUDE_CONFIG_DIR: join(home, "c"),
    CODEX_HOME: join(home, "x"),
    PI_CODING_AGENT_SESSION_DIR: join(home, "p"),
  };
  for (const agent of ["claude-code", "codex", "pi", "omp"])
    await handOff(sessionOf(WORK), agent, { places: placesIn(home, env) });
  expect(
    filesUnder(home)
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => name.split("/")[0]),
  ).toEqual(["c", "p", "p", "x"]);
});

it("names the provider that Codex's picker filters by", async () => {
  const places = placesIn();
  mkdirSync(join(places.home, ".codex"));
  writeFileSync(
    join(places.home, ".codex/config.toml"),
    'model_provider = "azure"\nproject_doc_max_bytes = 9223372036854775807\n[profiles.x]\nmodel_provider = "other"\n',
  );
  expect(readFileSync((await handOff(sessionOf(WORK), "codex", { places })).path, "utf8")).toContain(
    '"model_provider":"azure"',
  );
});

it("gives a project a folder of its own in Gemini CLI's store, and leaves the register alone", async () => {
  const places = placesIn();
  const [one, other] = ["a/My App", "b/My App"].map((name) => join(places.home, name));
  for (const folder of [one, other, join(places.home, ".gemini")]) mkdirSync(folder, { recursive: true });
  const register = JSON.stringify({ projects: { "/elsewhere/my-app": "my-app" } });
  writeFileSync(join(places.home, ".gemini/projects.json"), register);
  const folders = [];
  for (const cwd of [one, other, one])
    folders.push((await handOff(sessionOf(WORK, { cwd }), "gemini", { places })).path.split("/").at(-3));
  expect(folders).toEqual(["my-app-1", "my-app-2", "my-app-1"]);
  expect(readFileSync(join(places.home, ".gemini/projects.json"), "utf8")).toBe(register);
});

it("writes what pi itself reads as the same conversation", async () => {
  const { path, messages } = await handOff(sessionOf(WORK), "pi");
  expect(piContext(readFileSync(path, "utf8")).messages.map(({ role }) => role)).toEqual(
    messages.map(({ role }) => role),
  );
});

it("keeps oh-my-pi's title line at 256 bytes", async () => {
  const { path } = await handOff(sessionOf(WORK, { title: "語".repeat(99) }), "omp");
  expect(readFileSync(path).indexOf("\n")).toBe(255);
});
