import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { it } from "./harness/machine.ts";

const RULE = "Never touch the heron folder.";
const SUMMARY = "## Objective\n- Tidy up.";
const PASSWORD = "made-up-password";
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

/** What differs between the versions. `api` calls a running opencode, as its screen does. */
const VERSIONS = {
  opencode: {
    flags: [],
    search: (query) => ({ name: "baton_search_sessions", args: { query } }),
    start: async (api) => (await api("/session", {})).id,
    say: (api, id, text) => api(`/session/${id}/message`, { parts: [{ type: "text", text }] }),
    compact: (api, id) => api(`/session/${id}/summarize`, { providerID: "anthropic", modelID: "claude-sonnet-4-6" }),
  },
  opencode2: {
    flags: ["--standalone"],
    search: (query) => ({
      name: "execute",
      args: { code: `return tools.baton.search_sessions({ query: "${query}" })` },
    }),
    async start(api) {
      // It does not wait for its MCP servers.
      await until(async () => expect(JSON.stringify(await api("/api/mcp"))).toContain('"connected"'));
      return (await api("/api/session", {})).data.id;
    },
    async say(api, id, text) {
      await api(`/api/session/${id}/prompt`, { text });
      await api(`/api/experimental/session/${id}/wait`, {});
    },
    async compact(api, id, mock) {
      mock.script({ text: SUMMARY });
      await api(`/api/session/${id}/compact`, {});
      await api(`/api/experimental/session/${id}/wait`, {});
    },
  },
};

async function serve({ env, project }) {
  const child = spawn("opencode", ["serve", "--hostname", "127.0.0.1", "--port", "0"], {
    cwd: project,
    env: { ...env, PWD: project, OPENCODE_SERVER_PASSWORD: PASSWORD },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const stop = async () => void (child.kill() && (await ended));
  onTestFinished(stop);
  let url: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    url = /http:\S+/.exec(line)?.[0];
    if (url) break;
  }
  const headers = { authorization: `Basic ${btoa(`opencode:${PASSWORD}`)}`, "content-type": "application/json" };
  const api = async (path, body?) => {
    const response = await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
  return { api, stop };
}

it.for(["opencode", "opencode2"])("%s gets all that setup gives, and does without", async (agent, { machine }) => {
  const { flags, search, start, say, compact } = VERSIONS[agent];
  const { mock, home } = machine;
  machine.choose(agent);
  machine.env.XDG_CONFIG_HOME = join(home, "my config");
  const usual = readFileSync(join(home, ".config/opencode/opencode.json"), "utf8").slice(1, -1);
  // Version 1 would add the schema itself. A compaction would keep a session as short as this one whole.
  const original = `{
\t"$schema": "https://opencode.ai/config.json",
\t${usual}, // mine
\t"compaction": { "preserve_recent_tokens": 0 },
}
`;
  const settings = machine.write("my config/opencode/opencode.jsonc", original);
  // Version 1 fetches this package at its first start. Until it has, a start with any plug-in can wait for a minute.
  const dependencies = { "@opencode-ai/plugin": "*" };
  machine.write("my config/opencode/package-lock.json", { packages: { "": { dependencies } } });
  machine.write("my config/opencode/node_modules/.package-lock.json", {});
  machine.write("my config/opencode/.gitignore", "node_modules\n");
  const files = readdirSync(dirname(settings));
  const own = join(home, ".xcsh/agent/baton");
  const lastOf = (role) => mock.requests.at(-1).items.flatMap((item) => (item.role === role ? item.text : []));
  const withRule = () => mock.requests.at(-1).items.filter(({ text }) => text?.includes(RULE));
  const brief = [{ role: "user", text: expect.stringMatching(/^<baton-brief>/) }];
  const archived = async () => {
    const folder = join(home, "restored");
    rmSync(folder, { recursive: true, force: true });
    await machine.baton("restore", "--all", "--into", folder);
    const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
    return files.map((name) => readFileSync(join(folder, name), "utf8")).join();
  };

  // Claude Code's copy of the skill is one that opencode reads too.
  expect(await machine.baton("setup", "--yes", "opencode", "claude-code")).toMatchObject({ status: 0, stderr: "" });
  const { api, stop } = await serve(machine);
  const id = await start(api);
  await say(api, id, RULE);
  await until(async () => expect(await archived()).toContain(RULE));
  expect(lastOf("system").join().split("<name>baton</name>")).toHaveLength(2);

  mock.script({ call: search("heron") });
  await say(api, id, "Look it up.");
  expect(lastOf("result").join()).toContain(RULE);
  expect(existsSync(join(own, "runs/compacted"))).toBe(false);

  // Version 2 always keeps the last turn, and the search has put the rule into that.
  await say(api, id, "Thanks.");
  await compact(api, id, mock);
  await say(api, id, "Go on.");
  expect(withRule()).toEqual(brief);
  expect(lastOf("user").at(-1)).toBe("Go on.");
  // Baton notes each time that it is asked.
  rmSync(join(own, "runs/compacted"));
  await say(api, id, "And on.");
  expect(withRule()).toEqual(brief);
  expect(existsSync(join(own, "runs/compacted"))).toBe(false);
  // So that only a later turn's backup can hold that turn.
  await until(async () => expect(await archived()).toContain("And on."));
  await stop();

  const run = (text) => machine.run(["opencode", "run", ...flags, "--session", id, text]);
  const restarted = await run("Restarted");
  expect(restarted).toMatchObject({ status: 0, stdout: "Done.\n" });
  expect(withRule()).toEqual(brief);
  await until(async () => expect(await archived()).toContain("Restarted"));
  expect(await archived()).not.toContain("baton-brief");

  rmSync(join(own, "from-agents.sh"));
  // Whether opencode names its model first is up to its own timing.
  const { stderr, ...alone } = await run("Alone");
  const complaints = stripVTControlCharacters(stderr)
    .replace(/^> build .*/m, "")
    .trim();
  expect({ ...alone, complaints }).toEqual({ status: 0, stdout: "Done.\n", complaints: "" });
  expect(lastOf("user").at(-1)).toBe("Alone");
  expect(withRule()).toEqual([]);
  expect(mock.refusals).toEqual([]);

  expect(await machine.baton("setup", "--remove", "--yes")).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(settings, "utf8")).toBe(original);
  expect(readdirSync(dirname(settings))).toEqual(files);
});

it("warns of what would keep version 1 from its plug-in, and keeps to one settings file", async ({ machine }) => {
  Object.assign(machine.env, { OPENCODE_CONFIG_DIR: join(machine.home, "other"), OPENCODE_PURE: "1" });
  const setup = async () => JSON.parse((await machine.baton("setup", "opencode", "--yes", "--json")).stdout);
  machine.write("other/.gitignore", "node_modules\n");
  const { changes, agents } = await setup();
  expect(changes).toContainEqual(expect.objectContaining({ path: join(machine.home, "other/opencode.json") }));
  expect(agents[0].steps).toEqual([expect.stringContaining("OPENCODE_PURE"), expect.stringContaining("npm")]);

  delete machine.env.OPENCODE_PURE;
  machine.write("other/node_modules/.package-lock.json", {});
  machine.write("other/opencode.jsonc", {});
  expect(await setup()).toMatchObject({ changes: [], agents: [{ steps: [] }] });
});
