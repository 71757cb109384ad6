import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { assistant, bash, jsonl, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { call, historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";

const talk = [user("u1"), assistant("a1")];

describe("a second writer", () => {
  it("is refused by name, may read and fork, and gets in once the holder is killed", async () => {
    const { run, start, store } = sandbox();
    const file = store("abcd", talk);
    const holder = start(["--resume", file], { input: ["/name Held"] });
    await holder.printed("Held");
    const [resumed, switched, ...allowed] = await Promise.all([
      run(["--resume", "abcd"]),
      run([], { input: [`/resume ${file}`] }),
      run(["--dump", file]),
      run(["--fork", file]),
    ]);
    const refusal = `${file} is in use by process ${holder.child.pid}\nClose it there, or work on a copy: baton --fork ${file}\n`;
    expect([resumed, switched]).toMatchObject(Array(2).fill({ status: 1, stderr: refusal }));
    expect(allowed.map(({ status }) => status)).toEqual([0, 0]);
    holder.child.kill("SIGKILL");
    await holder.exited;
    expect((await run(["--resume", file], { input: ["/name Mine"] })).status).toBe(0);
    expect(readRecords(file).flatMap(({ name }) => name ?? [])).toEqual(["Held", "Mine"]);
  });

  it("that ignores the lock is noticed before the next append, and its entry is kept", async () => {
    const { start, store } = sandbox();
    const mock = await mockServer();
    const file = store("abcd", talk);
    const baton = start(["--resume", file, ...mock.flags], { input: ["/session"] });
    await baton.printed("ID: abcd");
    appendFileSync(file, jsonl([{ ...user("theirs"), id: "x1", parentId: "e2" }]));
    baton.type("/name First", `/resume ${file}`, "mine");
    const { stderr } = await baton.finish();
    expect(stderr).toContain(`Another program changed ${file}`);
    expect(historyOf(mock.requests.at(-1))).toEqual(["user: u1", "assistant: a1", "user: theirs", "user: mine"]);
    expect(readRecords(file).every(({ parentId }, at, all) => at < 2 || parentId === all[at - 1].id)).toBe(true);
  });
});

describe("a program that ignores the lock", () => {
  const theirs = jsonl([{ ...user("theirs"), id: "x1", parentId: "e2" }]);

  it("loses neither its entry nor the result of the work that was running", async () => {
    const { run, store, write } = sandbox();
    const file = store("abcd", talk);
    write("theirs", theirs);
    const mock = await mockServer(call("bash", { command: `cat theirs >> ${file}; echo done` }));
    const { status, stderr } = await run(["--resume", file, ...mock.flags, "-p", "mine"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("kept on another branch")]);
    await run(["--resume", file, ...mock.flags, "-p", "again"]);
    const history = ["user: u1", "assistant: a1", "user: mine", "call: bash", "result: done", "assistant: ok"];
    expect(historyOf(mock.requests.at(-1))).toEqual([...history, "user: again"]);
    expect(readFileSync(file, "utf8")).toContain(theirs);
  });

  it("is gone on from, if it wrote between two inputs", async () => {
    const { start, store } = sandbox();
    const file = store("abcd", talk);
    const baton = start(["--resume", file], { input: ["/session"] });
    await baton.printed("ID: abcd");
    appendFileSync(file, theirs);
    baton.type("!true");
    expect((await baton.finish()).stderr).toContain("Another program changed this session");
    expect(readRecords(file).at(-1).parentId).toBe("x1");
  });

  it("cannot take entries from a running session by replacing its file", async () => {
    const { run, store, sessions } = sandbox();
    const file = store("abcd", talk);
    const input = ["!echo kept", `!head -n 2 ${file} > short; mv short ${file}`, "!true", "/fork"];
    expect((await run(["--resume", file], { input })).stderr).toContain("/fork saves what you see here");
    expect(readRecords(sessions()[1]).flatMap(({ message }) => message?.role ?? [])).toEqual([
      "user",
      "assistant",
      "bashExecution",
    ]);
  });
});

describe("a write that the system refuses", () => {
  /** No file may grow past 32 KB. */
  const launcher = ["bash", "-c", 'ulimit -f 32; exec "$@"', "-", process.execPath];

  it("is reported, never reaches the model, and the session goes on with what fits", async () => {
    const { run, store } = sandbox();
    const mock = await mockServer();
    const file = store("abcd", talk);
    const large = "x".repeat(40_000);
    const { status, stderr } = await run(["--resume", file, ...mock.flags], { launcher, input: [large, "small"] });
    expect([status, stderr.includes(`Cannot write ${file}: the file size limit is reached`)]).toEqual([1, true]);
    expect(mock.requests.map(historyOf)).toEqual([["user: u1", "assistant: a1", "user: small"]]);
    expect((await run(["--check", file])).status).toBe(0);
  });

  it("leaves no half of an export, and the input and an earlier export whole", async () => {
    const { run, store, write, cwd } = sandbox();
    const file = store("abcd", [bash("yes", "y\n".repeat(40_000))]);
    const before = readFileSync(file, "utf8");
    const earlier = write("out.md", "earlier");
    const results = await Promise.all(["out.md", "new.html"].map((out) => run(["--export", file, out], { launcher })));
    expect(results).toMatchObject(Array(2).fill({ status: 1, stderr: expect.stringContaining("Cannot write") }));
    expect([readFileSync(file, "utf8"), readFileSync(earlier, "utf8"), readdirSync(cwd)]).toEqual([
      before,
      "earlier",
      ["out.md"],
    ]);
  });
});
