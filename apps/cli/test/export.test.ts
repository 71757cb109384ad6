import { execFileSync } from "node:child_process";
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { assistant, bash, repoRoot, sessionText, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { batonBin, readRecords, sandbox } from "./support/sandbox.ts";

const talk = [
  user("first"),
  assistant("one"),
  user("abandoned"),
  { ...user("second"), parentId: "e2" },
  assistant("two"),
];

function withFile(bodies = talk) {
  const box = sandbox();
  const text = sessionText(bodies, { cwd: box.cwd });
  return { ...box, text, file: box.write("s.jsonl", text) };
}

describe("--export", () => {
  it("writes a private page under the default name, and starts nothing else", async () => {
    const { run, cwd, agentDir } = withFile();
    const page = join(cwd, "baton-session-s.html");
    expect(await run(["--export", "s.jsonl", "--model", "no/such"])).toEqual({
      status: 0,
      stdout: `Exported to: ${page}\n`,
      stderr: "",
    });
    expect([statSync(page).mode & 0o777, existsSync(agentDir), readdirSync(cwd).length]).toEqual([0o600, false, 2]);
  });

  it("gives the session back from its page, and from an archive", async () => {
    const { run, text, write, home } = withFile();
    await run(["--export", "s.jsonl", "~/new folder/page.html"]);
    expect((await run(["--export", join(home, "new folder/page.html"), "-", "--format", "jsonl"])).stdout).toBe(text);
    expect((await run(["--export", write("s.jsonl.gz", gzipSync(text)), "-", "--format", "jsonl"])).stdout).toBe(text);
  });

  it.each([
    ["out.md", [], /^# first\n[\s\S]*## Assistant\n\ntwo/],
    ["out.TXT", [], /^first\n[\s\S]*## Assistant\n\ntwo/],
    ["out.jsonl", [], /^\{"type":"session","version":3[\s\S]*abandoned/],
    ["out.jsonl", ["--branch"], /^(?![\s\S]*abandoned)[\s\S]*first[\s\S]*second/],
    ["out.jsonl", ["--last", "1"], /^(?![\s\S]*first)[\s\S]*"parentId":null.*second/],
    ["out.log", ["--format", "md"], /^# first/],
    ["out.html", ["--static", "--theme", "dark"], /^(?![\s\S]*<script)[\s\S]*"dark"[\s\S]*second/],
  ])("writes %s %j", async (out, options, content) => {
    const { run, cwd } = withFile();
    await run(["--export", "s.jsonl", out, ...options]);
    expect(readFileSync(join(cwd, out), "utf8")).toMatch(content);
  });

  it.each([
    ["its own name", () => "./s.jsonl"],
    ["a symbolic link", (file) => symlinkSync(file, `${file}.html`) ?? `${file}.html`],
    ["a hard link", (file) => linkSync(file, `${file}.html`) ?? `${file}.html`],
  ])("never replaces the input under %s", async (_, alias) => {
    const { run, file, text } = withFile();
    const result = await run(["--export", "s.jsonl", alias(file), "--force"]);
    expect([result.status, readFileSync(file, "utf8")]).toEqual([1, text]);
    expect(result.stderr).toContain("it is the session being exported");
  });

  it.each([
    ["a session", sessionText([user("precious")])],
    ["a session with a damaged header", sessionText([user("precious")]).slice(20)],
  ])("replaces %s only with --force", async (_, content) => {
    const { run, write, text } = withFile();
    const other = write("other.jsonl", content);
    expect((await run(["--export", "s.jsonl", other])).stderr).toContain("--force");
    expect(readFileSync(other, "utf8")).toBe(content);
    await run(["--export", "s.jsonl", other, "--force"]);
    expect(readFileSync(other, "utf8")).toBe(text);
  });

  it("replaces an earlier export, writes into a folder, and leaves a pipe alone", async () => {
    const { run, write, cwd } = withFile();
    const earlier = write("out.md", "earlier");
    mkdirSync(join(cwd, "folder"));
    execFileSync("mkfifo", [join(cwd, "pipe")]);
    const results = await Promise.all(["out.md", "folder", "pipe"].map((out) => run(["--export", "s.jsonl", out])));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 1]);
    expect(readFileSync(earlier, "utf8")).toMatch(/^# first/);
    expect([readdirSync(join(cwd, "folder")), statSync(join(cwd, "pipe")).isFIFO()]).toEqual([
      ["baton-session-s.html"],
      true,
    ]);
  });

  it.each([["--export"], ["--dump"], ["--resume"], ["--fork"], ["--check"], ["--repair"]])(
    "%s names a missing file and creates nothing",
    async (flag) => {
      const { run, cwd, agentDir } = sandbox();
      expect(await run([flag, "gone.jsonl"])).toEqual({
        status: 1,
        stdout: "",
        stderr: `File not found: ${cwd}/gone.jsonl\n`,
      });
      expect([readdirSync(cwd), existsSync(agentDir)]).toEqual([[], false]);
    },
  );

  it("resolves paths from where the user typed, under the start script alone", async () => {
    const { run, env, cwd, home } = withFile();
    const args = [join(repoRoot, "scripts/start.mjs"), "--", "--export", "s.jsonl", "here.md"];
    execFileSync(process.execPath, args, { cwd: home, env: { ...env, INIT_CWD: cwd } });
    expect(existsSync(join(cwd, "here.md"))).toBe(true);
    expect((await run(["--export", "s.jsonl"], { cwd: home, env: { INIT_CWD: cwd } })).status).toBe(1);
  });
});

describe("/export", () => {
  it.each([
    ["my notes.html", "my notes.html"],
    ['"my  notes.md" --branch', "my  notes.md"],
    ["--last 1 'a --static b.html'", "a --static b.html"],
    ["it's.html", "it's.html"],
    ["C:\\Users\\me\\new.html --theme=dark", "C:\\Users\\me\\new.html"],
    ["deep/er/x.txt", "deep/er/x.txt"],
    ["", "baton-session-s.html"],
  ])("takes %s, and adds no entry", async (typed, name) => {
    const { run, cwd, file, text } = withFile();
    const { status, stdout } = await run(["--resume", file], { input: [`/export ${typed}`] });
    expect([status, stdout, existsSync(join(cwd, name))]).toEqual([0, `Exported to: ${join(cwd, name)}\n`, true]);
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  it("refuses the clipboard, and points to /dump", async () => {
    const { run, file, cwd } = withFile();
    const { stderr } = await run(["--resume", file], {
      input: ["/export --copy", "/export clipboard", "/export copy"],
    });
    expect([stderr.match(/^Warning: .*\/dump/gm)?.length, readdirSync(cwd)]).toEqual([3, ["s.jsonl"]]);
  });

  it("fails in memory, where /dump works", async () => {
    const { run, sessions } = sandbox();
    const result = await run(["--no-session"], { input: ["!echo kept", "/export", "/dump"] });
    expect(result).toMatchObject({ status: 1, stderr: "Cannot export in-memory session to HTML\n" });
    expect([result.stdout.includes("$ echo kept"), sessions()]).toEqual([true, []]);
  });
});

describe("dumps", () => {
  it("say when there is nothing", async () => {
    const { run } = withFile([]);
    expect((await run([], { input: ["/dump"] })).stdout).toBe("No messages to dump yet.\n");
    expect((await run(["--dump", "s.jsonl"])).stdout).toBe("No messages to dump yet.\n");
  });

  it("hold the live prompt and tools, and no excluded command", async () => {
    const { run, sessions } = sandbox();
    const { stdout } = await run(["--tools", "read"], { input: ["!echo seen", "!!echo hidden >/dev/null", "/dump"] });
    expect(stdout).toMatch(/## System prompt[\s\S]*## Tool: read[\s\S]*"path"[\s\S]*\$ echo seen/);
    expect(stdout).not.toMatch(/hidden|## Tool: bash/);
    expect(readRecords(sessions()[0]).at(-1).message.excludeFromContext).toBe(true);
  });

  it("let no control sequence out, and end quietly at a closed pipe", () => {
    const { file, env } = withFile([
      user("a\x1b]0;x\x07b"),
      ...Array.from({ length: 2000 }, () => bash("yes", "y\n".repeat(200))),
    ]);
    const script = 'set -o pipefail; "$@" 2>&1 | head -n 12';
    const out = execFileSync("bash", ["-c", script, "-", process.execPath, batonBin, "--dump", file], {
      env,
      encoding: "utf8",
    });
    expect(out).toContain("## User\n\nab\n");
  });
});
