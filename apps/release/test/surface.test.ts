// A line under surface/ is a promise of that release. No option of the test runner rewrites one.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { repoRoot, user } from "@baton/test-support";
import { beforeAll, describe, expect, it } from "vitest";
import { defineSubcommand, entriesOf } from "../../cli/src/args/define-subcommand.ts";
import { SUBCOMMANDS } from "../../cli/src/subcommands/index.ts";
import { sandbox } from "../../cli/test/support/sandbox.ts";
import { publicTypes } from "./support/public-types.ts";
import { libraries, readJson } from "./support/workspace.ts";

const surface = join(import.meta.dirname, "surface");
/** A patch release offers what its minor release does, so the two have one record. */
const version = readJson(repoRoot, "package.json").version.replace(/\d+$/, "0");
const folders = libraries.map(({ folder }) => folder);

function promised(release, name) {
  const path = join(surface, release, `${name}.txt`);
  return existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n") : [];
}

/** Any text will do where one of a few was promised. */
function broken(lines, present) {
  const now = new Set(present);
  return lines.filter((line) => !now.has(line) && !now.has(line.replace(/ = ".*"$/, " = string")));
}

/** What this version offers must be written down too. With BATON_TEST_RECORD it is added. */
function expectRecorded(name, present) {
  if (process.env.BATON_TEST_RECORD) {
    const lines = [...new Set([...promised(version, name), ...present])].sort();
    mkdirSync(join(surface, version), { recursive: true });
    writeFileSync(join(surface, version, `${name}.txt`), `${lines.join("\n")}\n`);
  }
  expect(broken(present, promised(version, name))).toEqual([]);
}

const releases = [...new Set([...readdirSync(surface), version])];

describe.each(releases)("the exports of %s", (release) => {
  let types: Map<string, string[]>;
  beforeAll(() => {
    const known = libraries.flatMap(({ name }) => promised(release, name).map((line) => `${name} ${line}`));
    types = publicTypes(folders, release === version ? undefined : new Set(known));
  });

  it.each(folders.map((folder) => [basename(folder), folder]))("are kept by %s", (name, folder) => {
    if (release === version) expectRecorded(name, types.get(folder));
    expect(broken(promised(release, name), types.get(folder))).toEqual([]);
  });
});

it("the app keeps its flags, commands and --json fields, and the manual has each", async () => {
  const { run, store, write } = sandbox();
  const path = store("abcd", [user("hello")]);
  write(path.replace("abcd", "dead"), readFileSync(path, "utf8").slice(9));
  const reports = [["--list"], ["--search", "hello"], ["list"], ["search", "hello"]];
  const [help, commands, ...rows] = await Promise.all([
    run(["help"]),
    run([], { input: ["/help"] }),
    ...reports.map((words) => run([...words, "--all", "--json"])),
  ]);
  const fields = rows.flatMap(({ stdout }, at) =>
    JSON.parse(stdout).flatMap((row) =>
      Object.entries(row).map(([name, value]) => `${reports[at][0]} --json ${name}: ${typeof value}`),
    ),
  );
  const words = [...help.stdout.match(/(?<=^ {2})-\S+( \S+)*/gm), ...commands.stdout.match(/(?<=^ *)\/\w+/gm)];
  for (const [name, entry] of entriesOf(SUBCOMMANDS)) {
    const { command } = await defineSubcommand(name, entry);
    words.push(`baton ${name}`, ...command.options.map(({ flags }) => `baton ${name} ${flags}`));
  }
  expectRecorded("cli", [...words, ...fields]);
  for (const release of releases) expect(broken(promised(release, "cli"), [...words, ...fields])).toEqual([]);
  const manual = readFileSync(join(repoRoot, "docs/commands.md"), "utf8");
  expect(
    words.map((word) => /(--|^\/)[\w-]+/.exec(word)?.[0] ?? word).filter((word) => !manual.includes(word)),
  ).toEqual([]);
});

it("the GitHub workflow has a job for every package", () => {
  const workflow = readFileSync(join(repoRoot, ".github/workflows/ci.yml"), "utf8");
  const names = ["packages", "apps"].flatMap((folder) => readdirSync(join(repoRoot, folder)));
  expect(names.filter((name) => name !== "test-support" && !workflow.includes(` - ${name}\n`))).toEqual([]);
});
