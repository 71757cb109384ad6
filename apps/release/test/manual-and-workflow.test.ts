import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "@baton/test-support";
import { expect, it } from "vitest";
import { defineSubcommand, entriesOf } from "../../cli/src/args/define-subcommand.ts";
import { SUBCOMMANDS } from "../../cli/src/subcommands/index.ts";
import { sandbox } from "../../cli/test/support/sandbox.ts";

it("docs/commands.md names every flag and command", async () => {
  const { run } = sandbox();
  const [help, commands] = await Promise.all([run(["help"]), run([], { input: ["/help"] })]);
  const words = [...help.stdout.match(/(?<=^ {2})-\S+( \S+)*/gm), ...commands.stdout.match(/(?<=^ *)\/\w+/gm)];
  for (const [name, entry] of entriesOf(SUBCOMMANDS)) {
    const { command } = await defineSubcommand(name, entry);
    words.push(`baton ${name}`, ...command.options.map(({ flags }) => `baton ${name} ${flags}`));
  }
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
