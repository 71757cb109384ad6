import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assistant, corpusDir, describeWith, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import {
  anthropicEnv,
  call,
  expectValid,
  historyOf,
  mockModel,
  PROTOCOLS,
  refusal,
  systemOf,
  toolsOf,
} from "../../../packages/session-agent/test/mock-model.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";

/** A sandbox whose Baton talks to a mock over `protocol`. */
async function withModel(protocol, ...replies) {
  const mock = await mockModel(...replies);
  const box = sandbox();
  const flags = protocol === "openai" ? ["--base-url", `${mock.url}/v1`, "--model", "m"] : [];
  const env = protocol === "anthropic" ? anthropicEnv(mock) : {};
  const run = (args, ...input) => box.run([...flags, ...args], { env, input });
  return { ...box, mock, run, histories: () => mock.requests.map(historyOf) };
}

describe.each(PROTOCOLS)("over the %s protocol", (protocol) => {
  it("sends exactly the right history after a tool loop, --continue, /fork, /resume and /new", async () => {
    const write = call("write", { path: "a.txt", content: "hello" });
    const box = await withModel(protocol, write, call("bash", { command: "cat a.txt" }), "A", "B", "C", "D", "E");
    expect(await box.run([], "one", "/quit", "never sent")).toMatchObject({ status: 0, stdout: "A\n" });
    const [original] = box.sessions();
    const second = await box.run(
      ["--continue"],
      "two",
      "/fork",
      "three",
      `/resume ${original}`,
      "four",
      "/new",
      "five",
    );
    expect(second.status).toBe(0);

    const loop = ["user: one", "call: write", "result: Wrote 5 bytes to a.txt", "call: bash", "result: hello"];
    const shared = [...loop, "assistant: A", "user: two", "assistant: B"];
    expect(box.histories()).toEqual([
      loop.slice(0, 1),
      loop.slice(0, 3),
      loop,
      shared.slice(0, -1),
      [...shared, "user: three"],
      [...shared, "user: four"],
      ["user: five"],
    ]);
    box.mock.requests.forEach(expectValid);
    const path = protocol === "openai" ? "/v1/chat/completions" : "/v1/messages";
    expect(box.mock.requests.every((request) => request.path.startsWith(path))).toBe(true);
    expect(box.sessions()).toHaveLength(3);
  });

  it("words a refused key, and sends the prompt again with the next one", async () => {
    const box = await withModel(protocol, refusal(401, "Bad key"));
    const { status, stdout, stderr } = await box.run(["-p", "one"]);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^\S+ refused the key \(401\): Bad key\nCheck \w+_API_KEY\.\n$/);
    expect(await box.run(["-c", "-p", "two"])).toEqual({ status: 0, stdout: "ok\n", stderr: "" });
    expect(box.histories()[1]).toEqual(["user: one", "user: two"]);
  });

  describeWith("corpus", "v1-long", () => {
    it("resumes into a request in which every tool call has its result", async () => {
      const box = await withModel(protocol);
      const path = join(box.cwd, "long.jsonl");
      copyFileSync(join(corpusDir, "pi/v1-long.jsonl"), path);
      const replies = readRecords(path).flatMap(({ message }) => (message?.role === "assistant" ? message : []));
      const completed = replies.filter(({ stopReason }) => stopReason !== "aborted" && stopReason !== "error");
      const calls = completed.flatMap(({ content }) => content.filter((block) => block.type === "toolCall"));
      expect(completed.length).toBeLessThan(replies.length);

      expect(await box.run(["--resume", path, "-p", "go on"])).toMatchObject({ status: 0, stdout: "ok\n" });
      expect(box.mock.requests.map(expectValid)).toEqual([calls.length]);
      expect(box.histories()[0].at(-1)).toBe("user: go on");
    });
  });
});

it("gives the model AGENTS.md and only the allowed tools", async () => {
  const box = await withModel("openai", call("bash", { command: "touch ran" }));
  box.write("AGENTS.md", "Always use tabs.");
  expect((await box.run(["--tools", "read,todo", "-p", "hi"])).status).toBe(0);
  expect(systemOf(box.mock.requests[0])).toContain("Always use tabs.");
  expect(toolsOf(box.mock.requests[0])).toEqual(["read", "todo"]);
  expect([box.histories()[1].at(-1), existsSync(join(box.cwd, "ran"))]).toEqual(["result: Tool bash not found", false]);
});

