import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const PI = "@earendil-works/pi-coding-agent";
const PI_VERSION = "1.10.0";

/** Linux's VmHWM, because a child's maxRSS starts at its parent's. */
const PEAK_PROBE = String.raw`const fs = require("node:fs");
process.on("exit", () => {
  fs.writeFileSync(__filename + ".kb", /VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1]);
});`;

export interface Run {
  seconds: number;
  /** Peak resident memory, where it was measured. */
  megabytes?: number;
}

/** Baton and pi, as whole processes on one Node, with a scratch HOME and nothing else of this environment. */
export class Programs {
  readonly dir: string;
  readonly node: string;
  /** The project in which both run. */
  readonly cwd: string;
  readonly baton = fileURLToPath(new URL("../../cli/dist/baton.js", import.meta.url));
  readonly pi: string;
  readonly piPackage: string;
  readonly #probe: string;

  constructor(dir: string, node: string | undefined) {
    this.dir = dir;
    this.cwd = join(dir, "project");
    for (const name of ["project", "home", "tmp"]) mkdirSync(join(dir, name), { recursive: true, mode: 0o700 });
    this.node = node ?? nodeForPi(dir);
    this.piPackage = join(dir, "pi/node_modules", PI);
    this.pi = join(this.piPackage, "dist/bundle/cli.js");
    if (!existsSync(this.pi)) {
      const flags = ["--prefix", join(dir, "pi"), "--ignore-scripts", "--loglevel=error"];
      execFileSync("npm", ["install", `${PI}@${PI_VERSION}`, ...flags], { stdio: ["ignore", 2, 2] });
    }
    this.#probe = join(dir, "peak.cjs");
    writeFileSync(this.#probe, PEAK_PROBE);
  }

  async run(
    args: string[],
    variables: Record<string, string> = {},
    expectedStatus = 0,
  ): Promise<Run & { stdout: string }> {
    const env = {
      PATH: process.env.PATH,
      HOME: join(this.dir, "home"),
      TMPDIR: join(this.dir, "tmp"),
      PI_OFFLINE: "1",
      ...variables,
    };
    const start = performance.now();
    const child = spawn(this.node, ["--require", this.#probe, ...args], {
      cwd: this.cwd,
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    const seconds = (performance.now() - start) / 1000;
    if (status !== expectedStatus) throw new Error(`${args.join(" ")} ended with status ${status}: ${stderr}`);
    return { seconds, megabytes: (Number(readFileSync(`${this.#probe}.kb`, "utf8")) * 1024) / 1e6, stdout };
  }
}

function nodeForPi(dir: string): string {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return process.execPath;
  const node = join(dir, "node/bin/node");
  try {
    const words = ["create", "-y", "-q", "-p", join(dir, "node"), "-c", "conda-forge", "nodejs=24"];
    if (!existsSync(node)) execFileSync("micromamba", words, { stdio: ["ignore", 2, 2] });
  } catch (cause) {
    throw new Error("pi needs Node 22.19 or newer. Name one with --node PATH, or install micromamba.", { cause });
  }
  return node;
}
