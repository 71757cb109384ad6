import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import zlib from "node:zlib";
import { describeWith, findProgram } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { AGENTS, agentsSandbox, claudeLines } from "./support/agents.ts";
import { expectValid, historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";

describe.each(AGENTS)("resuming a session of %s", (source) => {
  it("copies it once, notes its origin, and leaves the original alone", async () => {
    const box = agentsSandbox();
    const mock = await mockServer("First.", "Second.");
    const path = box.session(source, "ab12cd34", "Fix the login");
    const state = () => [readFileSync(path), statSync(path).mtimeMs, readdirSync(dirname(path))];
    const before = state();

    expect(await box.run(["--resume", "ab12", "-p", "one", ...mock.flags])).toMatchObject({ status: 0 });
    expect(expectValid(mock.requests[0])).toBe(1);
    expect(historyOf(mock.requests[0])).toEqual([
      ...["user: Fix the login", expect.stringMatching(/^call/), "result: 3 passed", "assistant: Fixed."],
      "user: one",
    ]);
    const [copy] = box.sessions();
    expect(readRecords(copy)[0]).toMatchObject({ id: "ab12cd34", origin: { source, path } });

    const again = await box.run(["--resume", "ab12", "-p", "two", ...mock.flags]);
    expect(again).toMatchObject({ status: 0, stdout: "Second.\n", stderr: expect.not.stringContaining("grown") });
    expect(historyOf(mock.requests[1]).slice(-3)).toEqual(["user: one", "assistant: First.", "user: two"]);
    expect([box.sessions(), state()]).toEqual([[copy], before]);
  });
});

it("goes on from the newer work when a session and its copy have both grown, says so, and keeps both", async () => {
  const box = agentsSandbox();
  const path = box.session("claude-code", "ab12cd34", "Fix the login");
  expect(await box.run(["-r", "ab12"], { input: ["/export opened.md"] })).toMatchObject({ status: 0 });
  expect(box.sessions()).toEqual([]);
  await box.run(["--resume", path], { input: ["!echo in the copy"] });
  appendFileSync(path, claudeLines("ab12cd34", box.cwd, [["user", "And the logout"]], 4));
  const [dumped, resumed] = [
    await box.run(["--dump", "ab12"]),
    await box.run(["resume", "ab12"], { input: ["!true", "/dump"] }),
  ];
  for (const { stdout, stderr } of [dumped, resumed]) {
    expect(stderr).toContain("has grown both in claude-code and in Baton");
    expect([stdout.includes("in the copy"), stdout.includes("logout")]).toEqual([true, false]);
  }
  expect(box.sessions().map((file) => readFileSync(file, "utf8"))).toEqual([expect.stringContaining("And the logout")]);
});

it("says, on --continue, that another agent has a session here", async () => {
  const box = agentsSandbox();
  box.session("claude-code", "ab12cd34", "Fix the login");
  expect((await box.run(["-c"])).stderr).toMatch(/claude-code: “Fix the login”.*baton resume ab12cd34/s);
});

it("names oh-my-pi as the origin of a file of its that has no title line", async () => {
  const box = agentsSandbox();
  const path = box.session("pi", "ab12cd34", "Fix the login", { root: join(box.home, ".omp/agent") });
  await box.run(["--resume", "ab12"], { input: ["/name Mine"] });
  expect(readRecords(box.sessions()[0])[0].origin).toMatchObject({ source: "omp", path });
});

it("resumes with tool names and call ids that another provider would refuse", async () => {
  const box = agentsSandbox();
  const mock = await mockServer();
  const turn = (id, name) => [
    ["assistant", [{ type: "tool_use", id, name, input: {} }]],
    ["user", [{ type: "tool_result", tool_use_id: id, content: name }]],
  ];
  const turns = [turn("call_0", "container.exec"), turn("call_0", `mcp__${"x".repeat(80)}`), turn("a.b:1", "Bash")];
  const path = box.write("odd.jsonl", claudeLines("odd", box.cwd, [["user", "go"], ...turns.flat()]));
  expect(await box.run(["--resume", path, "-p", "on", ...mock.flags])).toMatchObject({ status: 0 });
  expect(expectValid(mock.requests[0])).toBe(3);
  const results = historyOf(mock.requests[0]).filter((line) => line.startsWith("result"));
  expect(results).toEqual(["result: container.exec", `result: mcp__${"x".repeat(80)}`, "result: Bash"]);
});

it("is silent about unknown bookkeeping, which a check lists as a note", async () => {
  const box = agentsSandbox();
  const path = box.session("codex", "ab12cd34", "Fix the login");
  appendFileSync(path, '{"type":"hologram","payload":{}}\n'.repeat(2));
  expect(await box.run(["--dump", path])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Fixed."),
    stderr: "",
  });
  expect(await box.run(["--check", path])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No problems.*\nNote: line \d+: .*\(hologram\).*\(and 1 more\)\n$/),
  });
});

