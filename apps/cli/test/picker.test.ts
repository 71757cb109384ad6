import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assistant, describeWith, sessionText, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { anthropicEnv } from "../../../packages/session-agent/test/mock-model.ts";
import { historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";
import { editorWith, terminal } from "./support/terminal.ts";

function hoursOld(path, hours) {
  const time = new Date(Date.now() - (hours + 0.5) * 3_600_000);
  const text = readFileSync(path, "utf8");
  writeFileSync(path, text.replace(/"timestamp":"[^"]+"/g, `"timestamp":"${time.toISOString()}"`));
  utimesSync(path, time, time);
  return path;
}

/** Three sessions of this project, one a fork, and a pi session of another project. */
function stocked() {
  const box = sandbox();
  const other = join(box.home, "other");
  mkdirSync(other);
  const parent = [user("/model"), user("Fix the login"), assistant("The cookie had expired")];
  const fork = [...parent, { type: "session_info", name: "Try a token" }];
  const piText = sessionText([user("Tune the cache"), assistant("Tuned")], { id: "dddd4444", cwd: other });
  return {
    ...box,
    other,
    parent: hoursOld(box.store("aaaa1111aaaa", parent), 5),
    fork: hoursOld(box.store("bbbb2222bbbb", fork, { parentSession: "aaaa1111aaaa" }), 1),
    docs: hoursOld(box.store("cccc3333cccc", [user("Write the docs"), assistant("Mind the zeppelin")]), 3),
    pi: hoursOld(box.write(join(box.home, ".pi/agent/sessions/--other--/s_dddd4444.jsonl"), piText), 2),
  };
}

describeWith("tmux", "the session picker", () => {
  it("says when there is nothing to pick, or nothing is picked", async () => {
    expect(await (await terminal(sandbox(), ["-r"])).exits()).toMatch(/^No sessions found\n/);
    const pane = await terminal(stocked(), ["-r"]);
    await pane.sees("Write the docs");
    await pane.press("Escape");
    expect(await pane.exits()).toMatch(/^No session selected\n/);
  });

  it("shows forks under their parent with a preview, and filters by title and by content", async () => {
    const box = stocked();
    const before = readFileSync(box.docs, "utf8");
    const pane = await terminal(box, ["-r"]);
    const screen = await pane.sees("❯ Fix the login\n  The cookie had expired");
    expect(screen.replace(/ +/g, " ")).toContain(
      " Fix the login baton 5h 3 msgs aaaa1111\n→ └ Try a token baton 1h 3 msgs bbbb2222\n Write the docs baton 3h 2 msgs cccc3333\n──",
    );
    await pane.type("DOCS write");
    await pane.sees("→ Write the docs");
    await pane.losesSightOf("Try a token");
    await pane.press("C-u");
    await pane.type("zeppel");
    await pane.sees(/→ Write the docs.*Match: Mind the zeppelin/s);
    await pane.press("Enter");
    await pane.sees(/Write the docs +cccc3333\nno model/);
    await pane.press("C-d");
    await pane.exits();
    expect(readFileSync(box.docs, "utf8")).toBe(before);
  });

  it("widens to every project and agent with Tab, and never changes another agent's file", async () => {
    const box = stocked();
    const before = readFileSync(box.pi, "utf8");
    const pane = await terminal(box);
    await pane.sees("New session");
    await pane.enter("/resume");
    await pane.sees(/Resume a session.*Write the docs/s);
    await pane.losesSightOf("Tune the cache");
    await pane.type("\tother");
    await pane.sees(/→ Tune the cache +other +pi /);
    await pane.press("C-d");
    await pane.sees("This is a pi session. Baton deletes only its own");
    await pane.press("Enter");
    await pane.sees("Resumed session");
    await pane.sees(/Tuned.*the pi session.*~\/other · Tune the cache/s);
    await pane.enter("!pwd");
    await pane.sees(`│ ${box.other}`);
    expect(readFileSync(box.pi, "utf8")).toBe(before);
  });

  it("renames, and deletes only after a yes and never the open session", async () => {
    const box = stocked();
    const pane = await terminal(box, ["--resume", "bbbb"]);
    await pane.ready();
    await pane.enter("/resume");
    await pane.sees("→ Write the docs");
    await pane.press("C-r");
    await pane.sees("New name for");
    await pane.enter("Manual");
    await pane.sees("→ Manual");
    expect((await box.run(["list"])).stdout).toContain("Manual");
    for (const answer of ["", "y"]) {
      await pane.press("C-d");
      await pane.sees("Move “Manual” (cccc3333, 2 messages) to the archive? [y/N]");
      await pane.enter(answer);
      await pane.sees(answer ? /Resume a session.*\n.* \d\/2\n/ : "→ Manual");
      expect(existsSync(box.docs)).toBe(answer === "");
    }
    await pane.press("C-d");
    await pane.sees("This session is open");
    expect(existsSync(box.fork)).toBe(true);
  });

  it("marks damage, and keeps the warning on the screen after the switch", async () => {
    const box = stocked();
    hoursOld(box.write(box.docs, `${readFileSync(box.docs, "utf8")}{"type":"message","id":"torn`), 0);
    const pane = await terminal(box);
    await pane.sees("New session");
    await pane.enter("/resume");
    await pane.sees("→ [damaged] Write the docs");
    await pane.press("Enter");
    await pane.sees(/zeppelin.*Warning: line 4.*Resumed session/s);
  });
});

describeWith("tmux", "the questions of start-up", () => {
  const question = (cwd) => `Session found in different project: ${cwd}. Fork into current directory? [y/N]`;

  it("forks another project's session on a yes, and names --fork on a no", async () => {
    const box = stocked();
    const options = { cwd: box.other, columns: 200 };
    const declined = await terminal(box, ["--resume", "cccc"], options);
    await declined.sees(question(box.cwd));
    await declined.press("Enter");
    expect(await declined.exits(1)).toContain("baton --fork cccc");
    expect(box.sessions()).toHaveLength(3);

    const accepted = await terminal(box, ["--resume", "cccc"], options);
    await accepted.sees(question(box.cwd));
    await accepted.enter("y");
    await accepted.sees("~/other · Write the docs");
    expect(readRecords(box.sessions().at(-1))[0]).toMatchObject({ cwd: box.other, parentSession: "cccc3333cccc" });
  });

  it("offers to continue or fork here when the session's folder is gone", async () => {
    const box = sandbox();
    const path = box.store("abc", [user("hi")], { cwd: join(box.home, "gone") });
    const pane = await terminal(box, ["--resume", path]);
    await pane.sees("→ Continue here\n  Fork here\n  Cancel");
    await pane.press("Down", "Enter");
    await pane.sees("~/project · hi");
    expect(readRecords(box.sessions()[1])[0]).toMatchObject({ cwd: box.cwd, parentSession: "abc" });
  });

  it("offers a second writer the fork", async () => {
    const box = stocked();
    const first = box.start(["--resume", "cccc"], { input: ["/name"] });
    await first.printed("no name");
    const pane = await terminal(box, ["--resume", "cccc"], { columns: 220 });
    await pane.sees(`in use by process ${first.child.pid}. Fork it instead? [y/N]`);
    await pane.enter("y");
    await pane.ready();
    expect(readRecords(box.sessions().at(-1))[0].parentSession).toBe("cccc3333cccc");
  });

  it("lets two terminals each continue their own session", async () => {
    const box = sandbox();
    const panes = [await terminal(box), await terminal(box)];
    // One that starts after the other has a session would open on the home screen.
    for (const pane of panes) await pane.ready();
    for (const [index, pane] of panes.entries()) {
      await pane.enter(`!echo terminal-$((${index}))`);
      await pane.sees(`● ! echo`);
      await pane.press("C-d");
      await pane.exits();
    }
    for (const [index, pane] of panes.entries()) {
      await pane.runAgain(["-c"]);
      expect((await pane.ready()).match(/terminal-\d/g)).toEqual([`terminal-${index}`]);
    }
  });
});

describeWith("tmux", "the other pickers", () => {
  const talk = [user("first question"), assistant("first answer"), user("second question"), assistant("second answer")];

  it("/branch forks before a prompt found by typing, and returns it to the editor", async () => {
    const box = sandbox();
    box.store("abc", [...talk, user("third question")]);
    const pane = await terminal(box, ["-c"]);
    await pane.ready();
    await pane.enter("/branch");
    await pane.sees("→ third question");
    await pane.enter("seco");
    await pane.sees(editorWith("second question"));
    await pane.losesSightOf("second answer");
    expect(readRecords(box.sessions()[1]).map((record) => record.message?.role)).toEqual([
      undefined,
      "user",
      "assistant",
    ]);
  });

  it("/tree labels an entry and moves to it, and the model gets that branch", async () => {
    const mock = await mockServer("other answer");
    const box = sandbox();
    box.store("abc", talk);
    const pane = await terminal(box, ["-c", ...mock.flags]);
    await pane.ready();
    await pane.enter("/tree");
    await pane.sees(/→ agent: second answer +current/);
    await pane.press("Up", "Up", "C-l");
    await pane.sees("Label");
    await pane.enter("still good");
    await pane.sees("→ [still good] agent: first answer");
    await pane.press("Enter");
    await pane.sees("Moved to e2");
    await pane.losesSightOf("second");
    await pane.enter("other question");
    await pane.sees("other answer");
    await pane.losesSightOf("Esc to cancel");
    expect(historyOf(mock.requests[0])).toEqual([
      "user: first question",
      "assistant: first answer",
      "user: other question",
    ]);
    await pane.enter("/tree");
    await pane.sees(/├ you: second question.*│ agent: second answer.*└ you: other question/s);
    expect(box.sessions()).toHaveLength(1);
  });

  it("/model and /thinking choose from a list", async () => {
    const pane = await terminal(sandbox(), [], { env: anthropicEnv(await mockServer()) });
    await pane.ready();
    await pane.enter("/model");
    await pane.sees(/→ anthropic\/\S+ +current/);
    await pane.enter("haiku 4-5");
    await pane.sees("Model: anthropic/claude-haiku-4-5");
    await pane.enter("/thinking");
    await pane.sees(/→ medium +current/);
    await pane.press("Down", "Enter");
    await pane.sees(/^anthropic\/claude-haiku-4-5\S* · high /m);
  });
});
