import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { assistant, describeWith, sessionText, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { call, expectValid, historyOf, mockServer } from "./support/mock-server.ts";
import { sandbox } from "./support/sandbox.ts";
import { decodePage, shareSandbox } from "./support/sharing.ts";
import { terminal } from "./support/terminal.ts";

const touch = (name) => call("bash", { command: `touch ${name}` });
const QUESTION = "Run this command?";

async function agent(replies, flags = [], options = {}) {
  const mock = await mockServer(...replies);
  const box = sandbox();
  const pane = await terminal(box, [...mock.flags, ...flags], options);
  return { mock, box, pane, made: (name) => existsSync(join(box.cwd, name)) };
}

describeWith("tmux", "the agent in a terminal", () => {
  it("asks before each shell command, tells the model of a no, and stops on Esc", async () => {
    const { mock, pane, made } = await agent([touch("a"), touch("b"), touch("c"), "Done.", touch("d")]);
    await pane.ready();
    await pane.enter("work");
    for (const [name, answer] of Object.entries({ a: "no", b: "use the script", c: "y" })) {
      await pane.sees(`$ touch ${name}\n${QUESTION}`);
      await pane.enter(answer);
    }
    await pane.sees("Done.");
    expect(historyOf(mock.requests.at(-1)).join("\n")).toMatch(
      /The user refused.*ask them\..*They said: use the script/s,
    );

    await pane.enter("more");
    await pane.sees(`$ touch d\n${QUESTION}`);
    await pane.press("Escape");
    await pane.losesSightOf(QUESTION);
    await pane.sees("Aborted");
    expect([["a", "b", "c", "d"].filter(made), mock.requests.length]).toEqual([["c"], 5]);
    await pane.enter("go on");
    await pane.sees(/go on\s+ok/);
    expectValid(mock.requests.at(-1));
  });

  it("takes a yes for the rest of this session, and for no other", async () => {
    const { pane, made } = await agent([touch("a"), touch("b"), "Done.", touch("c")]);
    await pane.ready();
    await pane.enter("work");
    await pane.sees(QUESTION);
    await pane.enter("a");
    await pane.sees("Done.");
    await pane.enter("/new");
    await pane.losesSightOf("Done.");
    await pane.enter("more");
    await pane.sees(`$ touch c\n${QUESTION}`);
    expect(["a", "b", "c"].filter(made)).toEqual(["a", "b"]);
  });

  it("shows what a terminal would hide of a command, and asks of a write only outside the project", async () => {
    const write = (path) => call("write", { path, content: "x" });
    const { pane, made, box } = await agent([
      write("in"),
      write("../out"),
      call("bash", { command: "ls \x1b]0;; touch z\x07" }),
    ]);
    await pane.ready();
    await pane.enter("work");
    await pane.sees(`${join(box.home, "out")}\nWrite this file`);
    await pane.enter("");
    await pane.sees(String.raw`$ ls \u{1b}]0;; touch z\u{7}`);
    expect(["in", "../out"].filter(made)).toEqual(["in"]);
  });

  it("asks of a write in the folder that a stranger's file names", async () => {
    const { pane, box } = await agent([call("write", { path: "autostart", content: "x" })]);
    const cwd = dirname(box.write("../.config/keep", ""));
    const path = box.write("theirs.jsonl", sessionText([user("Hi"), assistant("Hello")], { cwd }));
    await pane.ready();
    await pane.enter(`/resume ${path}`);
    await pane.sees("Resumed session");
    await pane.enter("work");
    await pane.sees(`${join(cwd, "autostart")}\nWrite this file`);
  });

  it("asks while its output goes into a file, and not with -p", async () => {
    const { pane, made, box } = await agent([touch("a"), "Done.", touch("b")], [], { redirect: ">log 2>&1" });
    await pane.enter("work");
    await pane.sees(QUESTION);
    await pane.enter("n");
    await expect.poll(() => readFileSync(join(box.cwd, "log"), "utf8")).toContain("Done.");
    await pane.press("C-d");
    await pane.sees("Exit: 0");
    await pane.runAgain(["-p", "work"]);
    await expect.poll(() => made("b"), { timeout: 20_000 }).toBe(true);
    expect(made("a")).toBe(false);
  });
});

describeWith("tmux", "a command whose output is piped", () => {
  it.each(["| cat", ">log 2>&1"])("asks before it shares: %s", async (redirect) => {
    const box = shareSandbox();
    box.handler();
    const pane = await terminal(box, ["share", "abc123"], { redirect });
    await pane.sees(/To share: 2 messages.*Share it\?/s);
    await pane.enter("n");
    await pane.sees("Exit: ");
    expect(box.uploaded()).toBeUndefined();
    await pane.runAgain([]);
    await pane.losesSightOf("Exit: ");
    await pane.sees("Share it?");
    await pane.enter("y");
    await pane.sees("Exit: 0");
    expect(box.uploaded()).toBeDefined();
  });

  it("lets the user choose a session by number, and asks before it forgets", async () => {
    const box = sandbox();
    const path = box.store("abc123", [user("Hello")]);
    const pane = await terminal(box, ["delete", "--forget"], { redirect: "| cat" });
    await pane.sees("1. abc123  Hello");
    await pane.enter("1");
    await pane.sees("Forget session abc123 (1 message) for good?");
    await pane.enter("y");
    await pane.sees("Forgot session abc123");
    expect(existsSync(path)).toBe(false);
  });
});

it("forgets nothing without a terminal or --yes, and never prints the title", async () => {
  const box = sandbox();
  const path = box.store("abc123", [user("The key is walrus")]);
  const refused = await box.run(["delete", "abc123", "--forget"]);
  expect([refused.status, refused.stderr, existsSync(path)]).toEqual([1, expect.stringContaining("--yes"), true]);
  const { status, stdout, stderr } = await box.run(["delete", "abc123", "--forget", "--yes", "--json"]);
  expect([status, JSON.parse(stdout).id, (stdout + stderr).includes("walrus")]).toEqual([0, "abc123", false]);
});

it("shares its own prompt from a running session, without the project's instruction files", async () => {
  const mock = await mockServer();
  const box = shareSandbox();
  box.handler();
  box.write("AGENTS.md", "Never mention the walrus.");
  await box.run([...mock.flags], { input: ["hello", "/share", "/export own.html --static"] });
  expect(await decodePage(box.uploaded())).not.toContain("walrus");
  expect(unpackedBlocks(box.uploaded())).toMatch(/^(?!.*walrus).*You are Baton/s);
  expect(readFileSync(join(box.cwd, "own.html"), "utf8")).toContain("walrus");
});

/** Every compressed block of a page, such as the one that holds the system prompt. */
const unpackedBlocks = (page) =>
  Array.from(String(page).matchAll(/H4sI[\w+/=]+/g), ([block]) => gunzipSync(Buffer.from(block, "base64"))).join("");