describe("a compressed file", () => {
  it("is imported by content, whatever its name, and only once", async () => {
    const box = agentsSandbox();
    box.write("renamed.gz", zlib.gzipSync(readFileSync(box.session("codex", "ab12cd34", "Fix the login"))));
    const { status, stdout } = await box.run([], {
      input: ["/import renamed.gz", "/dump", "/new", "/import renamed.gz"],
    });
    expect([status, box.sessions().length]).toEqual([0, 1]);
    expect(stdout).toMatch(/Imported session ab12cd34.*3 passed.*Resumed session/s);
  });

  it("is read from zstd", async () => {
    const box = agentsSandbox();
    const plain = readFileSync(box.session("codex", "ab12cd34", "Fix the login"));
    // A frame of one block that is stored as it is.
    const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
    frame.writeUIntLE(plain.length * 8 + 1, 6, 3);
    const result = await box.run(["--dump", box.write("s.jsonl.zst", Buffer.concat([frame, plain]))]);
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("3 passed") });
  });
});

describe("--list and --search", () => {
  const idsOf = (rows) => rows.map((row) => row.id);

  it("cover every agent, newest first, narrowed by project, source and limit", async () => {
    const box = agentsSandbox();
    const paths = AGENTS.map((source) => box.session(source, `id-${source}`, `Flaky login in ${source}`));
    box.session("baton", "elsewhere", "認証の設定 a?.[0]", { cwd: "/srv/other" });
    const newest = AGENTS.map((source) => `id-${source}`).reverse();
    const [all, here, codex, limited, found, japanese, symbols, output, none] = await Promise.all([
      box.rows("--list", "--all"),
      box.rows("--list"),
      box.rows("--list", "--source", "codex"),
      box.rows("--search", "login", "--limit", "2"),
      box.rows("--search", "FLAKY login", "--all"),
      box.rows("--search", "認証", "--all"),
      box.rows("--search", "?.[", "--all"),
      box.rows("--search", "3 passed"),
      box.rows("--search", "認証"),
    ]);
    expect([all, here, limited, found, japanese, symbols, output, none].map(idsOf)).toEqual([
      ...[["elsewhere", ...newest], newest, newest.slice(0, 2), newest],
      ...[["elsewhere"], ["elsewhere"], newest, []],
    ]);
    const path = paths[AGENTS.indexOf("codex")];
    const modified = statSync(path).mtime.toISOString();
    expect(codex).toEqual([
      { id: "id-codex", path, cwd: box.cwd, title: "Flaky login in codex", source: "codex", messageCount: 4, modified },
    ]);
    expect(output.map((row) => row.snippet)).toEqual(newest.map(() => "3 passed"));
  });

  it("print a row and a snippet that are safe for a terminal, and an id that finds the session", async () => {
    const box = agentsSandbox();
    box.session("codex", "019a085e-04c1-7f81-a09e-9555f6a1fb40", "Fix \x1b]0;title\x07the\n\x1b[31mlogin");
    box.session("codex", "019a085e-9d02-7f81-a09e-9555f6a1fb40", "Another");
    const { stdout } = await box.run(["--search", "login", "--all"]);
    expect(stdout).toMatch(
      /^019a085e-04c1 {2}\w+ {2}codex {2}4 msgs {2}Fix the login {2}\(~\/project\)\n {4}Fix the login\n$/,
    );
    expect((await box.run(["--dump", stdout.split(" ")[0]])).stdout).toContain("login");
    expect(await box.run(["--dump", "019A085E"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("2 sessions match"),
    });
  });

  it("say what to try when nothing is found", async () => {
    const { run } = sandbox();
    expect(await run(["--search", "login flaky"])).toMatchObject({
      status: 0,
      stdout: "No sessions found\n",
      stderr: expect.stringMatching(/--all.*try fewer/s),
    });
    expect(await run(["--search", " "])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("needs some text"),
    });
  });

  it("follow each agent's override, as id prefixes do", async () => {
    const box = agentsSandbox();
    const moved = { "claude-code": "CLAUDE_CONFIG_DIR", codex: "CODEX_HOME", pi: "PI_CODING_AGENT_DIR" };
    box.session("codex", "left-behind", "hi");
    for (const [source, name] of Object.entries(moved)) {
      box.env[name] = join(box.home, `moved ${source}`);
      box.session(source, `id-${source}`, `From ${source}`, { root: box.env[name] });
    }
    box.env.OMP_PROFILE = "work";
    box.session("omp", "id-omp", "hi", { root: join(box.home, ".omp/profiles/work/agent") });
    expect(idsOf(await box.rows("--list"))).toEqual(["id-omp", "id-pi", "id-codex", "id-claude-code"]);
    expect((await box.run(["--dump", "id-cl"])).stdout).toContain("From claude-code");
  });

  it("are not broken by a bad file, and mark the damaged ones", async () => {
    const box = agentsSandbox();
    const good = box.session("claude-code", "good", "Fix the login");
    const bad = {
      empty: "",
      binary: Buffer.from([0, 255, 254, 10, 123]),
      "folder.jsonl/inner": "",
      deep: `${readFileSync(good, "utf8")}{"a":${"[".repeat(5000)}\n`,
      cut: zlib.gzipSync(readFileSync(good)).subarray(0, 40),
    };
    for (const [name, content] of Object.entries(bad)) box.write(join(dirname(good), `${name}.jsonl`), content);
    const { status, stdout, stderr } = await box.run(["--list", "--all"]);
    expect([status, stdout.match(/\[damaged]/g).length]).toEqual([0, 2]);
    expect(stderr.match(/\w+(?=\.jsonl: )/g).sort()).toEqual(["binary", "cut", "deep"]);
    expect(stdout).toMatch(/^good .* Fix the login/m);
    expect(idsOf(JSON.parse((await box.run(["--search", "3 passed", "--all", "--json"])).stdout))).toEqual(["good"]);
  });

  it("give the same rows from threads, from the cache, and when the threads fail", async ({ skip }) => {
    skip(availableParallelism() < 2, "needs two cores");
    const box = agentsSandbox();
    const older = Array.from({ length: 60 }, (_, at) => `s${at}`);
    for (const [at, id] of older.entries()) box.session(AGENTS[at % 4], id, at % 3 === 0 ? "a needle" : "hay");
    // The newest file is large enough for all to go to threads.
    box.session("baton", "large", "-".repeat(9 << 20));
    const hits = older.filter((_, at) => at % 3 === 0).reverse();
    async function search(onWorker, ...flags) {
      const spy = box.write("spy.cjs", `process.on("worker", (worker) => ${onWorker})`);
      const launcher = [process.execPath, "--require", spy];
      const { status, stdout, stderr } = await box.run(["--search", "needle", "--json", ...flags], { launcher });
      return { status, rows: JSON.parse(stdout), threads: stderr.length };
    }
    const counting = 'process.stderr.write(".")';
    const forget = () => rmSync(join(box.agentDir, "baton"), { recursive: true });

    const { rows, threads } = await search(counting);
    expect([idsOf(rows), threads > 1]).toEqual([hits, true]);
    expect(await search(counting)).toMatchObject({ rows, threads: 0 });
    forget();
    expect((await search(counting, "--limit", "3")).rows).toEqual(rows.slice(0, 3));
    forget();
    const failing = await search('worker.once("message", () => worker.emit("error", new Error("Out of memory")))');
    expect([failing.status, failing.rows]).toEqual([0, rows]);
  });

  it("keep apart the projects a/b and a-b, whose folders have one name", async () => {
    const box = agentsSandbox();
    const folders = ["a/b", "a-b"].map((name) => dirname(box.write(`${name}/file`, "")));
    const paths = folders.map((cwd, at) => box.session("claude-code", `session${at}`, "hi", { cwd }));
    expect(dirname(paths[0])).toBe(dirname(paths[1]));
    for (const [at, cwd] of folders.entries()) {
      expect(idsOf(JSON.parse((await box.run(["--list", "--json"], { cwd })).stdout))).toEqual([`session${at}`]);
    }
    const refused = await box.run(["--resume", "session0"], { cwd: folders[1] });
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining(`another project: ${folders[0]}`) });
    expect(box.sessions()).toEqual([]);
  });
});