it("records /model and /thinking, restores them, and remembers them for new sessions", async () => {
  const box = await withModel("anthropic");
  const chosen = await box.run([], "/model", "/model claude-haiku-4-5", "/thinking high", "hi");
  expect(chosen.stderr).toContain("anthropic/claude-haiku-4-5\n");
  expect(chosen.stderr).not.toContain("Warning");
  expect(box.mock.requests[0].body).toMatchObject({ model: "claude-haiku-4-5", thinking: { type: "enabled" } });
  const settings = "Model: anthropic/claude-haiku-4-5\nThinking level: high\n";
  expect((await box.run([], "/model", "/thinking", "/model claude-sonnet-4-6", "/thinking low")).stdout).toContain(
    settings,
  );
  expect((await box.run(["-c"], "/model", "/thinking")).stdout).toBe(settings);
});

it("says so when the session's model is not available", async () => {
  const box = await withModel("anthropic");
  box.store("abc", [user("hi"), assistant("hello", { provider: "openai", model: "gpt-4o" })]);
  expect((await box.run(["-c"])).stderr).toContain("Could not restore model openai/gpt-4o. Using anthropic/");
});

it("compacts on request, and a resume goes on from the summary", async () => {
  const box = await withModel("openai", "A", "B", "THE SUMMARY");
  expect((await box.run([], "one", "two", "/compact keep the names")).stdout).toMatch(
    /Compacted from about \d+ to \d+/,
  );
  expect(box.histories()[2][0]).toContain("keep the names");
  await box.run(["-c", "-p", "three"]);
  expect(box.histories()[3]).toEqual([
    expect.stringMatching(/THE SUMMARY$/),
    "user: two",
    "assistant: B",
    "user: three",
  ]);
});

it("lists the tree, labels an entry and moves to it", async () => {
  const box = await withModel("openai");
  box.store("abc", [user("one"), assistant("A"), user("two"), assistant("B"), { ...user("other"), parentId: "e2" }]);
  const { stdout } = await box.run(["-c"], "/tree e4 --label the good one", "/tree", "/tree e4", "three");
  const tree = [
    "e1  you: one",
    "e2  agent: A",
    "e3  ├ you: two",
    "e4  │ [the good one] agent: B",
    "e5  └ you: other  (current)",
  ];
  expect(stdout).toBe(["Labelled e4", ...tree, "Moved to e4", "ok\n"].join("\n"));
  expect(box.histories()).toEqual([["user: one", "assistant: A", "user: two", "assistant: B", "user: three"]]);
});

it("runs an extension's tool and command, and sends what it queued with the next prompt", async () => {
  const box = await withModel("openai", call("shout", { word: "hey" }));
  const extension = box.write(
    "extension.ts",
    `export default (api) => {
      api.registerTool({ name: "shout", description: "Shouts", execute: (_id, { word }) => word.toUpperCase() });
      api.registerCommand("note", { handler: (args, { nextTurn }) => nextTurn(args) });
    }`,
  );
  expect((await box.run(["--extension", extension], "/note by the way", "hi")).status).toBe(0);
  expect(box.histories()[1]).toEqual(["user: by the way", "user: hi", "call: shout", "result: HEY"]);
});

it("loads no terminal UI, model catalog, extension loader or other SDK for a local server's reply", async () => {
  const box = await withModel("openai");
  const list = join(box.home, "loaded");
  const hooks = box.write(
    "hooks.mjs",
    `import { appendFileSync } from "node:fs";
    export const load = (url, context, next) => (appendFileSync(${JSON.stringify(list)}, url + "\\n"), next(url, context));`,
  );
  const start = box.write(
    "start.mjs",
    `import { register } from "node:module"; register(${JSON.stringify(`file://${hooks}`)});`,
  );
  const flags = ["--base-url", `${box.mock.url}/v1`, "--model", "m", "-p", "hi"];
  const launcher = [process.execPath, "--import", start];
  expect((await box.start(flags, { launcher, env: anthropicEnv(box.mock) }).finish()).stdout).toBe("ok\n");
  const files = readFileSync(list, "utf8").match(/^file:.*\/dist\/.*/gm);
  const code = files.map((url) => readFileSync(new URL(url), "utf8")).join("");
  const signs = ["api.openai.com", "pi-tui-crash.log", "claude-haiku-4-5", "JITI_", "anthropic-version"];
  expect(signs.filter((sign) => code.includes(sign))).toEqual(["api.openai.com"]);
});
