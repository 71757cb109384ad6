// Installs the other agents that Baton is tested against. They take over 1 GB, so all checkouts share one copy.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Each is its makers' own npm package. bun is there to run oh-my-pi. */
const PACKAGES = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@earendil-works/pi-coding-agent@1.10.0",
  "opencode-ai@1.19.5",
  "@opencode/cli@2.2.5",
  "@github/copilot@1.0.102",
  "@google/gemini-cli@0.72.0",
  "@kilocode/cli@7.0.33",
  "@qwen-code/qwen-code@0.24.4",
  "@oh-my-pi/pi-coding-agent@18.2.3",
  "cline@3.0.76",
  "bun@1.5.0",
  "ccusage@20.0.24",
];

const cache = process.env.BATON_TEST_AGENT_CACHE ?? join(homedir(), ".cache/baton-test-agents");

/** Installs what is missing, and returns the folders that hold the programs. */
export async function installRealAgents() {
  mkdirSync(cache, { recursive: true });
  const installs = PACKAGES.map(installOne);
  // One failure must not end the process under the others, which would leave their half-made folders.
  await Promise.allSettled(installs);
  return Promise.all(installs);
}

async function installOne(spec) {
  const folder = join(cache, spec.replace("/", "-"));
  if (!existsSync(folder)) {
    console.error(`Installing ${spec} in ${cache}`);
    // A folder under the final name is always a finished install.
    const staging = mkdtempSync(join(cache, "partial-"));
    try {
      const flags = ["--prefix", staging, "--no-audit", "--no-fund", "--loglevel=error"];
      await promisify(execFile)("npm", ["install", ...flags, spec], { cwd: staging });
      if (!existsSync(folder)) renameSync(staging, folder);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  return join(folder, "node_modules/.bin");
}
