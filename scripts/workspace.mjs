// Takes a checkout from "only Node and npm" to installed and built. Plain JavaScript, since nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const cli = join(root, "apps/cli/dist/baton.js");

const bin = ["node_modules/.bin", "scripts/node_modules/.bin"].map((folder) => join(root, folder)).join(delimiter);
const lockfile = join(root, "pnpm-lock.yaml");
/** pnpm's own copy of the lockfile that it last installed. */
const installedLockfile = join(root, "node_modules/.pnpm/lock.yaml");
const builtMark = join(root, "node_modules/.baton-built");

/** Installs unless the lockfile is the one that was installed last. */
export function install() {
  const wanted = readFileSync(lockfile, "utf8");
  if (existsSync(installedLockfile) && readFileSync(installedLockfile, "utf8") === wanted) return;
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const flags = ["--frozen-lockfile", "--prod=false", "--ignore-scripts", "--config.confirm-modules-purge=false"];
  run("npx", ["-y", packageManager, "install", ...flags], { quiet: true });
}

/** Builds the CLI unless nothing has changed since the last build. */
export function buildCli() {
  // Inside a turbo task the build has just run, and running it again would rewrite files that other tasks are using.
  if (process.env.TURBO_HASH && existsSync(cli)) return;
  const builtAt = existsSync(cli) && existsSync(builtMark) ? statSync(builtMark).mtimeMs : 0;
  if (!sourceFiles().some((file) => statSync(file).mtimeMs > builtAt)) return;
  turbo(["run", "build", "--filter=@baton/cli", "--output-logs=errors-only"], { quiet: true });
  writeFileSync(builtMark, "");
}

export function turbo(args, options) {
  run("turbo", args, options);
}

/** `quiet` keeps set-up out of stdout, which belongs to the results of the command that follows. */
function run(command, args, { quiet = false } = {}) {
  // npm hands its own settings to scripts; those of a global or git install would misdirect this one.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|prefix|global_prefix|local_prefix|location|dry_run|omit|include)$/i.test(name),
  );
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", quiet ? 2 : 1, 2],
    shell: process.platform === "win32",
    env: { ...Object.fromEntries(inherited), PATH: bin + delimiter + process.env.PATH, TURBO_TELEMETRY_DISABLED: "1" },
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** What the CLI is built from. */
export function sourceFiles() {
  const packages = readdirSync(join(root, "packages")).map((name) => join(root, "packages", name));
  const files = [...packages, join(root, "apps/cli"), join(root, "apps/web")]
    .map((folder) => join(folder, "src"))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  return [lockfile, join(root, "apps/cli/tsup.config.ts"), ...files];
}
