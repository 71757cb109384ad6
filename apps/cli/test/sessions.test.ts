import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { assistant, sessionText, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { readRecords, sandbox } from "./support/sandbox.ts";

const SESSION = { input: ["/session"] };
const idIn = ({ stdout }) => /^ID: (.*)$/m.exec(stdout)?.[1];
const talk = [
  user("first"),
  assistant("one"),
  { type: "label", targetId: "e1", label: "start" },
  user("second"),
  assistant("two"),
];

function folder(parent, name) {
  mkdirSync(join(parent, name), { recursive: true });
  return join(parent, name);
}

describe("starting", () => {
  it("creates the file with the first shell command, and prints the way back", async () => {
    const { run, sessions, cwd } = sandbox();
    expect(await run([], { input: ["/name Early", "/help"] })).toMatchObject({ status: 0, stderr: "" });
    expect(sessions()).toEqual([]);
    const result = await run([], { input: ["!echo hi", "/quit", "!echo never"] });
    const [header, ...entries] = readRecords(sessions()[0]);
    expect(sessions()[0]).toMatch(new RegExp(`/sessions/-project/[\\dT-]+Z_${header.id}\\.jsonl$`));
    expect([header.cwd, entries.at(-1).message.output]).toEqual([cwd, "hi\n"]);
    expect(result).toEqual({ status: 0, stdout: "hi\n", stderr: `Resume with: baton --resume ${header.id}\n` });
  });

  it("prefers --agent-dir to BATON_AGENT_DIR, and --session-dir to both", async () => {
    const { run, cwd } = sandbox();
    const fileIn = async (args) =>
      /^File: (\S+)/m.exec((await run(args, { ...SESSION, env: { BATON_AGENT_DIR: "env" } })).stdout)?.[1];
    const files = await Promise.all([[], ["--agent-dir", "flag"], ["--session-dir", "flat"]].map(fileIn));
    expect(files.map(dirname)).toEqual(
      ["env/sessions/-project", "flag/sessions/-project", "flat"].map((path) => join(cwd, path)),
    );
  });

  it("keeps a prompt when there is no model, and goes on", async () => {
    const result = await sandbox().run([], { input: ["/etc/hosts is wrong", "/continue", "!echo on"] });
    expect(result).toMatchObject({ status: 1, stdout: "on\n" });
    expect(result.stderr).toMatch(/--base-url[\s\S]*Not sent: \/etc\/hosts is wrong\nUnknown command: \/continue/);
  });

  it.each([
    [["--frok"], /unknown option '--frok'.*--fork/],
    [["stray"], /Unexpected argument: stray/],
    [["--last", "2"], /--last needs --export/],
    [["--export", "a", "--last", "0"], /whole number/],
    [["--fork", "a", "--resume", "b"], /cannot be used together/],
    [["--base-url", "http://127.0.0.1:9"], /--base-url needs --model/],
    [["--resume"], /needs a terminal.*REF/],
    [["--resume", "beef"], /No session found matching 'beef'/],
  ])("refuses %j in plain words", async (args, cause) => {
    const { status, stdout, stderr } = await sandbox().run(args);
    expect([status, stdout, stderr.trim().split("\n").length <= 2]).toEqual([1, "", true]);
    expect(stderr).toMatch(cause);
  });

  it("lets --no-session win over --resume and --continue", async () => {
    const { stdout, status } = await sandbox().run(["--no-session", "--continue", "--resume", "gone.jsonl"], {
      input: ["/new", "/session"],
    });
    expect([status, stdout.includes("File: none (in memory)")]).toEqual([0, true]);
  });

  it.each(["SIGTERM", "SIGHUP"])("records the running command and shuts down on %s", async (signal) => {
    const { start, write, sessions } = sandbox();
    const extension = write(
      "x.js",
      'export default (api) => api.on("session_shutdown", (e) => console.log("heard", e.reason));',
    );
    const baton = start(["--extension", extension], { input: ["!echo running; sleep 60", "!echo never"] });
    await baton.printed("running");
    baton.child.kill(signal);
    expect((await baton.exited).stdout).toBe("running\nheard quit\n");
    expect(readRecords(sessions()[0]).at(-1).message.cancelled).toBe(true);
    expect(existsSync(`${sessions()[0]}.lock`)).toBe(false);
  });
});

describe("an extension's fault", () => {
  const on = (event, body) => `export default (api) => api.on("${event}", () => ${body});`;

  it.each([
    [on("session_start", 'void Promise.reject(new Error("stray"))'), "Unhandled failure: stray\n", "on\n"],
    [on("session_start", 'void setTimeout(() => { throw new Error("stray") })'), "Unhandled failure: stray\n", "on\n"],
    [on("session_shutdown", "new Promise(() => {})"), expect.stringMatching(/^Stopped: .*\n$/), "on\n"],
  ])("in %s gets one line", async (source, stderr, stdout) => {
    const { run, write } = sandbox();
    const args = ["--no-session", "--extension", write("x.js", source)];
    expect(await run(args, { input: ["!sleep 0.1; echo on"] })).toEqual({ status: 1, stdout, stderr });
  });

  it("of being missing stops the start", async () => {
    const { run, cwd } = sandbox();
    const result = await run(["--extension", "guard.ts"], { input: ["!echo unguarded"] });
    expect(result).toEqual({ status: 1, stdout: "", stderr: `File not found: ${cwd}/guard.ts\n` });
  });
});

describe("--continue", () => {
  it("opens this terminal's session, else the project's latest, else a new one", async () => {
    const { run, store, home } = sandbox();
    const inPane = (pane, options = {}) => ({ ...SESSION, env: { TMUX_PANE: pane }, ...options });
    const older = store("aaaa", talk);
    utimesSync(older, 1, 1);
    store("bbbb", talk);
    await run(["--resume", "aaaa"], inPane("%1"));
    expect([idIn(await run(["-c"], inPane("%1"))), idIn(await run(["-c"], inPane("%2")))]).toEqual(["aaaa", "bbbb"]);
    expect(idIn(await run(["-c"], inPane("%2", { cwd: folder(home, "other") })))).toMatch(/^[0-9a-f]{16}$/);
    rmSync(older);
    expect(idIn(await run(["-c"], inPane("%1")))).toBe("bbbb");
  });

  it("keeps a/b and a-b apart", async () => {
    const { run, home } = sandbox();
    const [nested, dashed] = [folder(home, "a/b"), folder(home, "a-b")];
    await run([], { cwd: nested, input: ["!true"] });
    expect((await run(["-c"], { cwd: dashed, ...SESSION })).stdout).toContain("Messages: 0");
    expect((await run(["--list"], { cwd: dashed })).stdout).toBe("No sessions found\n");
  });

  it("names the fork command when the project's folder has moved, and relinks nothing", async () => {
    const { run, home, cwd, sessions } = sandbox();
    const env = { TMUX_PANE: "%1" };
    await run([], { env, input: ["!true"] });
    renameSync(cwd, join(home, "moved"));
    const { stdout, stderr } = await run(["-c"], { env, cwd: join(home, "moved"), ...SESSION });
    expect(stderr).toContain(`${cwd}, which is gone.\nTo carry it on here: baton --fork ${sessions()[0]}`);
    expect(stdout).toContain("Messages: 0");
  });

  it.each(["naïve café", "it's $HOME; `x`", "日本語/-rf", "new\nline"])("works in the folder %j", async (name) => {
    const { run, home } = sandbox();
    const options = { cwd: folder(home, name), env: { TMUX_PANE: "%1" } };
    await run([], { ...options, input: ["!true"] });
    expect((await run(["-c"], { ...options, ...SESSION })).stdout).toContain("Messages: 1");
  });
});

describe("--resume", () => {
  it("lists several matches, and prefers this project's", async () => {
    const { run, store, home } = sandbox();
    store("ab11", talk);
    store("ab22", talk);
    store("ab19", talk, { cwd: home });
    expect(await run(["--resume", "ab"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^2 sessions match(?=[\s\S]*ab11)(?=[\s\S]*ab22)/),
    });
    expect(idIn(await run(["--resume", "ab1"], SESSION))).toBe("ab11");
  });

  it("refuses another project's session by id, which --fork copies here and a path opens in its own folder", async () => {
    const { run, store, home, cwd, sessions } = sandbox();
    const other = folder(home, "other");
    const file = store("abcd", talk, { cwd: other });
    const refused = await run(["--resume", "abcd"]);
    expect([refused.status, refused.stderr.includes(other), refused.stderr.includes("--fork abcd")]).toEqual([
      1,
      true,
      true,
    ]);
    expect((await run(["--resume", "abcd", "--session-dir", "flat"])).stderr).toContain("No session found");
    await run(["--fork", "abcd"]);
    expect(readRecords(sessions()[1])).toEqual([
      expect.objectContaining({ cwd, parentSession: "abcd" }),
      ...readRecords(file).slice(1),
    ]);
    expect((await run(["--resume", file], { input: ["!pwd"] })).stdout).toBe(`${other}\n`);
  });

  it("continues here with a warning when the session's folder is gone", async () => {
    const { run, store, cwd } = sandbox();
    const { stdout, stderr } = await run(["--resume", store("abcd", talk, { cwd: "/gone/away" })], { input: ["!pwd"] });
    expect([stdout, /^Warning: .*\/gone\/away/.test(stderr)]).toEqual([`${cwd}\n`, true]);
  });
});

describe("inside a session", () => {
  const vetoing = 'export default (api) => api.on("session_before_switch", () => ({ cancel: true }));';

  it("resumes, also the current session, and says when a switch is cancelled", async () => {
    const { run, store, write } = sandbox();
    store("abcd", talk);
    const { stdout } = await run([], { input: ["/resume ab", "/resume ab", "/session"] });
    expect(stdout).toMatch(/^Resumed session\nResumed session\nID: abcd/);
    const vetoed = await run(["--extension", write("veto.js", vetoing)], { input: ["/resume ab", "/session"] });
    expect(vetoed.stdout).toMatch(/^Session switch cancelled\nID: (?!abcd)/);
    expect(vetoed.status).toBe(1);
  });

  it("forks whole, with artifacts, and leaves the source alone", async () => {
    const { run, store, write, sessions, cwd } = sandbox();
    const file = store("abcd", talk);
    const before = readFileSync(file, "utf8");
    write(file.replace(".jsonl", "/out.log"), "long");
    await run(["--resume", "abcd"], { input: ["/fork", "!true"] });
    const [header, ...entries] = readRecords(sessions()[1]);
    expect(header).toMatchObject({ cwd, parentSession: "abcd", id: expect.stringMatching(/^[0-9a-f]{16}$/) });
    expect([entries.slice(0, 5), readFileSync(file, "utf8")]).toEqual([readRecords(file).slice(1), before]);
    expect(readFileSync(sessions()[1].replace(".jsonl", "/out.log"), "utf8")).toBe("long");
  });

  it.each([
    ["/fork e4", ["e1", "e2", "e3"], "second\n"],
    ["/fork e2 --at", ["e1", "e2", "e3"], ""],
    ["/fork e1", [], "first\n"],
  ])("%s keeps %j", async (command, ids, editorText) => {
    const { run, store, sessions } = sandbox();
    store("abcd", talk);
    const { stdout } = await run(["--resume", "abcd"], { input: [command, "!true"] });
    const [header, ...entries] = readRecords(sessions()[1]);
    expect([header.parentSession, entries.map(({ id }) => id).filter((id) => id.length < 8)]).toEqual(["abcd", ids]);
    expect(stdout).toBe(`Forked to session ${header.id}\n${editorText}`);
  });

  it("words each failure to fork", async () => {
    const { run, store, write, sessions } = sandbox();
    store("abcd", talk);
    const results = await Promise.all([
      run([], { input: ["/fork"] }),
      run(["--no-session"], { input: ["!true", "/fork"] }),
      run(["--fork", "abcd", "--extension", write("veto.js", vetoing)], { input: ["/fork"] }),
    ]);
    for (const { status, stderr } of results) {
      expect([status, stderr.includes("Fork failed (session not persisted or cancelled)\n")]).toEqual([1, true]);
    }
    const { stderr } = await run(["--resume", "abcd"], { input: ["/fork e2", "/fork nowhere --at"] });
    expect([stderr.match(/^Invalid entry ID for forking$/gm)?.length, sessions().length]).toEqual([2, 2]);
  });

  it("imports once, under a new id if that one is taken, and nothing on failure", async () => {
    const { run, write, sessions, cwd } = sandbox();
    const original = sessionText(talk, { id: "abcd", cwd: "/on/another/machine" });
    write("my session.jsonl", original);
    write("twin.jsonl", sessionText([user("different")], { id: "abcd" }));
    write("junk.jsonl", "junk");
    await run(["--export", "my session.jsonl", "page.html"]);
    const input = [
      "/import my session.jsonl",
      "!true",
      "/import page.html",
      "/import 'twin.jsonl'",
      "/import junk.jsonl",
    ];
    const { stdout, stderr } = await run([], { input });
    expect(stdout).toMatch(/^Imported session abcd\nResumed session\nImported session [0-9a-f]{16}\n$/);
    expect(stderr).toContain("Not a session file");
    expect(sessions().map((file) => readRecords(file)[0].cwd)).toEqual([cwd, cwd]);
    expect(readFileSync(join(cwd, "my session.jsonl"), "utf8")).toBe(original);
  });
});

describe("listing", () => {
  it("prints this project's sessions, or all, newest first, past a bad file", async () => {
    const { run, store, write, cwd, home } = sandbox();
    const old = store("aaaa", [...talk, { type: "session_info", name: "Named \x1b[31mred\x9b" }]);
    utimesSync(old, 1, 1);
    store("bbbb", [user("/model x"), user("real prompt")]);
    store("cccc", talk, { cwd: home });
    write(join(dirname(old), "junk.jsonl"), "junk");
    const rows = JSON.parse((await run(["--list", "--json"])).stdout).filter(
      ({ path }) => basename(path) !== "junk.jsonl",
    );
    expect(rows).toEqual([
      expect.objectContaining({ id: "bbbb", title: "real prompt" }),
      {
        id: "aaaa",
        path: old,
        cwd,
        title: expect.stringMatching(/^Named/),
        source: "baton",
        messageCount: 4,
        modified: "1970-01-01T00:00:01.000Z",
      },
    ]);
    const table = (await run(["--list", "--all"])).stdout;
    expect(table).toMatch(/^cccc +now +baton +4 msgs +first/m);
    expect(table).toContain("Named red  (~/project)");
  });
});
