import { execFileSync } from "node:child_process";
import { describeWith, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { defineSubcommand, entriesOf } from "../src/args/define-subcommand.ts";
import { shortHelp } from "../src/args/help.ts";
import { parseWords } from "../src/args/parse.ts";
import { SUBCOMMANDS } from "../src/subcommands/index.ts";
import { agentsSandbox } from "./support/agents.ts";
import { sandbox } from "./support/sandbox.ts";
import { terminal } from "./support/terminal.ts";

it("has a help that fits one screen", () => {
  const lines = shortHelp(SUBCOMMANDS).trimEnd().split("\n");
  expect([lines.length < 24, lines.filter((line) => line.length > 80)]).toEqual([true, []]);
});

it.each([...entriesOf(SUBCOMMANDS)])("%s accepts its own examples", async (name, entry) => {
  const { examples } = (await entry.load()).default;
  expect(examples).not.toEqual([]);
  for (const [line] of examples) {
    const [first, ...words] = line.split(/ [>|]/)[0].match(/"[^"]*"|'[^']*'|\S+/g);
    expect([first, parseWords((await defineSubcommand(name, entry)).command, words, "")]).toEqual([name, true]);
  }
});

it("gives a flag's result, takes the folder on either side, and drops no repeated value", async () => {
  const { run, store, agentDir } = sandbox();
  const path = store("abcd", [user("hello")]);
  const [flag, named, checked, twice, unpicked] = await Promise.all([
    run(["--dump", "abcd"]),
    run(["--agent-dir", agentDir, "dump", "last"], { env: { BATON_AGENT_DIR: "/nowhere" } }),
    run(["check", "hello", "--json"]),
    run(["--search", "a", "--search", "b"]),
    run(["export"]),
  ]);
  expect([named, flag.stdout]).toEqual([flag, expect.stringContaining("hello")]);
  expect(JSON.parse(checked.stdout)).toMatchObject({ path, entryCount: 1, problems: [] });
  expect([twice, unpicked]).toMatchObject(
    ["--search was given twice", "Pass a REF"].map((text) => ({ status: 1, stderr: expect.stringContaining(text) })),
  );
});

describeWith(["bash", "fish", "zsh", "tmux"], "completion", () => {
  const scriptFor = async (box, shell) => box.write(shell, (await box.run(["completion", shell])).stdout);
  const cases = [
    ["ex", "export"],
    ["export x --for", "--force --format"],
    ["export --theme d", "dark"],
  ];

  it("works in bash and fish", async () => {
    const box = sandbox();
    const [bash, fish] = await Promise.all(["bash", "fish"].map((shell) => scriptFor(box, shell)));
    const words = (shell, script) =>
      execFileSync(shell, ["-c", script], { env: box.env, encoding: "utf8" }).match(/^\S+/gm).sort().join(" ");
    for (const [typed, offered] of cases) {
      const inBash = `. ${bash}; COMP_WORDS=(baton ${typed}); COMP_CWORD=${typed.split(" ").length}; _baton; printf '%s\\n' "\${COMPREPLY[@]}"`;
      expect([words("bash", inBash), words("fish", `source ${fish}; complete -C 'baton ${typed}'`)]).toEqual([
        offered,
        offered,
      ]);
    }
  });

  it("works in zsh", async () => {
    const box = sandbox();
    const script = await scriptFor(box, "zsh");
    const pane = await terminal(box, ["--version"]);
    await pane.tmux("respawn-pane", "-k", "zsh", "-f");
    await pane.enter(`autoload compinit; compinit -uD; . ${script}; echo loaded$?`);
    await pane.sees("loaded0");
    await pane.type("baton expo\t--the\td\t");
    await pane.sees("baton export --theme dark");
  });
});

describeWith("tmux", "in a terminal", () => {
  it("a missing REF is picked", async () => {
    const box = agentsSandbox();
    box.session("claude-code", "ab12cd34", "Fix the login");
    const pane = await terminal(box, ["check"]);
    await pane.sees(/Check a session.*Fix the login/s);
    await pane.press("Enter");
    expect(await pane.exits()).toContain("No problems in");
  });
});
