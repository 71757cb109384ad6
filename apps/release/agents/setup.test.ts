import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sessionText, user } from "@baton/test-support";
import { expect, vi } from "vitest";
import { withCodexServer } from "./harness/codex-server.ts";
import { it } from "./harness/machine.ts";

const RULE = "Never touch the walrus table, whatever happens.";
const PAST = "The kumquat importer skips blank rows";
const QUERY = { query: "kumquat importer" };
const SKILL = /- baton: |<name>baton<\/name>/;
const FULL = 990_000;
const PATIENCE = { timeout: 60_000, interval: 100 };

const read = (machine, path) => readFileSync(join(machine.home, path), "utf8");
const lastRequest = (machine) => JSON.stringify(machine.mock.requests.at(-1).items);

async function json(machine, ...args) {
  const run = await machine.baton(...args, "--json");
  expect(run).toMatchObject({ status: 0, stderr: "" });
  return JSON.parse(run.stdout);
}

async function succeeds(machine, ...command) {
  const run = await machine.run(command);
  expect(run).toMatchObject({ status: 0 });
  expect(machine.mock.refusals).toEqual([]);
  return run.stdout + run.stderr;
}

const setUp = (machine, agent, ...flags) => json(machine, "setup", agent, "--yes", ...flags);
const stepsOf = async (machine, agent) => (await setUp(machine, agent, "--dry-run")).agents[0].steps;

/** The past session lies where only a variable leads, which the agent must pass on. */
function scriptSearch(machine, call) {
  machine.env.PI_CODING_AGENT_DIR = join(machine.home, "moved");
  machine.write(
    "moved/sessions/-project/past.jsonl",
    sessionText([user(PAST)], { id: "a1b2c3d4", cwd: machine.project }),
  );
  machine.mock.script({ call });
}

function expectRecall(machine) {
  const result = machine.mock.requests.at(-1).items.findLast(({ role }) => role === "result");
  expect(result.text).toContain(PAST);
  expect(lastRequest(machine)).toMatch(SKILL);
}

/** The launcher names the agent folder in its command line, and Baton has it in its environment. */
const batonProcesses = ({ home }) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return ["cmdline", "environ"].some((file) =>
        readFileSync(`/proc/${pid}/${file}`, "utf8").includes(`${home}/.xcsh/agent`),
      );
    } catch {
      return false;
    }
  });
const batonEnds = (machine) => vi.waitFor(() => expect(batonProcesses(machine)).toEqual([]), PATIENCE);

async function expectBackup(machine, agent) {
  await batonEnds(machine);
  const [{ id, path }] = await json(machine, "list", "--source", agent);
  const original = readFileSync(path, "utf8");
  rmSync(path);
  await json(machine, "restore", id);
  expect(readFileSync(path, "utf8")).toBe(original);
}

async function expectNoBriefAsPrompt(machine, id) {
  const { entries } = await json(machine, "show", id);
  const holders = entries.filter((entry) => JSON.stringify(entry).includes("<baton-brief>"));
  expect(holders.filter(({ type }) => type !== "custom").map(({ customType }) => customType)).toEqual([
    "baton.injected",
    "baton.injected",
  ]);
}

/** `turn` runs with the launcher's Baton gone, and then with the launcher gone too. After that, setup is undone. */
async function breakAndRemove(machine, agent, turn) {
  expect(await setUp(machine, agent)).toMatchObject({ changes: [], kept: [], agents: [{ steps: [] }] });
  const launcher = ".xcsh/agent/baton/from-agents.sh";
  const whole = read(machine, launcher);
  machine.write(launcher, whole.replaceAll("dist/baton.js", "gone/baton.js").replaceAll("'baton'", "'gone'"));
  await turn();
  await batonEnds(machine);
  expect(read(machine, ".xcsh/agent/baton/runs/turn")).toMatch(/^127\n.*is gone/);
  rmSync(join(machine.home, ".xcsh"), { recursive: true });
  await turn();
  await setUp(machine, agent, "--remove");
}

it("Claude Code recalls, gets its brief and is backed up, and outlives Baton", async ({ machine }) => {
  let id = "";
  async function claude(text) {
    const resume = id ? ["--resume", id] : [];
    const output = await succeeds(
      machine,
      "claude",
      "-p",
      text,
      ...resume,
      "--output-format",
      "stream-json",
      "--verbose",
      "--include-hook-events",
    );
    const events = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    id = events.at(-1).session_id;
    const hookRuns = events.filter(({ subtype }) => subtype === "hook_response");
    for (const run of hookRuns) expect(run).toMatchObject({ outcome: "success", stderr: "" });
    return hookRuns;
  }
  async function compacted() {
    for (const text of ["/compact", "Go on."]) await claude(text);
    return lastRequest(machine);
  }
  for (const text of [RULE, "Look around."]) await claude(text);
  expect(await compacted()).not.toContain(RULE);

  await setUp(machine, "claude-code");
  expect(await compacted()).toContain(RULE);
  // Its hook runs before the compaction is written down, when the transcript still has the earlier brief in context.
  machine.mock.script({ text: "That was long.", inputTokens: FULL });
  for (const text of ["Read it all.", "Go on."]) await claude(text);
  expect(lastRequest(machine)).toContain(RULE);
  expect(lastRequest(machine).match(/<baton-brief>/g)).toHaveLength(1);
  await expectNoBriefAsPrompt(machine, id);
  await expectBackup(machine, "claude-code");

  id = "";
  scriptSearch(machine, { name: "mcp__baton__search_sessions", args: QUERY });
  await claude("Recall the fruit.");
  expectRecall(machine);
  await batonEnds(machine);

  await succeeds(machine, "claude", "mcp", "add", "--scope", "user", "own", "--", "true");
  await breakAndRemove(machine, "claude-code", async () => {
    expect((await claude("/compact")).length).toBeGreaterThan(0);
    expect((await claude("Go on.")).length).toBeGreaterThan(0);
  });
  expect(await claude("Go on.")).toEqual([]);
  expect(Object.keys(JSON.parse(read(machine, ".claude.json")).mcpServers)).toEqual(["own"]);
});

