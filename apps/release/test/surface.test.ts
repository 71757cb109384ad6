// A line in these snapshots is a promise. Lines may be added; one that changes or goes breaks somebody's program.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "../../cli/test/support/sandbox.ts";
import { publicTypes } from "./support/public-types.ts";
import { libraries } from "./support/workspace.ts";

const types = publicTypes(libraries.map(({ folder }) => folder));
const asFile = (lines) => `${lines.join("\n")}\n`;

it.each(libraries)("$name keeps its exports", async ({ name, folder }) => {
  await expect(asFile(types.get(folder))).toMatchFileSnapshot(`surface/${name}.txt`);
});

it("the app keeps its flags, commands and --json fields, and the manual has each", async () => {
  const { run, store } = sandbox();
  store("abcd", [user("hello")]);
  const [help, commands, list, search] = await Promise.all([
    run(["--help"]),
    run([], { input: ["/help"] }),
    run(["--list", "--json"]),
    run(["--search", "hello", "--json"]),
  ]);
  const fields = (flag, { stdout }) =>
    Object.entries(JSON.parse(stdout)[0]).map(([name, value]) => `${flag} --json ${name}: ${typeof value}`);
  const words = [...help.stdout.match(/(?<=^ {2})-\S+( \S+)*/gm), ...commands.stdout.match(/(?<=^ *)\/\w+/gm)];
  await expect(asFile([...words, ...fields("--list", list), ...fields("--search", search)].sort())).toMatchFileSnapshot(
    "surface/cli.txt",
  );
  const manual = readFileSync(join(repoRoot, "docs/commands.md"), "utf8");
  expect(words.map((word) => /(--|\/)[\w-]+/.exec(word)[0]).filter((word) => !manual.includes(word))).toEqual([]);
});

it("the GitHub workflow has a job for every package", () => {
  const workflow = readFileSync(join(repoRoot, ".github/workflows/ci.yml"), "utf8");
  const names = [...libraries.map(({ name }) => name), "cli", "bench", "release"];
  expect(names.filter((name) => !workflow.includes(` - ${name}\n`))).toEqual([]);
});
