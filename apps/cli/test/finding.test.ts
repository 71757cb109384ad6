import { cpSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { assistant, describeWith, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { batonBin, sandbox } from "./support/sandbox.ts";
import { terminal } from "./support/terminal.ts";

const OUTPUT = Array.from({ length: 30 }, (_, at) => `line ${at}${at === 3 ? " kumquat \x1b]0;title\x07" : ""}`).join(
  "\n",
);
const filler = (name) => Array.from({ length: 30 }, (_, at) => (at % 2 ? assistant : user)(`${name} ${at}`));

function stocked(box = sandbox()) {
  const call = [assistant([toolCall("c", "bash", { command: "make" })]), toolResult("c", "bash", OUTPUT)];
  box.store("aaaa1111", [user("Fix conflict and rebase onto main"), ...filler("before"), ...call, ...filler("after")]);
  box.store("bbbb2222", [user("There is a conflict")]);
  return box;
}

it("searches by words, and shows the place that it found", async () => {
  const box = stocked();
  box.write(join(box.home, ".claude/projects/p/junk.jsonl"), "junk\n");
  const found = await box.run(["search", "rebase", "conflicts", "kumquat", "--json"]);
  const [best, partial] = JSON.parse(found.stdout);
  expect(best.hits.map(({ entryId, role }) => [entryId, role])).toEqual([
    ["e1", "user"],
    ["e33", "toolResult"],
  ]);
  expect(partial).toMatchObject({ id: "bbbb2222", partial: true, missing: ["rebase", "kumquat"] });
  expect(found.stderr).toMatch(/Cannot read \S+junk.jsonl: Not a session file/);

  const place = (await box.run(["show", "aaaa", "--at", "e33"])).stdout;
  expect(place).toMatch(/26 earlier messages.*before 29.*▶ e33.*│ line 3 kumquat *\n.*after 5\n.*24 later messages/s);
  const whole = (await box.run(["show", "aaaa"])).stdout;
  expect(whole).toMatch(/rebase onto main.*25 more lines \(--at e33\).*after 29/s);
  expect(place + whole).not.toContain("\x1b");
});

it("finds and resumes a moved folder's sessions once it is relinked", async () => {
  const box = stocked();
  const cwd = join(box.home, "renamed");
  renameSync(box.cwd, cwd);
  expect((await box.run(["--resume", "bbbb"], { cwd })).stderr).toMatch(/folder is gone.*baton relink/s);
  expect((await box.run(["relink", box.cwd], { cwd })).stdout).toContain("Relinked 2 sessions");
  expect(await box.run(["-c"], { cwd, input: ["!pwd", "/session"] })).toMatchObject({
    stdout: expect.stringMatching(/\/renamed\n.*aaaa1111/s),
  });
});

it("says that SQLite is missing, and lists and exports without it", async () => {
  const alone = join(sandbox().home, "dist");
  cpSync(dirname(batonBin), alone, { recursive: true });
  const box = stocked(sandbox(join(alone, "baton.js")));
  box.write(join(alone, "package.json"), '{"type":"module"}');
  expect(await box.run(["search", "rebase"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs SQLite"),
  });
  expect((await box.run(["list"])).stdout).toContain("bbbb2222");
  expect(await box.run(["export", "aaaa", "out.md"])).toMatchObject({ status: 0 });
});

describeWith("tmux", "in a terminal", () => {
  it("the picker previews the hit, and a resume opens at it", async () => {
    const box = stocked();
    const other = join(box.cwd, "sub");
    mkdirSync(other);
    mkdirSync(join(box.cwd, ".git"));
    box.write(
      join(box.home, ".pi/agent/sessions/b/c.jsonl"),
      sessionText([user("In a subfolder")], { id: "cccc", cwd: other }),
    );
    const pane = await terminal(box, ["-r"]);
    await pane.sees("In a subfolder");
    await pane.type("kumquats rebas");
    await pane.sees(/→ Fix conflict.*Match: Fix conflict and rebase onto main\n.*before 0/s);
    await pane.press("C-u");
    await pane.type("kumq");
    await pane.sees(/Match: line 0.*kumquat.*after 0/s);
    await pane.press("Enter");
    await pane.sees(/make.*Match, 29 messages before the end: line 0.*kumquat/s);
  });
});
