import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { createSession } from "@baton/session-format";
import { scratchDir } from "@baton/test-support";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { openLog, repairSession, SessionStore } from "../src/index.ts";
import { storePlatform } from "../src/platform/current.ts";
import { system } from "../src/platform/system.ts";
import { unix } from "../src/platform/unix.ts";
import { windows } from "../src/platform/windows.ts";
import { FileBytes } from "../src/read/file-bytes.ts";

vi.mock("node:tty", () => ({ isatty: () => true }));
afterEach(() => vi.restoreAllMocks());

const onWindows = process.platform === "win32";
const having = (...paths) => ({ ...system, exists: (path) => paths.includes(path) });
const saying = (text) => ({ ...system, output: () => text });
const failure = (code) => Object.assign(new Error(code), { code, errno: -1 });
const prompt = (content) => ({ type: "message", message: { role: "user", content, timestamp: 0 } });

function sessionFile(version = 3, rest = "") {
  const path = join(scratchDir(), "s.jsonl");
  const header = { type: "session", version, id: "s", timestamp: "2026-01-01T00:00:00Z", cwd: "/p" };
  const entry = { ...prompt("first"), id: "a", parentId: null, timestamp: header.timestamp };
  writeFileSync(path, `${JSON.stringify(header)}\n${JSON.stringify(entry)}\n${rest}`);
  return path;
}

