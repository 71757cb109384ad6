import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { repoRoot } from "@baton/test-support";
import { test } from "vitest";
import { type Agent, environment, PROMPT_COMMANDS, settingsFiles } from "./agents.ts";
import { MockProvider, type Request } from "./mock-provider.ts";

const RUN_LIMIT_MS = 180_000;

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A scratch HOME with one project, where every real agent is set up to talk to one mock. */
export class Machine {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "baton-agents-")));
  project = join(this.home, "project");
  readonly mock = new MockProvider();
  /** All that a program started here finds in its environment. */
  readonly env: Record<string, string> = { HOME: this.home, TMPDIR: join(this.home, "tmp"), LANG: "C.UTF-8" };

  async start(): Promise<void> {
    const programs = process.env.BATON_TEST_AGENT_PATH;
    if (
      !programs ||
      Object.values(networkInterfaces())
        .flat()
        .some((address) => !address?.internal)
    ) {
      throw new Error("The real agents run only where loopback is the whole network: use `npm run test:agents`.");
    }
    const url = await this.mock.start();
    const PATH = [programs, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
    Object.assign(this.env, environment(url), { PATH });
    for (const folder of [this.project, join(this.home, "tmp")]) mkdirSync(folder);
    for (const [path, content] of Object.entries(settingsFiles(url, this.project))) this.write(path, content);
  }

  stop(): void {
    this.mock.stop();
    // Codex leaves a daemon, which would go on writing to the folder that is being removed.
    for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
      try {
        if (readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${this.home}`))
          process.kill(Number(pid), "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Both versions of opencode install `opencode`. This makes it the agent's own, as on a machine that has no other. */
  choose(agent: Agent): void {
    const other = agent === "opencode2" ? "opencode-ai@" : "@opencode-cli@";
    const folders = this.env.PATH?.split(delimiter) ?? [];
    this.env.PATH = folders.filter((folder) => !folder.includes(other)).join(delimiter);
  }

  /** Writes a file under HOME, an object as JSON, and returns its path. */
  write(path: string, content: object | string): string {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
    return file;
  }

  /** Runs any installed program, such as ccusage, in the project. */
  async run([program = "", ...args]: string[], cwd = this.project): Promise<Run> {
    const env = { ...this.env, PWD: cwd };
    const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], timeout: RUN_LIMIT_MS });
    const [stdout, stderr, [status]] = await Promise.all([
      readText(child.stdout),
      readText(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  baton(...args: string[]): Promise<Run> {
    return this.run([process.execPath, join(repoRoot, "apps/cli/dist/baton.js"), ...args]);
  }

  /** One turn of a real agent, in a new session or in session `id`. Returns its last request, which the mock took. */
  async prompt(agent: Agent, text: string, id?: string): Promise<Request> {
    const { requests, refusals } = this.mock;
    const before = { requests: requests.length, refusals: refusals.length };
    const { status, stdout, stderr } = await this.run(PROMPT_COMMANDS[agent](text, id));
    const refused = refusals.slice(before.refusals);
    if (refused.length > 0)
      throw new Error(`The provider refuses what ${agent} sent: ${[...new Set(refused)].join("; ")}`);
    const request = requests.slice(before.requests).at(-1);
    if (status !== 0 || !request) throw new Error(`${agent} ended with status ${status}:\n${stdout}\n${stderr}`);
    return request;
  }
}

/** vitest's `it`, with a new `machine` for each test. */
export const it = test.extend<{ machine: Machine }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  async machine({}, use) {
    const machine = new Machine();
    try {
      await machine.start();
      await use(machine);
    } finally {
      machine.stop();
    }
  },
});
