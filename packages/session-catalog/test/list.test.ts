import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { SessionStore } from "@baton/session-store";
import { assistant, jsonl, sessionText, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { claudeText, codexText, ids, nativeText, OWN, ompText, scratchHome } from "./home.ts";

const sources = (rows) => rows.map((row) => `${row.source} ${row.id}`);

describe("list", () => {
  it("covers every store, newest first", async () => {
    const { catalog, write } = scratchHome();
    const text = sessionText([user("first\nprompt"), assistant("hi")], { id: "b", parentSession: "a" });
    const path = write(`${OWN}/b.jsonl`, text);
    write(".pi/agent/sessions/--srv-app--/p.jsonl", nativeText("p", "hi"));
    write(".omp/agent/sessions/x/o.jsonl", ompText("o", [user("hi")]));
    write(".omp/agent/archive/sessions/x/z.jsonl.gz", gzipSync(nativeText("z", "hi")));
    write(".claude/projects/-srv-app/c.jsonl", claudeText("c", "hi"));
    write(".codex/sessions/2026/03/01/rollout-x.jsonl", codexText("x", "hi"));
    write(".codex/archived_sessions/rollout-y.jsonl", codexText("y", "hi"));
    const rows = await catalog().list();
    expect(sources(rows)).toEqual(["codex y", "codex x", "claude-code c", "omp z", "omp o", "pi p", "baton b"]);
    expect(rows.at(-1)).toMatchObject({
      ...{ path, cwd: "/srv/app", title: "first prompt", messageCount: 2, parentSession: "a", problemCount: 0 },
      ...{ modified: new Date(1_000_000), size: text.length },
    });
    expect(await catalog().list()).toEqual(rows);
    expect(ids(await catalog().list({ source: "omp" }))).toEqual(["z", "o"]);
    expect(ids(await catalog().list({ limit: 2 }))).toEqual(["y", "x"]);
  });

  it.each([
    [{ CLAUDE_CONFIG_DIR: "~/else" }, "else/projects/p/s.jsonl", claudeText("s", "hi"), "claude-code"],
    [{ CODEX_HOME: "~/else" }, "else/sessions/2026/03/01/rollout-s.jsonl", codexText("s", "hi"), "codex"],
    [{ PI_CODING_AGENT_DIR: "~/else" }, "else/sessions/b/s.jsonl", nativeText("s", "hi"), "pi"],
    [{ PI_CODING_AGENT_DIR: "~/else" }, "else/sessions/b/s.jsonl", ompText("s", [user("hi")]), "omp"],
    [{ PI_CODING_AGENT_DIR: "~/.xcsh/agent" }, `${OWN}/s.jsonl`, nativeText("s", "hi"), "baton"],
    [{ PI_CODING_AGENT_SESSION_DIR: "~/flat" }, "flat/s.jsonl", nativeText("s", "hi"), "pi"],
    [{ PI_CONFIG_DIR: ".other" }, ".other/agent/sessions/b/s.jsonl", nativeText("s", "hi"), "omp"],
    [{ OMP_PROFILE: "work" }, ".omp/profiles/work/agent/sessions/b/s.jsonl", nativeText("s", "hi"), "omp"],
    [{ XDG_DATA_HOME: "~/data" }, "data/omp/sessions/b/s.jsonl", nativeText("s", "hi"), "omp"],
  ])("follows %j", async (env, name, text, source) => {
    const { catalog, write } = scratchHome();
    write(name, text);
    expect(sources(await catalog({ env }).list())).toEqual([`${source} s`]);
  });

  it("takes one flat folder instead of Baton's store", async () => {
    const { catalog, write, home } = scratchHome();
    write(`${OWN}/a.jsonl`, nativeText("a", "hi"));
    write("flat/b.jsonl", nativeText("b", "hi"));
    write("flat/inner/c.jsonl", nativeText("c", "hi"));
    expect(sources(await catalog({ sessionDir: join(home, "flat") }).list())).toEqual(["baton b"]);
  });

  it("takes the project from the header, through links, and never from the bucket", async () => {
    const { catalog, write, home } = scratchHome();
    mkdirSync(join(home, "a/b"), { recursive: true });
    symlinkSync(join(home, "a/b"), join(home, "link"));
    write(`${OWN}/1.jsonl`, nativeText("slash", "hi", { cwd: join(home, "a/b") }));
    write(`${OWN}/2.jsonl`, nativeText("dash", "hi", { cwd: join(home, "a-b") }));
    write(".claude/projects/a-b/c.jsonl", claudeText("c", "hi", { cwd: join(home, "link/") }));
    expect(ids(await catalog().list({ cwd: join(home, "a/b") }))).toEqual(["c", "slash"]);
    expect(ids(await catalog().list({ cwd: join(home, "a-b") }))).toEqual(["dash"]);
  });

  it("leaves out subagents, artifacts, backups and what is no session", async () => {
    const { catalog, write, home } = scratchHome();
    for (const name of ["s.jsonl", "s/artifact.jsonl", "s.jsonl.bak"]) write(`${OWN}/${name}`, nativeText("s", "hi"));
    write(`${OWN}/empty.jsonl`, "");
    write(`${OWN}/notes.jsonl`, "notes\n");
    mkdirSync(join(home, OWN, "folder.jsonl"));
    symlinkSync(join(home, "gone"), join(home, OWN, "link.jsonl"));
    write(".claude/projects/p/c.jsonl", claudeText("c", "hi"));
    for (const name of ["agent-1.jsonl", "c/subagents/agent-2.jsonl", "side.jsonl"]) {
      write(`.claude/projects/p/${name}`, claudeText("c", "hi", { isSidechain: true }));
    }
    write(".claude/projects/p/titles.jsonl", jsonl([{ type: "summary", summary: "Other", leafUuid: "x" }]));
    const source = { subagent: { thread_spawn: { parent_thread_id: "y" } } };
    write(".codex/sessions/2026/03/01/rollout-y.jsonl", codexText("y", "hi"));
    write(".codex/sessions/2026/03/01/rollout-x.jsonl", codexText("x", "hi", { source }));
    expect(ids(await catalog().list())).toEqual(["y", "c", "s"]);
    expect(ids(await catalog().list({ limit: 1 }))).toEqual(["y"]);
  });

  it("lists damage, and a session without a header under its folder's project", async () => {
    const { catalog, write, home, agentDir } = scratchHome();
    const bucket = relative(home, new SessionStore({ agentDir }).folderFor("/srv/app"));
    write(`${bucket}/2026-03-01T09-00-00-000Z_headless.jsonl`, `{"typ\n${nativeText("x", "kept").split("\n")[1]}\n`);
    write(`${OWN}/torn.jsonl`, `${nativeText("torn", "hi")}{"type":"mess`);
    write(
      `${OWN}/garbled.jsonl`,
      sessionText([user("lost"), user("kept")], { id: "garbled" }).replace('"lost"', '"lo'),
    );
    write(`${OWN}/cut.jsonl.gz`, gzipSync(nativeText("x", "hi")).subarray(0, 30));
    expect(await catalog().list()).toMatchObject([
      { id: "cut", damage: expect.stringContaining("gzip") },
      { id: "garbled", title: "kept", problemCount: 2 },
      { id: "torn", problemCount: 1, damage: undefined },
      { id: "headless", title: "kept", damage: expect.stringContaining("header") },
    ]);
    expect(ids(await catalog().list({ cwd: "/srv/app" }))).toContain("headless");
    expect(await catalog().list({ cwd: "/srv/other" })).toEqual([]);
  });

  it("takes no unknown record and no loose link for damage", async () => {
    const { catalog, write } = scratchHome();
    const later = claudeText("c", "more", { uuid: "u2", parentUuid: "gone" }) + jsonl([{ type: "hologram" }]);
    write(".claude/projects/p/c.jsonl", claudeText("c", "hi") + later);
    expect(await catalog().list()).toMatchObject([{ messageCount: 2, problemCount: 0 }]);
  });

  it("lists a Claude Code session under the project that it was moved to", async () => {
    const { catalog, write } = scratchHome();
    const moved = jsonl([{ type: "relocated", relocatedCwd: "/srv/new" }]);
    write(".claude/projects/-srv-new/c.jsonl", claudeText("c", "hi") + claudeText("c", "x".repeat(70_000)) + moved);
    expect(ids(await catalog().list({ cwd: "/srv/new" }))).toEqual(["c"]);
  });

  it("gives a Codex fork the history that it left in another file", async () => {
    const { catalog, write } = scratchHome();
    write(".codex/archived_sessions/rollout-t1_r2.jsonl.gz", gzipSync(codexText("t1", "inherited")));
    const history_base = { thread_id: "r2", end_ordinal_exclusive: 2 };
    write(".codex/sessions/2026/03/01/rollout-t3.jsonl", codexText("t3", "own", { history_base }));
    expect((await catalog().list())[0]).toMatchObject({
      id: "t3",
      title: "inherited",
      messageCount: 2,
      problemCount: 0,
    });
    expect(ids(await catalog().search("inherited"))).toEqual(["t3", "t1"]);
  });

  it("shows the name that Codex has for a thread now", async () => {
    const { catalog, write } = scratchHome();
    write(".codex/sessions/2026/03/01/rollout-x.jsonl", codexText("x", "hi"));
    expect((await catalog().list())[0].title).toBe("hi");
    write(".codex/session_index.jsonl", jsonl([{ id: "x", thread_name: "Renamed" }]));
    expect((await catalog().list())[0].title).toBe("Renamed");
  });

  it("hands over rows during a long scan, and can be stopped", async () => {
    const { catalog, write, clock } = scratchHome();
    for (const id of "abcdef") write(`${OWN}/${id}.jsonl`, nativeText(id, "hi"));
    let time = Date.now();
    clock.mockImplementation(() => (time += 100));
    const controller = new AbortController();
    const reports = [];
    const onProgress = ({ done, total, rows }) =>
      reports.push([done, total, ids(rows).join("")]) === 3 && controller.abort();
    await expect(catalog().list({ onProgress, signal: controller.signal })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(reports).toEqual([
      [1, 6, "f"],
      [2, 6, "fe"],
      [3, 6, "fed"],
    ]);
  });
});

describe("find", () => {
  it("gives every match of a prefix, or the one whole id", async () => {
    const { catalog, write } = scratchHome();
    write(`${OWN}/1.jsonl`, nativeText("ab12", "hi"));
    write(`${OWN}/2.jsonl`, nativeText("ab1234", "hi", { cwd: "/srv/other" }));
    write(".claude/projects/p/renamed.jsonl", claudeText("AB99", "hi"));
    expect(ids(await catalog().find("aB")).sort()).toEqual(["AB99", "ab12", "ab1234"]);
    expect(ids(await catalog().find("ab12"))).toEqual(["ab12"]);
    expect(ids(await catalog().find("ab", { cwd: "/srv/other" }))).toEqual(["ab1234"]);
    expect(await catalog().find("zz")).toEqual([]);
  });

  it("goes by the id of a whole Claude Code file, not of its first records", async () => {
    const { catalog, write } = scratchHome();
    write(
      ".claude/projects/p/new.jsonl",
      claudeText("old", "x".repeat(70_000)) + claudeText("new", "hi", { uuid: "u2" }),
    );
    expect(ids(await catalog().find("ne"))).toEqual(["new"]);
  });

  it("gives Baton's copy rather than its original, but never guesses between strangers", async () => {
    const { catalog, write } = scratchHome();
    write(`${OWN}/1.jsonl`, nativeText("c1", "hi", { origin: { source: "claude-code" } }));
    write(".claude/projects/p/c1.jsonl", claudeText("c1", "hi"));
    write(`${OWN}/2.jsonl`, nativeText("d1", "hi"));
    write(".pi/agent/sessions/b/2.jsonl", nativeText("d1", "other", { timestamp: "2020-01-01T00:00:00Z" }));
    expect(await catalog().find("c")).toMatchObject([{ source: "baton", origin: { source: "claude-code" } }]);
    expect(await catalog().find("d")).toHaveLength(2);
  });

  it("gives the latest file of a reverted Codex thread", async () => {
    const { catalog, write } = scratchHome();
    write(".codex/sessions/rollout-t1.jsonl", codexText("t1", "before"));
    write(".codex/sessions/rollout-t1_r2.jsonl", codexText("t1", "after"));
    expect(await catalog().find("t")).toMatchObject([{ title: "after" }]);
  });
});
