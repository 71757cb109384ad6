// The built program's file operations, with nothing but Node, so that they can be checked on any system:
// node --test scripts/check-platform.mjs
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { cli, root } from "./workspace.mjs";

const cwd = realpathSync.native(mkdtempSync(join(tmpdir(), "baton it's ")));
after(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));

const kept = Object.entries(process.env).filter(([name]) => /^(PATH|SystemRoot|ProgramFiles|TEMP|TMPDIR)$/i.test(name));
const options = { cwd, env: { ...Object.fromEntries(kept), HOME: cwd, USERPROFILE: cwd } };
const example = readFileSync(join(root, "examples/retry-backoff.jsonl"), "utf8");
const read = (name) => readFileSync(join(cwd, name), "utf8");
const write = (name, text) => writeFileSync(join(cwd, name), text);

function baton(args, input = "", expectedStatus = 0) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], {
    ...options,
    input,
    encoding: "utf8",
  });
  assert.equal(status, expectedStatus, stderr);
  return stdout + stderr;
}

test("repairs a file, and keeps the original", () => {
  write("torn.jsonl", `${example}{"ty`);
  baton(["repair", "torn.jsonl"]);
  baton(["check", "torn.jsonl"]);
  assert.equal(read("torn.jsonl.bak"), `${example}{"ty`);
});

test("migrates an older version at the first append, and reads on", () => {
  write("old.jsonl", example.replace('"version":3', '"version":2'));
  assert.match(baton(["resume", "old.jsonl"], "/name moved\n/session\n"), /Messages: 25/);
  assert.match(read("old.jsonl"), /^.*"version":3[\s\S]*"moved"/);
});

test("forks, continues, exports over a file and imports", () => {
  write("source.jsonl", example);
  baton(["fork", "source.jsonl"], "/name forked\n/export page.html\n/export page.html\n");
  assert.match(baton(["-c"], "/name\n"), /Session name: forked/);
  assert.match(baton([], "/import page.html\n/name\n"), /Session name: forked/);
});

test("refuses a second writer, but not after the first was killed", async () => {
  write("held.jsonl", example);
  const holder = spawn(process.execPath, [cli, "resume", "held.jsonl"], options);
  try {
    holder.stdin.write("/name\n");
    await once(holder.stdout, "data");
    assert.match(baton(["resume", "held.jsonl"], "", 1), new RegExp(`in use by process ${holder.pid}`));
  } finally {
    holder.kill("SIGKILL");
    await once(holder, "exit");
  }
  baton(["resume", "held.jsonl"], "/name free\n");
  assert.deepEqual(
    readdirSync(cwd).filter((name) => /\.(lock|tmp)$/.test(name)),
    [],
  );
});

test("runs a command in bash", () => {
  assert.match(baton(["--no-session"], '!echo "$((6 * 7)) $BASH_VERSION"\n'), /42 \d/);
});

test("searches by word", () => {
  assert.match(baton(["search", "idempotency"]), /forked/);
});