describe("without /proc", () => {
  it.skipIf(onWindows)("quotes any word so that a shell gives it back", () => {
    const words = ["plain", "a b", "it's", "$(x) `y` *", "", "=ls", "~", "日本", "a\nb"];
    const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(unix(system).shellWord).join(" ")}`]);
    expect(printed.toString().split("\0").slice(0, -1)).toEqual(words);
  });

  it("finds bash where the system keeps it, never in the project", () => {
    const env = { PATH: ".::/usr/local/bin" };
    expect(unix(having("bash", "/usr/local/bin/bash")).shell(env)).toBe("/usr/local/bin/bash");
    expect(unix(having("bash")).shell(env)).toBe("/bin/sh");
  });

  it("names a terminal by its device, else by its emulator", () => {
    expect(unix(saying("/dev/ttys004")).terminal({ TERM_SESSION_ID: "x" })).toBe("ttys004");
    expect(unix(saying("")).terminal({ TERM_SESSION_ID: "x" })).toBe("apple-x");
  });

  it("reads a process's state and start from ps, and doubts nothing that ps does not say", () => {
    const mark = String(Date.UTC(2026, 2, 5, 9, 0, 0));
    const outputs = ["S+   Thu Mar  5 08:59:59 2026", "T Thu Mar  5 09:00:00 2026", ""];
    const others = ["Ss Thu Mar  5 09:00:05 2026", "Z+ Thu Mar  5 08:59:59 2026"];
    expect([...outputs, ...others].filter((output) => unix(saying(output)).isSameProcess(1, mark))).toEqual(outputs);
  });
});

describe("on Windows", () => {
  it.each([
    ["--resume", "--resume"],
    ["C:\\Users\\O'Neil\\my & your.jsonl", `"C:\\Users\\O'Neil\\my & your.jsonl"`],
    ["D:\\", '"D:\\\\"'],
    ["C:\\$(it's)\\a", "'C:\\$(it''s)\\a'"],
    ["a”; b’", "'a”; b’’'"],
  ])("quotes %s as %s", (word, quoted) => {
    expect(windows(system).shellWord(word)).toBe(quoted);
  });

  it("tells a program that is missing from one that failed, though both exit with 1", () => {
    const env = { Path: 'C:\\Windows;"D:\\GitHub CLI"' };
    const { wasMissing } = windows(having("D:\\GitHub CLI\\gh.exe"));
    expect(["gh", "bun"].filter((program) => wasMissing(program, { exitCode: 1 }, env))).toEqual(["bun"]);
    expect(wasMissing("bun", { exitCode: 0 }, env)).toBe(false);
  });

  it("runs Git's bash, never WSL's, and PowerShell without one", () => {
    const env = { Path: "C:\\Windows\\System32;D:\\Git\\cmd;.", ProgramFiles: "C:\\Program Files" };
    const unwanted = ["C:\\Windows\\System32\\bash.exe", "bash.exe"];
    for (const bash of ["D:\\Git\\bin\\bash.exe", "C:\\Program Files\\Git\\bin\\bash.exe"])
      expect(windows(having(...unwanted, bash)).shell(env)).toBe(bash);
    expect(windows(having(...unwanted)).shell(env)).toBe("powershell.exe");
  });

  it("names every terminal", () => {
    expect(windows(system).terminal({ WT_SESSION: "x" })).toBe("wt-x");
    expect(windows(system).terminal({})).toBe(`shell-${process.ppid}`);
  });

  it("knows a reused pid by its start", () => {
    const same = (output) => windows(saying(output)).isSameProcess(1, String(Date.UTC(2026, 2, 5, 9)));
    const outputs = ["2026-03-05T09:59:59.8765430+01:00", "", "2026-03-05T04:30:00.0000000-05:00"];
    expect(outputs.map(same)).toEqual([true, true, false]);
  });

  it("waits out a scanner that has the file open, and no other failure", () => {
    const failures = [failure("EPERM"), failure("EBUSY"), undefined, failure("ENOSPC"), undefined];
    const rename = () => {
      const next = failures.shift();
      if (next) throw next;
    };
    const { replaceFile } = windows({ ...system, rename });
    replaceFile("a", "b");
    expect(() => replaceFile("a", "b")).toThrow("ENOSPC");
  });

  it("a repair and a migration have the file closed when they replace it", async () => {
    const reads = vi.spyOn(FileBytes.prototype, "read");
    const replace = vi.spyOn(storePlatform, "replaceFile").mockImplementation((from, to) => {
      for (const bytes of new Set(reads.mock.contexts)) expect(() => bytes.read(0, 1)).toThrow("is closed");
      system.rename(from, to);
    });
    await repairSession(sessionFile(3, "{torn"), { cwd: "/p" });
    const log = await openLog(sessionFile(2));
    onTestFinished(() => log.close());
    log.append(prompt("second"));
    expect(replace).toHaveBeenCalledTimes(2);
    expect([...log.session.entries()].map((entry) => entry.message.content)).toEqual(["first", "second"]);
  });

  it("a migration that is refused leaves no backup, and works the next time", async () => {
    const path = sessionFile(2);
    const log = await openLog(path);
    onTestFinished(() => log.close());
    vi.spyOn(storePlatform, "replaceFile").mockImplementationOnce(() => {
      throw failure("EBUSY");
    });
    expect(() => log.append(prompt("second"))).toThrow("another program has it open");
    expect(readdirSync(dirname(path)).sort()).toEqual(["s.jsonl", "s.jsonl.lock"]);
    log.append(prompt("second"));
    expect(readFileSync(path, "utf8")).toMatch(/"version":3.*first.*second/s);
  });
});

describe("a lock", () => {
  const hasPs = !onWindows && system.output("ps", ["-p", String(process.pid)]) !== "";

  it.runIf(hasPs || onWindows)("is kept for a silent holder and cleared for a reused pid, without /proc", async () => {
    const original = { ...storePlatform };
    onTestFinished(() => void Object.assign(storePlatform, original));
    Object.assign(storePlatform, (onWindows ? windows : unix)(system));
    const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "ignore" });
    onTestFinished(() => void child.kill());
    const claimedAt = (mark) => {
      const path = sessionFile();
      const claim = join(`${path}.lock`, `${child.pid}-${mark}-ab@${hostname().replace(/[^\w.-]/g, "_")}`);
      mkdirSync(dirname(claim));
      writeFileSync(claim, "");
      utimesSync(claim, 1, 1);
      return openLog(path);
    };
    await expect(claimedAt(Date.now())).rejects.toThrow(`in use by process ${child.pid}`);
    (await claimedAt(Date.now() - 60_000)).close();
  });

  it("is waited for without blocking, so that its holder can let go meanwhile", async () => {
    const path = sessionFile();
    const holder = await openLog(path);
    const next = openLog(path);
    setTimeout(() => holder.close());
    (await next).close();
    expect(existsSync(`${path}.lock`)).toBe(false);
  });
});

it("leaves nothing of a fork that is aborted", async () => {
  const sessionDir = scratchDir();
  const session = createSession({ type: "session", id: "s", timestamp: "", cwd: "/p" }, []);
  const fork = new SessionStore({ agentDir: scratchDir(), sessionDir }).fork(
    { session },
    { signal: AbortSignal.abort() },
  );
  await expect(fork).rejects.toMatchObject({ name: "AbortError" });
  expect(readdirSync(sessionDir)).toEqual([]);
});
