import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  assistant,
  bash,
  describeWith,
  header,
  jsonl,
  sessionText,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import { expect, it } from "vitest";
import { claudeText, ids, OWN, scratchHome } from "./home.ts";

const wrote = (path, more, id = "c") => [
  assistant([toolCall(id, "write", { path, content: "x" })]),
  toolResult(id, "write", "ok", more),
];

function store() {
  const scratch = scratchHome();
  return {
    ...scratch,
    home: realpathSync(scratch.home),
    add: (id, cwd, bodies = []) =>
      scratch.write(`${OWN}/${id}.jsonl`, sessionText([user("go"), ...bodies], { id, cwd })),
    listed: async (filter) => ids((await scratch.catalog().history(filter)).rows).sort(),
  };
}

describeWith("git", "a repository", () => {
  function repository() {
    const scratch = store();
    const [main, tree, other] = ["app", "app-fix", "app/vendor/lib"].map((name) => join(scratch.home, name));
    const git = (cwd, ...words) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd, stdio: "pipe" });
    for (const folder of [join(main, "src"), other]) mkdirSync(folder, { recursive: true });
    for (const folder of [main, other]) git(folder, "init");
    git(main, "commit", "--allow-empty", "-m", "start");
    git(main, "worktree", "add", tree);
    return { ...scratch, main, tree, other };
  }

  it("is one project with its worktrees and subfolders, and without a repository inside it", async () => {
    const { add, listed, catalog, home, main, tree, other } = repository();
    const folders = { main, tree, sub: join(main, "src"), gone: join(main, ".claude/worktrees/x"), other, home };
    for (const [id, cwd] of Object.entries(folders)) add(id, cwd);
    for (const project of [main, tree, folders.sub])
      expect(await listed({ project })).toEqual(["gone", "main", "sub", "tree"]);
    expect([await listed({ cwd: main }), await listed({ project: home })]).toEqual([["main"], ["home"]]);
    expect(catalog().locate(tree)).toEqual({ folder: tree, project: main });
  });

  it("finds who changed a file, in any worktree", async () => {
    const { add, listed, home, main, tree, other } = repository();
    add("relative", join(main, "src"), wrote("pay.ts"));
    add("worktree", tree, wrote(join(tree, "src/pay.ts")));
    add("removed", join(main, ".claude/worktrees/x"), wrote("src/pay.ts"));
    add("outside", home, wrote("app/src/pay.ts"));
    add("failed", main, wrote("src/pay.ts", { isError: true }));
    add("copied", main, wrote("src/pay.ts", {}, "baton_1"));
    add("read", main, [assistant([toolCall("c", "read", { path: "src/pay.ts" })])]);
    add("namesake", main, wrote("test/src/pay.ts"));
    add("other", other, wrote("src/pay.ts"));
    expect(await listed({ file: join(main, "src/pay.ts") })).toEqual(["outside", "relative", "removed", "worktree"]);
  });
});

it("follows a moved folder only once it is told, through later moves and without the index", async () => {
  const { add, listed, catalog, home, cacheDir, write } = store();
  const [old, next, last] = ["old", "next", "last"].map((name) => join(home, name));
  mkdirSync(join(next, "src"), { recursive: true });
  for (const [id, cwd] of Object.entries({ top: old, sub: join(old, "src"), namesake: `${old}er` })) add(id, cwd);
  expect(await listed({ project: next })).toEqual([]);
  await catalog().relink(old, next);
  expect([await listed({ project: next }), await listed({ cwd: join(next, "src") })]).toEqual([["top"], ["sub"]]);
  renameSync(next, last);
  await catalog().relink(next, last);
  rmSync(cacheDir, { recursive: true });
  expect(ids(await catalog().find("to", { cwd: last }))).toEqual(["top"]);
  write(".xcsh/agent/baton/relinks.json", "{");
  await expect(listed({})).rejects.toMatchObject({ code: "damaged-relinks" });
});

it("dates a session by its last entry, and filters by the time that it spans", async () => {
  const { write, listed, catalog } = store();
  const spanning = (id, from, to) =>
    write(
      `${OWN}/${id}.jsonl`,
      jsonl([header({ id, timestamp: from }), { ...user("go"), id: "e", parentId: null, timestamp: to }]),
    );
  spanning("late", "2026-05-01T00:00:00Z", "2026-05-09T00:00:00Z");
  spanning("early", "2026-01-01T00:00:00Z", "2026-01-02T00:00:00Z");
  expect(await catalog().history({ limit: 1 })).toMatchObject({
    total: 2,
    rows: [{ id: "late", modified: new Date("2026-05-09") }],
  });
  expect(ids(await catalog().list())).toEqual(["early", "late"]);
  expect(await listed({ since: new Date("2026-05-04"), until: new Date("2026-05-05") })).toEqual(["late"]);
  expect(await listed({ until: new Date("2026-05-01") })).toEqual(["early"]);
});

it("filters by model, branch and pull request, recorded or printed", async () => {
  const { add, write, listed } = store();
  const link = { type: "pr-link", sessionId: "c", prNumber: 12, prUrl: "https://example.com/o/r/pull/12" };
  write(".claude/projects/p/c.jsonl", claudeText("c", "go", { gitBranch: "fix/pay" }) + jsonl([link]));
  add("own", "/srv/app", [
    assistant("yes"),
    bash("git commit -m x", "[fix/pay 1a2b3c4] x"),
    bash("gh pr create --fill", "https://example.com/o/r/pull/123\n"),
    bash("gh pr list", "https://example.com/o/r/pull/12\n"),
  ]);
  expect([await listed({ gitBranch: "fix/pay" }), await listed({ gitBranch: "fix" })]).toEqual([["c", "own"], []]);
  expect([await listed({ pullRequest: 12 }), await listed({ pullRequest: 123 })]).toEqual([["c"], ["own"]]);
  expect([await listed({ model: "TEST-mod" }), await listed({ model: "%" })]).toEqual([["own"], []]);
});
