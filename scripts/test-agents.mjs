// Runs apps/release/agents, where the only network is loopback. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { installRealAgents } from "./real-agents.mjs";
import { buildCli, install, root } from "./workspace.mjs";

install();
buildCli();
const folders = await installRealAgents();

const vitest = [join(root, "node_modules/.bin/vitest"), "run", "--config", "agents/vitest.config.ts"];
// With process ids of their own, the daemons that Codex starts end with the tests.
const namespaces = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"];
const isolated = [...namespaces, "sh", "-c", 'PATH="$PATH:/usr/sbin" ip link set lo up && "$@"', "sh"];
const { status, error } = spawnSync("unshare", [...isolated, ...vitest, ...process.argv.slice(2)], {
  cwd: join(root, "apps/release"),
  stdio: "inherit",
  env: { ...process.env, BATON_TEST_AGENT_PATH: folders.join(delimiter) },
});
if (error) console.error(`Could not run unshare, which these tests need (Linux only): ${error.message}`);
process.exit(status ?? 1);
