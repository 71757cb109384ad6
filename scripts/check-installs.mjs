// Installs Baton as a user would, from its tarball and from a git URL, and uses each on every Node given.
// It needs the registry, for SQLite's binary, so it is no part of `npm test`. The git install takes what is committed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./workspace.mjs";

const nodes = [process.execPath, ...process.argv.slice(2)];
const scratch = mkdtempSync(join(tmpdir(), "baton-installs-"));
const run = (command, args, options) => execFileSync(command, args, { encoding: "utf8", ...options }).trim();

async function use(node, baton, options) {
  const json = (...args) => JSON.parse(run(node, [baton, ...args, "--json"], options));
  const settings = join(options.env.HOME, ".claude/settings.json");
  mkdirSync(dirname(settings));
  json("setup", "claude-code", "--yes");
  assert.match(readFileSync(settings, "utf8"), /from-agents\.sh/);
  const launcher = join(options.env.HOME, ".xcsh/agent/baton/from-agents.sh");
  assert.equal(run("sh", [launcher, "--version"], options), run(node, [baton, "--version"], options));
  const [row] = json("search", "backoff", "retries", "--all");
  assert.match(row.hits[0].snippet, /retr/i);
  const { id } = json("handoff", row.id, "--to", "codex");
  json("backup");
  rmSync(row.path);
  json("restore", row.id);
  assert(existsSync(row.path));

  const server = spawn(node, [baton, "serve"], { ...options, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  try {
    const link = new URL(String(await once(server.stdout, "data")));
    assert.match(await (await fetch(link)).text(), /<div id="app" data-agents="[^"]*codex/);
    link.pathname = "/api/sessions";
    assert.match(await (await fetch(link)).text(), new RegExp(id));
  } finally {
    server.kill();
    // It writes to its HOME as it leaves.
    await ended;
  }
}

try {
  const tarball = run("npm", ["pack", "--silent", "--pack-destination", scratch], { cwd: root }).split("\n").at(-1);
  const commit = run("git", ["rev-parse", "HEAD"], { cwd: root });
  for (const [name, source] of [
    ["tarball", join(scratch, tarball)],
    ["git", `git+${pathToFileURL(root).href}#${commit}`],
  ]) {
    const cwd = join(scratch, name);
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), "{}");
    run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", source], { cwd });
    const installed = join(cwd, "node_modules/baton");
    for (const node of nodes) {
      const home = mkdtempSync(join(cwd, "home-"));
      cpSync(join(installed, "examples/retry-backoff.jsonl"), join(home, ".pi/agent/sessions/app/a.jsonl"));
      await use(node, join(installed, "apps/cli/dist/baton.js"), { cwd, env: { PATH: process.env.PATH, HOME: home } });
      console.log(
        `Installed from the ${name}, Baton sets up, searches, hands off, backs up and serves on Node ${run(node, ["--version"])}.`,
      );
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
