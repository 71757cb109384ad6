import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { contentText } from "@baton/session-format";
import { scratchDir } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { callTool, selectTools } from "../src/tools/toolbox.ts";
import { startAgent } from "./harness.ts";
import { expectValid, isRunning, mockModel } from "./mock-model.ts";

function workspace(files = {}, overrides = {}) {
  const cwd = scratchDir();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const { signal } = new AbortController();
  const context = { cwd, env: process.env, artifactsDir: join(cwd, "artifacts"), signal, onOutput() {}, ...overrides };
  return {
    read: (name, encoding = "utf8") => readFileSync(join(cwd, name), encoding),
    async run(name, args) {
      const result = await callTool(selectTools([]), { id: "1", name, arguments: args }, {}, context);
      return { ...result, text: contentText(result.content) };
    },
  };
}

const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `${from + index}\n`).join("");

describe("read", () => {
  it("pages through a long file without losing or repeating a line", async () => {
    const content = numbers(1, 2500) + `${"長".repeat(300)}\n`.repeat(200);
    const { run } = workspace({ "a.txt": content });
    let whole = "";
    for (let offset = 1; offset; ) {
      const [text, next] = (await run("read", { path: "a.txt", offset })).text.split(/\[More follows.* (\d+)\.\]$/);
      whole += text;
      offset = Number(next);
    }
    expect(whole).toBe(content);
    expect((await run("read", { file_path: "a.txt", offset: 2, limit: 1 })).text).toMatch(/^2\n\[More/);
  });

  it("cuts one endless line, and gives an image as an image", async () => {
    const { run } = workspace({ line: "x".repeat(1e6), "a.dat": Buffer.from("GIF89a\0\0") });
    expect((await run("read", { path: "line" })).text).toMatch(/^x{51200}\n\[Line 1 is cut/);
    expect((await run("read", { path: "a.dat" })).content).toMatchObject([{ type: "image", mimeType: "image/gif" }]);
  });

  it.each([
    [{ path: "missing" }, "no such file"],
    [{ path: "." }, "is not a file"],
    [{ path: "binary" }, "is not UTF-8 text"],
    [{ path: "short", offset: 5 }, "ends before line 5"],
    [{}, "path"],
  ])("tells the model what is wrong with %j", async (args, cause) => {
    const { run } = workspace({ binary: "a\0b", short: "a\n" });
    expect(await run("read", args)).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  });
});

describe("write and edit", () => {
  it("creates missing folders", async () => {
    const { run, read } = workspace();
    await run("write", { path: "a/b/c.txt", content: "日本語" });
    expect(read("a/b/c.txt")).toBe("日本語");
  });

  it("keeps the BOM and CRLF, and takes $ literally", async () => {
    const { run, read } = workspace({ f: "\uFEFFone\r\ntwo\r\nthree\r\n" });
    const edits = [
      { oldText: "three", newText: "$&\n4" },
      { oldText: "one\ntwo", newText: "1\n2" },
    ];
    await run("edit", { path: "f", edits });
    expect(read("f")).toBe("\uFEFF1\r\n2\r\n$&\r\n4\r\n");
  });

  it("understands Claude Code's argument names", async () => {
    const { run, read } = workspace({ f: "old" });
    await run("edit", { file_path: "f", old_string: "old", new_string: "new" });
    expect(read("f")).toBe("new");
  });

  it.each([
    ["abc", ["a", "x"], "Edit 2: oldText is not in the file"],
    ["aaa", ["aa"], "more than once"],
    ["abc", ["ab", "bc"], "overlap"],
    ["caf\xe9 a", ["c"], "not UTF-8"],
  ])("leaves %j alone when the edits are %j", async (content, olds, cause) => {
    const { run, read } = workspace({ f: Buffer.from(content, "latin1") });
    const result = await run("edit", { path: "f", edits: olds.map((oldText) => ({ oldText, newText: "!" })) });
    expect([result.isError, result.text, read("f", "latin1")]).toEqual([true, expect.stringContaining(cause), content]);
  });
});

describe("bash", () => {
  it.each([2001, 200_000])(
    "gives the model the end of %i lines, and keeps them all in a private file",
    async (count) => {
      const { text, details } = await workspace().run("bash", { command: `seq 1 ${count}` });
      const path = details.fullOutputPath;
      expect(text).toBe(
        `${numbers(count - 1999, count)}\n[Only the end of the output is shown. All of it is in ${path}]`,
      );
      expect(readFileSync(path, "utf8")).toBe(numbers(1, count));
      expect([statSync(path).mode & 0o777, statSync(join(path, "..")).mode & 0o777]).toEqual([0o600, 0o700]);
    },
  );

  it("cuts between characters, and says when the rest could not be kept", async () => {
    const { run } = workspace({ wide: "日本語".repeat(50_000) }, { artifactsDir: undefined });
    expect((await run("bash", { command: "cat wide" })).text).toMatch(
      /^[日本語]{17066}\n.*not kept: the session is in memory/,
    );
  });

  it("reports stderr, the exit status and a timeout, and gives a command no input", async () => {
    const { run } = workspace();
    expect(await run("bash", { command: "cat; echo no >&2; exit 2" })).toMatchObject({
      text: "no\n\nExit status 2",
      isError: true,
    });
    expect((await run("bash", { command: "sleep 30", timeout: 0.05 })).text).toBe("Timed out after 0.05 s");
  });

  it("gives a command only the environment that it was given", async () => {
    const { run } = workspace({}, { env: { GIVEN: "yes" } });
    expect((await run("bash", { command: 'echo "$GIVEN [$VITEST]"' })).text.trim()).toBe("yes []");
  });

  it("says when the folder is gone", async () => {
    const cwd = join(scratchDir(), "gone");
    const { text } = await workspace({}, { cwd }).run("bash", { command: "true" });
    expect(text).toContain(`Cannot run the command: the folder ${cwd} is gone`);
  });

  it("does not wait for a background job, nor end it", async () => {
    const { run, read } = workspace({ out: "" });
    const command = "(until [ -e go ]; do sleep 0.05; done; echo late; echo alive > out) & echo started";
    expect((await run("bash", { command })).text).toBe("started");
    await run("write", { path: "go", content: "" });
    await expect.poll(() => read("out")).toBe("alive\n");
  });

  it("ends the whole process group on abort, even what ignores SIGTERM, and answers every call", async () => {
    const bash = (command) => ({ name: "bash", arguments: JSON.stringify({ command }) });
    const stubborn = bash(`sh -c 'trap "" TERM; echo $$; exec sleep 60' & wait`);
    const mock = await mockModel({ toolCalls: [stubborn, bash("touch second")] });
    const agent = await startAgent(mock);
    const running = agent.session.prompt("go");
    const pid = Number((await agent.next("tool-output")).delta);
    await agent.session.abort();
    expect((await running).status).toBe("aborted");
    expect(
      agent
        .entries()
        .slice(-2)
        .map(({ message }) => contentText(message.content)),
    ).toEqual([`${pid}\n\nAborted`, "Operation aborted"]);
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect(existsSync(join(agent.cwd, "second"))).toBe(false);
    await agent.session.prompt("next");
    expect(mock.requests.map(expectValid)).toEqual([0, 2]);
  });

  it("records a ! command that was cancelled", async () => {
    const agent = await startAgent(undefined);
    const running = agent.session.runShell("echo begun; sleep 60", { excludeFromContext: false });
    await agent.next("shell-output");
    await agent.session.abort();
    expect(agent.entries().at(-1).message).toMatchObject({ output: "begun\n", cancelled: true });
    await running;
  });
});