it("Codex recalls, gets its brief and is backed up once its hooks are trusted, and outlives Baton", async ({
  machine,
}) => {
  // With full access it would ask for no approval anyway.
  const config = read(machine, ".codex/config.toml").replace("danger-full-access", "read-only");
  machine.write(".codex/config.toml", config);
  let threadId = "";
  const say = (codex, text) => codex.turn("turn/start", { threadId, input: [{ type: "text", text }] });
  async function compacted(codex) {
    threadId = (await codex.ask("thread/start", { cwd: machine.project })).thread.id;
    // Codex itself carries over the last 20,000 tokens of prompts.
    for (const text of [RULE, `Here is the log:\n${"one more line of it\n".repeat(4500)}`]) await say(codex, text);
    await codex.turn("thread/compact/start", { threadId });
    await say(codex, "Go on.");
    return lastRequest(machine);
  }
  expect(await withCodexServer(machine, compacted)).not.toContain(RULE);

  expect((await setUp(machine, "codex")).agents[0].steps).toEqual([expect.stringContaining("trust Baton's hooks")]);
  const args = `text(await tools.mcp__baton__search_sessions(${JSON.stringify(QUERY)}))`;
  scriptSearch(machine, { name: "exec", args });
  await machine.prompt("codex", "Recall the fruit.");
  expectRecall(machine);

  await withCodexServer(machine, async (codex) => {
    const [{ hooks }] = (await codex.ask("hooks/list", { cwds: [machine.project] })).data;
    function answer(stateOf) {
      const value = Object.fromEntries(hooks.map((hook) => [hook.key, stateOf(hook)]));
      return codex.ask("config/value/write", { keyPath: "hooks.state", value, mergeStrategy: "upsert" });
    }
    await answer(() => ({ trusted_hash: "sha256:of-an-earlier-hook" }));
    expect(await stepsOf(machine, "codex")).toEqual([expect.stringContaining("trust Baton's hooks")]);
    await answer(({ currentHash }) => ({ trusted_hash: currentHash, enabled: false }));
    await succeeds(machine, "codex", "features", "disable", "hooks");
    expect((await stepsOf(machine, "codex")).join()).toMatch(/^Run codex features enable hooks.*on again/);
    await succeeds(machine, "codex", "features", "enable", "hooks");
    await answer(() => ({ enabled: true }));

    expect(await compacted(codex)).toContain(RULE);
    machine.mock.script({ call: { name: "exec", args: "text(1)" }, inputTokens: FULL });
    await say(codex, "Read it all.");
    expect(machine.mock.requests.at(-1).items.filter(({ role }) => role === "call")).toEqual([]);
    expect(lastRequest(machine)).toContain(RULE);
  });
  await expectNoBriefAsPrompt(machine, threadId);
  await expectBackup(machine, "codex");

  const hookRuns = () =>
    withCodexServer(machine, async (codex) => {
      await codex.ask("thread/resume", { threadId });
      await codex.turn("thread/compact/start", { threadId });
      await say(codex, "Go on.");
      return codex.hookRuns;
    });
  await breakAndRemove(machine, "codex", async () => {
    const quiet = { status: "completed", entries: [] };
    expect(await hookRuns()).toMatchObject([quiet, quiet]);
  });
  expect(await hookRuns()).toEqual([]);
  expect(lastRequest(machine)).not.toMatch(SKILL);
  expect(read(machine, ".codex/config.toml")).not.toContain("mcp_servers");
  expect(read(machine, ".codex/config.toml")).toContain("trusted_hash");
  expect(JSON.parse(read(machine, ".codex/hooks.json"))).toEqual({});
});

it("Gemini CLI recalls and is backed up, shares Codex's skill, and outlives Baton", async ({ machine }) => {
  async function gemini() {
    expect(await succeeds(machine, "gemini", "-p", "Recall the fruit.")).not.toMatch(/hook|conflict|invalid/i);
  }
  const path = ".gemini/settings.json";
  const settings = read(machine, path);
  machine.write(path, `// Mine.\n{"hooksConfig": {"enabled": false}, "mcp": {"allowed": ["own"]}}`);
  expect((await stepsOf(machine, "gemini")).join()).toMatch(/hooksConfig\.enabled.*mcp\.allowed/);
  machine.write(path, `// Mine.\n${settings}`);

  await setUp(machine, "gemini");
  await setUp(machine, "codex");
  await gemini();
  await expectBackup(machine, "gemini");
  await setUp(machine, "codex", "--remove");
  scriptSearch(machine, { name: "mcp_baton_search_sessions", args: QUERY });
  await gemini();
  expectRecall(machine);
  await batonEnds(machine);

  await succeeds(machine, "gemini", "mcp", "add", "--scope", "user", "own", "true");
  await breakAndRemove(machine, "gemini", gemini);
  await gemini();
  expect(lastRequest(machine)).not.toMatch(SKILL);
  expect(read(machine, path)).toMatch(/^\/\/ Mine\..*"own"/s);
  expect(read(machine, path)).not.toMatch(/baton|hooks/);
});
