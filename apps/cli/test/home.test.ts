import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assistant, describeWith, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { agentsSandbox } from "./support/agents.ts";
import { program } from "./support/programs.ts";
import { terminal } from "./support/terminal.ts";

const SMALL = { columns: 80, rows: 24 };

function stocked() {
  const box = agentsSandbox();
  const login = box.session("claude-code", "ab12cd34", "Fix the login \x1b]0;owned\x07page");
  box.session("codex", "cd34ef56", "Tune the cache");
  const filler = Array.from({ length: 40 }, (_, at) => user(`filler ${at}`));
  const found = assistant(`${"Some words first. ".repeat(15)}Mind the zeppelin.`);
  box.store("eeee5555", [user("Write the docs"), ...filler, found, ...filler]);
  program(box, "codex");
  return {
    ...box,
    login,
    open: (options = {}) => terminal(box, [], { ...SMALL, env: program(box, "claude"), ...options }),
  };
}

describeWith("tmux", "the home screen", () => {
  it("fills the terminal at any size, shows its keys, and leaves nothing behind", async () => {
    const pane = await stocked().open();
    const lines = (await pane.sees(/→ \+ New session.*Fix the login/s)).trimEnd().split("\n");
    expect([lines.length, lines[0]]).toEqual([24, expect.stringContaining("Baton · ~/project")]);
    expect(lines.slice(-2).join()).toMatch(/read.*hand off.*share.*rename.*star.*hide.*Esc quit/);
    await pane.tmux("resize-window", "-x", "170", "-y", "50");
    await pane.type("cache");
    const wide = await pane.sees(/→ Tune the cache .* │ ~\/project.*│ ❯ Tune the cache/s);
    expect(wide.trimEnd().split("\n")).toHaveLength(50);
    await pane.press("Escape");
    expect(await pane.exits()).toMatch(/^icanon/);
    expect(pane.raw()).not.toContain("\x1b]0;owned");
  });

  it("runs the session in its agent after a few letters and Enter, however fast they come", async () => {
    const pane = await stocked().open();
    await pane.sees("New session");
    await pane.enter("logi");
    expect(await pane.exits(3)).toContain("STARTED --resume ab12cd34");
  });

  it("previews the match, reads the session there, and comes back to the same place", async () => {
    const pane = await stocked().open({ env: { PAGER: "grep -B1 zeppelin" } });
    await pane.sees("New session");
    await pane.type("zeppel");
    await pane.sees(/→ Write the docs.*Match: ….*zeppelin/s);
    await pane.press("C-o");
    await pane.sees(/zeppelin.*Press Enter to go back/s);
    await pane.press("Enter");
    await pane.sees(/> zeppel.*→ Write the docs/s);
    await pane.press("Enter");
    await pane.sees(/Match, \d+ messages before the end/);
  });

  it("comes back after a share or a hand-off, and says what failed", async () => {
    const box = stocked();
    const pane = await box.open();
    await pane.sees("New session");
    await pane.type("cache\x14");
    await pane.sees("Hand off to:");
    await pane.enter("claude");
    await pane.sees("Run claude now?");
    await pane.enter("n");
    await pane.sees("Press Enter to go back");
    await pane.press("Enter");
    await pane.sees(/→ Tune the cache +codex/);
    expect(await box.rows("list")).toHaveLength(4);
    box.write(join(box.agentDir, "baton/settings.json"), "{");
    await pane.press("C-s");
    await pane.sees(/→ Tune the cache.*settings\.json/s);
  });

  it("renames, stars and hides any agent's session, and lists the starred and the hidden", async () => {
    const box = stocked();
    const before = readFileSync(box.login);
    const pane = await box.open();
    await pane.sees("New session");
    await pane.type("login\x12");
    await pane.sees("New name for");
    await pane.enter("Login cookie");
    await pane.sees("→ Login cookie");
    await pane.press("C-f", "C-u", "C-l");
    await pane.sees(/· starred.*1\/1\n→ ★ Login cookie/s);
    await pane.press("C-x");
    await pane.sees(/No starred sessions found.*Hidden\./s);
    expect(await box.rows("list", "--hidden")).toMatchObject([{ title: "Login cookie", starred: true }]);
    await pane.press("C-l");
    await pane.sees(/· hidden.*→ ★ Login cookie.*unhide/s);
    await pane.press("C-x", "C-l");
    await pane.sees(/New session.*★ Login cookie/s);
    expect(readFileSync(box.login)).toEqual(before);
  });

  it.each([
    ["\r!echo sum-$((1+1))\r", "sum-2"],
    ["!echo sum-$((1+2))\r", "sum-3"],
    ["/name Fresh\r", "· Fresh"],
  ])("starts a new session at %j, and loses no key", async (keys, shown) => {
    const pane = await stocked().open();
    await pane.sees("New session");
    await pane.type(keys);
    await pane.sees(shown);
    await pane.press("C-d");
    await pane.exits();
  });

  it("gives the terminal back on a signal", async () => {
    const pane = await stocked().open();
    await pane.sees("New session");
    process.kill(pane.pid(), "SIGTERM");
    await pane.exits(143);
  });

  it("with no history, says where it looked and what to do", async () => {
    const box = agentsSandbox();
    box.session("codex", "cd34ef56", "Elsewhere", { cwd: box.tmp });
    const screen = await (await terminal(box, [], SMALL)).ready();
    expect(screen).toMatch(/No sessions of ~\/project yet.*~\/\.claude\/projects.*have 1 session.*baton relink/s);
  });
});

describeWith("tmux", "long output in a terminal", () => {
  function many() {
    const box = agentsSandbox();
    const long = (words) => `${words} ${"長い題名 ".repeat(20)}`;
    for (let at = 0; at < 60; at++) box.store(`part${1000 + at}`, [user(long("walrus")), assistant(long("walrus"))]);
    return box;
  }

  it.each([
    [[], "The best"],
    [["--limit", "50"], "The best of these 50"],
  ])("a search %j leaves the best row on the screen", async (flags, note) => {
    const box = many();
    const [best] = await box.rows("search", "walrus", "moon", "--limit", "1");
    const pane = await terminal(box, ["search", "walrus", "moon", ...flags], {
      ...SMALL,
      env: { PAGER: "cat" },
    });
    // The status lines take the place of a prompt.
    const screen = await pane.sees("Exit: 0");
    expect(screen).toMatch(new RegExp(`^${best.id} .*\\n.*\\n +Partial match`, "m"));
    expect(screen).toContain(note);
  });

  it("a list is paged only if it is longer than the screen", async () => {
    const pane = await terminal(many(), ["list"], { ...SMALL, env: { PAGER: "echo PAGED $(wc -l)" } });
    expect(await pane.exits()).toContain("PAGED 60");
    await pane.runAgain(["--limit", "2"]);
    await pane.losesSightOf("PAGED");
    expect(await pane.exits()).toContain("walrus");
  });
});
