import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { assistant, describeWith, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { blameLines } from "../src/index.ts";
import { repository } from "./blame-repository.ts";
import { scratchService } from "./scratch-service.ts";
import { claudeSession } from "./scripted-agents.ts";

const PAY = `export function chargeCard(card, amount) {
  const receipt = gateway.submit({ token: card.token, amount, currency: 'EUR' })
  return receipt
}
`;
const GUARD = "  if (amount <= 0) {\n    throw new RangeError('A charge must be positive')\n  }\n";
const GUARDED = PAY.replace("  const receipt", `${GUARD}  const receipt`);
const REFUND = "export const refund = (receipt) => gateway.reverse(receipt.id, 'requested')\n";
const BY_HAND = "  auditLog.record('charged', card.lastFour)\n";
/** The file in the end, with who wrote each line. */
const FORMATTED = [
  ["claude", "export function chargeCard(card, amount) {"],
  ["codex", "\tif (amount <= 0) {"],
  ["codex", '\t\tthrow new RangeError("A charge must be positive");'],
  ["codex", "\t}"],
  ["claude", "\tconst receipt = gateway.submit({"],
  ["claude", "\t\ttoken: card.token,"],
  ["claude", "\t\tamount,"],
  ["claude", '\t\tcurrency: "EUR",'],
  ["claude", "\t});"],
  ["-", '\tauditLog.record("charged", card.lastFour);'],
  ["claude", "\treturn receipt;"],
  ["claude", "}"],
  ["pi", "export const refund = (receipt) =>"],
  ["pi", '\tgateway.reverse(receipt.id, "requested");'],
];

describeWith("git", "blame", () => {
  it("is right on each line of three agents' work, after a rename, a reformat and a line typed by hand", async () => {
    const { cwd, claude, codex, pi, git, commit, blame, ids, authors } = repository();
    git("init", "-q");
    const first = [
      { prompt: "Take card payments" },
      { tool: "Write", id: "toolu_w", args: { file_path: "/old/clone/src/pay.js", content: PAY } },
    ];
    claude("claude", "/old/clone", 1, first);
    commit({ "src/pay.js": PAY });
    const patch = `*** Update File: src/pay.js\n@@\n ${PAY.split("\n")[0]}\n${GUARD.trimEnd().replace(/^/gm, "+")}`;
    codex("codex", "/gone/worktree", 2, [
      { prompt: "Refuse a charge of nothing, or less" },
      { prompt: "yes" },
      { patch },
    ]);
    commit({ "src/pay.js": GUARDED });
    const append = { tool: "bash", id: "append", args: { command: `cat >> src/pay.js <<'EOF'\n${REFUND}EOF` } };
    pi("pi", cwd, 3, [{ prompt: "Add refunds" }, append]);
    commit({ "src/pay.js": GUARDED + REFUND });
    commit({ "src/pay.js": GUARDED.replace("  return", `${BY_HAND}  return`) + REFUND });
    mkdirSync(join(cwd, "lib"));
    renameSync(join(cwd, "src/pay.js"), join(cwd, "lib/billing.js"));
    commit({});
    commit({ "lib/billing.js": `\uFEFF${FORMATTED.map(([, line]) => line).join("\r\n")}\r\n` });

    // None of these wrote anything.
    const file_path = `${cwd}/src/pay.js`;
    claude("fork", "/old/clone", 1, [...first, { prompt: "Explain it" }]);
    pi("pi-fork", cwd, 1, [{ prompt: "Add refunds" }, append], { parentSession: "pi" });
    claude("others", cwd, 4, [
      { prompt: "Look around" },
      { tool: "Write", id: "baton_1", args: { file_path, content: BY_HAND + PAY } },
      { tool: "Read", args: { file_path }, output: GUARDED + BY_HAND },
      { tool: "Edit", args: { file_path, old_string: "x", new_string: BY_HAND }, failed: true },
      { tool: "Edit", args: { file_path, old_string: BY_HAND, new_string: `${BY_HAND}  neverKept()\n` } },
    ]);

    expect(await authors("lib/billing.js", FORMATTED.length)).toEqual(FORMATTED.map(([author]) => author));
    expect(await blame({ file: "lib/billing.js:10" })).toEqual([]);
    expect(await blame({ file: "lib/billing.js:3-4" })).toMatchObject([
      {
        id: "codex",
        source: "codex",
        lines: 2,
        prompt: "yes",
        edits: [{ earlierPrompt: "Refuse a charge of nothing, or less" }],
      },
    ]);
    const byCommit = [];
    for (const back of [5, 4, 3, 2, 1, 0]) byCommit.push(await ids({ commit: `HEAD~${back}` }));
    expect(byCommit).toEqual([["claude"], ["codex"], ["pi"], [], [], []]);
  });

  it("names each session of a commit, also a subagent's and one that only removed lines", async () => {
    const { claude, pi, write, git, commit, blame } = repository();
    git("init", "-q");
    commit({ "src/old.js": GUARDED });
    const lock = Array.from({ length: 900 }, (_, at) => `package-${at}@1.${at}`).join("\n");
    commit({ "src/old.js": PAY, "src/refund.js": REFUND, "src/audit.js": BY_HAND, "yarn.lock": lock });
    claude("main", "/x", 1, [{ prompt: "Delegate refunds" }, { tool: "Task", args: { prompt: "Write them" } }]);
    const inner = [
      { prompt: "Write them" },
      { tool: "Write", id: "in", args: { file_path: "/x/src/refund.js", content: REFUND } },
    ];
    write(
      ".claude/projects/p/main/subagents/agent-a.jsonl",
      claudeSession("main", "/x", 1, inner, { isSidechain: true }),
    );
    pi("cut", "/x", 2, [
      { prompt: "Allow free orders" },
      { tool: "edit", args: { path: "src/old.js", oldText: GUARDED, newText: PAY } },
    ]);
    expect(await blame({ commit: "HEAD" })).toMatchObject([
      { id: "main", lines: 1, prompt: "Delegate refunds" },
      { id: "cut", lines: 0, edits: [{ file: "src/old.js", removed: 2 }] },
    ]);
  });

  it("names the cause when there is no such commit", async () => {
    const { git, blame } = repository();
    await expect(blame({ commit: "HEAD" })).rejects.toThrow("is not in a git repository");
    git("init", "-q");
    await expect(blame({ commit: "--output=x" })).rejects.toThrow("No commit '--output=x'");
  });
});

it("takes no common line, changed line or second copy for a session's", async () => {
  const { cwd, pi, write, authors } = repository();
  const common = 'import { describe, expect, it } from "vitest";\nconst subject = createSubject(defaultOptions);\n';
  pi("elsewhere", cwd, 1, [
    { prompt: "p" },
    { tool: "write", args: { path: "test/other.js", content: common + GUARDED } },
  ]);
  pi("here", cwd, 1, [
    { prompt: "p" },
    { tool: "write", args: { path: "src/a.js", content: `${REFUND}${BY_HAND}retry(order, 3);\nwait(limit < 5);\n` } },
  ]);
  write("project/src/a.js", `${common}${REFUND}${BY_HAND}retry(order);\nwait(limit <= 5);\n${BY_HAND}`);
  expect(await authors("src/a.js", 7)).toEqual(["-", "-", "here", "here", "-", "-", "-"]);
});

it("leaves lines with their first author when another session writes the whole file again, under any name", async () => {
  const { pi, write, authors } = repository();
  pi("first", "/a", 1, [{ prompt: "p" }, { tool: "write", args: { path: "pay.js", content: PAY } }]);
  pi("second", "/b", 2, [{ prompt: "p" }, { tool: "write", args: { path: "pay.js", content: PAY + REFUND } }]);
  write("project/moved.js", PAY + REFUND);
  expect(await authors("moved.js", 5)).toEqual(["first", "first", "first", "first", "second"]);
});

it("takes a range of lines as far as the file goes", async () => {
  const { pi, write, blame } = repository();
  pi("pay", "/a", 1, [{ prompt: "p" }, { tool: "write", args: { path: "pay.js", content: PAY } }]);
  write("project/pay.js", PAY);
  expect(await blame({ file: "pay.js:2-900" })).toMatchObject([{ lines: 3, edits: [{ ranges: [[2, 4]] }] }]);
});

it.each([
  ["none.js:3", "File not found: none.js"],
  [".", "is not a file"],
  ["a.js:3", "a.js has only 2 lines"],
  ["a.js:2-1", "Lines count from 1"],
  ["b.png", "not UTF-8 text"],
])("refuses %s", async (file, message) => {
  const { write, blame } = repository();
  write("project/a.js", "a\nb\n");
  write("project/b.png", "\0");
  await expect(blame({ file })).rejects.toThrow(message);
});

describeWith("git", "a commit, however git is set up", () => {
  function merged() {
    const repo = repository();
    const { git, commit, write, cwd } = repo;
    git("init", "-q", "-b", "main");
    commit({ "README.md": "Hello\n" });
    git("checkout", "-qb", "side");
    commit({ "pay.js": PAY, "logo.png": "\0\0\0" });
    git("checkout", "-q", "main");
    commit({ "other.txt": "Other\n" });
    git("merge", "-q", "--no-ff", "-m", "Take payments", "side");
    const call = [toolCall("w", "write", { path: "pay.js", content: PAY })];
    write(
      ".pi/agent/sessions/p/p1.jsonl",
      sessionText([user("Pay"), assistant(call), toolResult("w", "write", "ok")], { id: "p1", cwd }),
    );
    return repo;
  }

  it.each([
    ["log.diffMerges", "combined"],
    ["diff.noprefix", "true"],
    ["diff.suppressBlankEmpty", "true"],
    ["diff.external", "false"],
    ["color.ui", "always"],
    ["core.bigFileThreshold", "1"],
    ["format.pretty", "oneline"],
  ])("is blamed the same with %s=%s", async (name, value) => {
    const { git, ids } = merged();
    git("config", name, value);
    for (const commit of ["HEAD", "side"]) expect(await ids({ commit })).toEqual(["p1"]);
  });

  it("is blamed with a -diff attribute, and by any revision that git takes", async () => {
    const { git, ids, write } = merged();
    write("project/.gitattributes", "*.js -diff\n");
    git("tag", "-am", "One", "v1");
    for (const commit of [":/Take pay", "v1", "HEAD^2", "main@{0}", "HEAD^{/Take}"])
      expect(await ids({ commit })).toEqual(["p1"]);
    for (const commit of ["HEAD:pay.js", "--all", ":/absent"])
      await expect(ids({ commit })).rejects.toThrow("No commit");
  });

  it("names git's refusal of another user's repository", async () => {
    const { cwd } = merged();
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_TEST_ASSUME_DIFFERENT_OWNER: "1",
    };
    const { service, notices } = scratchService({ cwd, env });
    const remedy = `git config --global --add safe.directory ${cwd}`;
    await expect(blameLines(service, { commit: "HEAD" })).rejects.toThrow(remedy);
    // A file's lines need no git.
    expect((await blameLines(service, { file: "pay.js" })).lines).toBe(4);
    expect(notices).toMatchObject([{ message: expect.stringContaining(remedy) }]);
  });
});
