import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assistant, bash, describeWith, repoRoot, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { call, isRunning } from "../../../packages/session-agent/test/mock-model.ts";
import { expectValid, historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";
import { editorWith, eventually, terminal } from "./support/terminal.ts";

const endless = { content: "flowing\n".repeat(4000), options: { latency: 20 } };
/** A tool that runs until the test creates the file `go`. */
const held = call("bash", { command: "echo $$ > pid; echo holding $((1+1)); until [ -e go ]; do sleep 0.05; done" });
const toolPid = (box) => Number(readFileSync(join(box.cwd, "pid"), "utf8"));
const messagesIn = (path) => readRecords(path).flatMap((record) => record.message ?? []);

async function working(replies, options?) {
  const mock = await mockServer(...replies);
  const box = sandbox();
  const pane = await terminal(box, [...mock.flags, "--yes"], options);
  await pane.ready();
  return { mock, box, pane };
}

describeWith("tmux", "the chat", () => {
  it("says how to set up a model, keeps the prompt, and leaves no file", async () => {
    const box = sandbox();
    const pane = await terminal(box);
    await pane.sees("No model is set up");
    await pane.enter("fix the bug");
    await pane.sees(/No model is set up.*No model is set up.*──\nfix the bug/s);
    await pane.press("C-c", "C-c");
    await pane.sees("Press Ctrl+C again to quit");
    await pane.press("C-c");
    expect(await pane.exits()).not.toContain("──");
    expect(box.sessions()).toEqual([]);
  });

  it("renders Markdown, folds tool output, and shows the todo list and the footer", async () => {
    const todos = [{ content: "Count sheep", status: "in_progress" }];
    const replies = [call("todo", { todos }), call("bash", { command: "seq 101 120" }), "It is **twenty**."];
    const { pane, box } = await working(replies, { rows: 60 });
    await pane.enter("count");
    await pane.sees("It is twenty.");
    await pane.sees(/● bash seq 101 120\n.*15 more lines \(Ctrl\+O\)\n {2}│ 116\n/);
    const id = readRecords(box.sessions()[0])[0].id;
    await pane.sees(
      new RegExp(`▸ Count sheep\n.*~/project · count +${id.slice(0, 8)}\nlocal/m +0% of 9M · \\$0.00`, "s"),
    );
    await pane.press("C-o");
    await pane.sees("│ 101");
    await pane.enter("/new");
    await pane.sees("New session started");
    await pane.losesSightOf(/sheep|twenty/);
    await pane.enter(`/resume ${id}`);
    await pane.sees("Resumed session");
    await pane.sees(/twenty.*▸ Count sheep/s);
    await pane.press("C-d");
    expect(await pane.exits()).toContain(`Resume with: baton --resume ${id}`);
  });

  it("takes several lines, recalls prompts, and completes commands and paths", async () => {
    const { pane, mock, box } = await working(["first reply"]);
    box.write("notes-on-retries.md", "");
    await pane.type("one\nread notes-\t");
    await pane.sees("read notes-on-retries.md");
    await pane.press("Enter");
    await pane.sees("first reply");
    expect(historyOf(mock.requests[0])).toEqual(["user: one\nread notes-on-retries.md"]);
    await pane.press("Up");
    await pane.sees(editorWith("one *\nread notes-on-retries.md"));
    await pane.press("C-c");
    await pane.type("/ses");
    await pane.sees("→ session");
    await pane.press("Enter");
    await pane.sees("Folder: ");
    // The rest of a command can arrive in one piece, while the list still shows what went before.
    await pane.type("/");
    await pane.sees("→ new");
    await pane.enter("name");
    await pane.sees("This session has no name");
  });

  it("refuses /fork while streaming, in sight under a long reply, and records the partial reply on Esc", async () => {
    const { pane, box } = await working([endless], { columns: 60, rows: 12 });
    await pane.enter("talk");
    await pane.sees(/^flowing.*\nflowing/);
    await pane.enter("/fork");
    await pane.sees("Warning: Cannot fork while the agent is streaming");
    await pane.enter("and another thing");
    await pane.sees("Steering: and another thing");
    await pane.press("Escape");
    await pane.sees(editorWith("and another thing"));
    await pane.sees("Interrupted");
    // That would have wiped the user's scrollback.
    expect(pane.raw()).not.toContain("\x1b[3J");
    expect(box.sessions()).toHaveLength(1);
    const last = messagesIn(box.sessions()[0]).at(-1);
    expect([last.stopReason, last.content[0].text.slice(0, 7)]).toEqual(["aborted", "flowing"]);
  });

  it("steers after the running tool, and follows up when the agent would stop", async () => {
    const { pane, box, mock } = await working([held, "steered", "followed up"]);
    await pane.enter("work");
    await pane.sees("holding 2");
    await pane.type("later\x1b\r");
    await pane.enter("now");
    await pane.sees("Follow-up: later\nSteering: now");
    box.write("go", "");
    await pane.sees("followed up");
    const history = ["user: work", "call: bash", "result: holding 2", "user: now", "assistant: steered", "user: later"];
    expect(historyOf(mock.requests[2])).toEqual(history);
  });

  it("sends a prompt typed during a shell command once that has ended", async () => {
    const { pane, box, mock } = await working(["heard"]);
    await pane.enter("!echo waiting $((1+1)); until [ -e go ]; do sleep 0.05; done");
    await pane.sees("waiting 2");
    await pane.enter("what happened?");
    await pane.sees("Steering: what happened?");
    box.write("go", "");
    await pane.sees("heard");
    expect(historyOf(mock.requests[0])).toEqual([expect.stringContaining("waiting 2"), "user: what happened?"]);
  });

  it("ends a running tool on /resume, records it in the old session, and carries nothing over", async () => {
    const { pane, box, mock } = await working([held, "fresh reply"]);
    box.store("abc123", [user("earlier prompt"), assistant("earlier reply")]);
    await pane.enter("work");
    await pane.sees("holding 2");
    await pane.enter("queued for the old one");
    await pane.enter("/resume");
    await pane.sees("→ earlier prompt");
    await pane.press("Enter");
    await pane.sees("Resumed session");
    await pane.losesSightOf(/holding|queued|Esc to cancel/);
    expect(isRunning(toolPid(box))).toBe(false);
    expect(messagesIn(box.sessions()[1]).at(-1)).toMatchObject({ role: "toolResult", isError: true });
    await pane.enter("next");
    await pane.sees("fresh reply");
    expect(historyOf(mock.requests[1])).toEqual(["user: earlier prompt", "assistant: earlier reply", "user: next"]);
  });

  it("shows Japanese whole at 60 columns, also after a resize", async () => {
    const sentence = "日本語の長い文章は端末の幅を超えても正しく折り返されます。".repeat(3);
    const replies = [
      call("bash", { command: `echo ${sentence}` }),
      `**${sentence}**\n\n| 名前 | 値 |\n|-|-|\n| 幅 | 六十 |`,
    ];
    const { pane, mock } = await working(replies, { columns: 60 });
    await pane.enter(`質問:${sentence}`);
    await pane.sees("│ 幅   │ 六十 │");
    await pane.losesSightOf("Esc to cancel");
    const shown = await pane.screen();
    // Lines that the terminal itself had to wrap would be joined here.
    expect((await pane.tmux("capture-pane", "-p", "-J")).split("\n").length).toBe(shown.split("\n").length);
    expect(shown.replace(/\s/g, "").split(sentence)).toHaveLength(4);
    expect(historyOf(mock.requests[0])).toEqual([`user: 質問:${sentence}`]);
    await pane.enter("/resume");
    await pane.sees(/→ \(current\) 質問:日本語.*… +now +\d msgs \w{8}\n/);
    await pane.tmux("resize-window", "-x", "21", "-y", "8");
    await pane.sees(/^─{21}$/m);
    await pane.press("C-c", "C-d");
    await pane.exits();
  });

  it("keeps the scrollback, and every line of the chat, through resizing and unfolding", async () => {
    const box = sandbox();
    const prompts = Array.from({ length: 30 }, (_, n) => `prompt ${n}.`);
    box.store("abc", [bash("seq", "n\n".repeat(30)), ...prompts.map((text, n) => user(text + " word".repeat(n)))]);
    const pane = await terminal(box, ["-c"], { columns: 80, rows: 20 });
    await pane.sees("prompt 29.");
    for (const [columns, rows] of [
      [50, 20],
      [51, 12],
      [120, 30],
    ]) {
      await pane.tmux("resize-window", "-x", String(columns), "-y", String(rows));
      await pane.sees(new RegExp(`^─{${columns}}\\n *\\n─{${columns}}$`, "m"));
      const history = await pane.history();
      expect(prompts.filter((text) => !history.includes(text))).toEqual([]);
      expect(history.match(/^─+$/gm)).toHaveLength(2);
    }
    await pane.press("C-o");
    await eventually(pane.history).toMatch(/(│ n\n +){29}/);
    expect(pane.raw()).not.toContain("\x1b[3J");
  });

  it("paints only the tail of a long session, and shows an unanswered call as interrupted", async () => {
    const box = sandbox();
    const turns = Array.from({ length: 2000 }, (_, n) => [user(`prompt ${n}.`), assistant(`reply ${n}.`)]).flat();
    box.store("abc", [...turns, assistant([toolCall("c1", "bash", { command: "make" })])]);
    const pane = await terminal(box, ["-c"]);
    await pane.sees("$20.01");
    await pane.sees(/reply 1999\.\n\n◌ bash make\n {2}│ Interrupted/);
    expect(await pane.history()).toContain("3,881 earlier messages");
    expect(pane.raw()).not.toContain("reply 1900.");
  });

  it("lets no control sequence of a session through, and no colour with NO_COLOR", async () => {
    const bad = "\x1b]0;TITLE\x07\x1b]52;c;QkFE\x07\x1b[?1049h\x1b[31m\x9b2J\x1b_pi:c\x07\u202e&#27;[32m";
    const box = sandbox();
    box.write(`file${bad}`, "");
    box.store("abc", [
      user(`ask${bad}`),
      assistant([{ type: "thinking", thinking: bad }, toolCall("c1", `tool${bad}`, { path: bad })], { model: bad }),
      toolResult("c1", "todo", bad, { details: { todos: [{ content: `todo${bad}`, status: "pending" }] } }),
      bash(bad, bad),
      { type: "label", targetId: "e1", label: bad },
      { type: "session_info", name: `name${bad}` },
      assistant(`${"> ".repeat(3000)}deep`),
      assistant(`[link](http://example.com/${bad}) ${bad} the end`, { model: bad }),
    ]);
    const pane = await terminal(box, ["-r"], { env: { NO_COLOR: "1" } });
    await pane.sees("the end");
    await pane.press("Enter");
    await pane.ready();
    await pane.press("C-o");
    await pane.enter("/tree");
    await pane.sees("you: ask");
    await pane.press("C-c", "Up");
    await pane.press("C-c");
    await pane.type("file\t");
    await pane.press("C-c");
    await pane.enter("/session");
    await pane.sees("Name: name");
    await pane.press("C-d");
    await pane.exits();
    const forbidden = [
      "\x1b]0;",
      "\x1b]52;",
      "\x1b[?1049",
      "\x1b[31m",
      "\x1b[32m",
      "\x1b[36m",
      "\x9b",
      "\x1b_",
      "\u202e",
    ];
    expect(forbidden.filter((sequence) => pane.raw().includes(sequence))).toEqual([]);
  });
});

describeWith(["tmux", "git"], "the example extension", () => {
  it("vetoes a switch while the tree is dirty, and nothing is repainted", async () => {
    const box = sandbox();
    execFileSync("git", ["init", "-q"], { cwd: box.cwd, env: box.env });
    box.write("dirty.txt", "");
    box.store("abc", [user("stay here"), assistant("gladly")]);
    const pane = await terminal(box, ["-c", "--extension", join(repoRoot, "examples/extensions/dirty-tree-guard.ts")]);
    await pane.ready();
    await pane.enter("/name");
    await pane.enter("/new");
    await pane.sees("Session switch cancelled: 1 file has");
    await pane.sees(/gladly.*has no name.*stay here +abc/s);
    await pane.enter("/allow-dirty");
    await pane.enter("/new");
    await pane.sees("New session started");
    await pane.losesSightOf("gladly");
  });
});

describeWith("tmux", "leaving", () => {
  const logShutdown = `import fs from "node:fs";
    export default (api) => {
      api.on("session_shutdown", ({ reason }) => fs.writeFileSync("shutdown", reason));
      api.registerCommand("stuck", { handler: () => (console.log("logged by the extension"), new Promise(() => {})) });
      api.registerCommand("crash", { handler: () => void setTimeout(() => { throw new Error("a stray fault"); }) });
    }`;

  it.each([
    ["SIGTERM", (pane) => process.kill(pane.pid(), "SIGTERM"), 143],
    ["/quit", (pane) => pane.enter("/quit"), 0],
    ["a fault in an extension", (pane) => pane.enter("/crash"), 1],
    ["a closed terminal", (pane) => pane.tmux("kill-server"), undefined],
  ])("by %s ends the tool, records it, and restores the terminal", async (_name, leave, status) => {
    const mock = await mockServer(held);
    const box = sandbox();
    const pane = await terminal(box, [...mock.flags, "--yes", "--extension", box.write("log.mjs", logShutdown)]);
    await pane.ready();
    await pane.enter("work");
    await pane.sees("holding 2");
    await leave(pane);
    if (status !== undefined) expect(await pane.exits(status)).not.toMatch(/^\s+at /m);
    await eventually(() => isRunning(pane.pid())).toBe(false);
    const [path] = box.sessions();
    expect(readFileSync(join(box.cwd, "shutdown"), "utf8")).toBe("quit");
    expect([isRunning(toolPid(box)), existsSync(`${path}.lock`)]).toEqual([false, false]);
    await box.run([...mock.flags, "-c", "-p", "again"]);
    expect(historyOf(mock.requests[1])[2]).toBe("result: holding 2\n\nAborted");
    expectValid(mock.requests[1]);
  });

  it("is not needed to get away from an extension's command that never ends", async () => {
    const box = sandbox();
    const pane = await terminal(box, ["--extension", box.write("log.mjs", logShutdown)]);
    await pane.ready();
    await pane.enter("/stuck");
    await pane.sees(/^logged by the extension\n\n.*Esc to cancel/m);
    await pane.press("Escape");
    await pane.sees("/stuck cancelled");
  });
});