it("notes where an imported pi session came from, and repairs nothing in pi's folder", async () => {
  const { run, session, sessions } = agentsSandbox();
  const path = session("pi", "abcd", "hello");
  await run([], { input: [`/import ${path}`] });
  expect(readRecords(sessions()[0])[0].origin).toMatchObject({ source: "pi", path });
  appendFileSync(path, '{"torn');
  expect(await run(["--repair", path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not rewrite"),
  });
  expect(readdirSync(dirname(path))).toEqual([basename(path)]);
});

describeWith("node24", "with real zstd frames", () => {
  it("every frame of a .zst file is read, and a cut one is refused", async () => {
    const { run, session, write } = agentsSandbox();
    const node = findProgram("node24");
    const eachLine = `for (const line of fs.readFileSync(0, "utf8").split(/(?<=\\n)/)) process.stdout.write(zlib.zstdCompressSync(line))`;
    const frames = execFileSync(node, ["-e", eachLine], { input: readFileSync(session("codex", "t1", "hello")) });
    const dump = (bytes) => run(["--dump", write("a.jsonl.zst", bytes)]);
    expect((await dump(frames)).stdout).toMatch(/hello[\s\S]*Fixed\./);
    expect(await dump(frames.subarray(0, -9))).toMatchObject({ status: 1, stdout: "" });
  });
});
