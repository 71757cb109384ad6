import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { assistant, chain, describeWith, jsonl, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { codex } from "../../session-import/test/transcripts.ts";
import { folderToRun } from "../src/folder-to-run.ts";
import {
  backUpSessions,
  handOff,
  listSessions,
  Recall,
  relinkFolder,
  reportUsage,
  searchSessions,
} from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

const URL = "git@github.com:acme/shop.git";
const ran = (command, output, more = {}) => [
  assistant([toolCall("c", "bash", { command, ...more })]),
  toolResult("c", "bash", output),
];
const pushed = (name) => ran("git push", `To github.com:${name}.git\n   1111111..2222222  main -> main`);

/** The service's folder is a clone of acme/shop. */
function machine() {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const box = scratchService({ env });
  const clone = (name, remotes) => {
    const sections = Object.entries(remotes).map(([remote, url]) => `[remote "${remote}"]\n\turl = ${url}\n`);
    box.write(`${name}/.git/config`, sections.join(""));
    return join(box.home, name);
  };
  clone("project", { origin: URL });
  const session = (id, cwd, bodies = [], day = 1) => {
    const timestamp = new Date(Date.UTC(2026, 2, day)).toISOString();
    return box.write(
      `.pi/agent/sessions/p/${id}.jsonl`,
      sessionText([user("The walrus"), ...bodies], { id, cwd, timestamp }),
    );
  };
  const ids = async (filters = {}) => (await listSessions(box.service, filters)).map(({ id }) => id).sort();
  const projects = async () =>
    Object.fromEntries((await listSessions(box.service, { all: true })).map((row) => [row.id, row.project]));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd: box.cwd, env })
      .toString()
      .trim();
  return { ...box, clone, session, ids, projects, git };
}

it("takes clones that share a remote for one project, also through a third", async () => {
  const { clone, session, ids, projects, home } = machine();
  const fork = "https://github.com/me/shop";
  session("a", clone("a", { origin: "https://GitHub.com/Acme/Shop" }));
  session("b", clone("b", { origin: fork, upstream: URL }));
  session("c", clone("c", { origin: fork }));
  session("local", clone("local", { origin: join(home, "c") }));
  session("mirror", clone("project/mirror", { origin: "git@gitlab.com:acme/shop" }));
  session("namesake", clone("x/shop", {}));
  expect(await ids()).toEqual(["a", "b", "c", "local"]);
  expect(await projects()).toMatchObject({ mirror: "gitlab.com/acme/shop", namesake: join(home, "x/shop") });
  expect(await ids({ project: "me/shop" })).toEqual(["a", "b", "c", "local"]);
  expect(await ids({ project: "~/x/shop" })).toEqual(["namesake"]);
});

describe("a session whose folder is gone", () => {
  const PULL = "https://github.com/acme/shop/pull/7";
  it.each([
    ["git remote -v", `origin\t${URL} (fetch)\norigin\t${URL} (push)`],
    ["git remote get-url origin", "https://github.com/acme/shop"],
    ["cd /gone/a && git fetch 2>&1 | tail", "From github.com:acme/shop"],
    ["gh pr create --title 'See https://example.com' --body x", PULL],
    ["gh pr view 7 --json url", `{"url":"${PULL}"}`],
    ["cd src && git pull", "From github.com:acme/shop"],
  ])("belongs where %s says", async (command, output) => {
    const { session, ids } = machine();
    session("a", "/gone/a", ran(command, output));
    expect(await ids()).toEqual(["a"]);
  });

  it.each([
    ["git remote -v; cat deps.txt", URL],
    ["git config --get submodule.lib.url", URL],
    ["git pull", "Fetching submodule lib\nFrom github.com:acme/shop"],
    ["cat README.md", `origin\t${URL} (fetch)`],
    ["cd ../store && git remote -v", `origin\t${URL} (fetch)`],
    ["git -C /srv/shop push", "To github.com:acme/shop.git"],
    [`git push ${URL} main`, "To github.com:acme/shop.git"],
    ["gh pr view 7 -R acme/shop", `url:\t${PULL}`],
    ["gh pr view 7", `title:\tAs in\n--\n${PULL}`],
    ["git remote -v", `origin\t${URL} (fetch)`, { workdir: "/srv/shop" }],
  ])("is not claimed by its name, or by %s", async (command, output, more?) => {
    const { session, projects } = machine();
    session("a", "/gone/acme/shop", [user(`Look at ${PULL}`), ...ran(command, output, more)]);
    expect(await projects()).toEqual({ a: "/gone/acme/shop" });
  });

  it("belongs to the remote that its agent recorded, whose token is kept nowhere", async () => {
    const { write, ids, text } = machine();
    const git = { repository_url: "https://me:hunter2@github.com/acme/shop.git" };
    write(
      ".codex/sessions/2026/03/01/rollout-t1.jsonl",
      jsonl([codex.meta({ id: "t1", cwd: "C:\\shop", git }), codex.input("Go")]),
    );
    expect(await ids()).toEqual(["t1"]);
    expect(await text("t1", "jsonl")).not.toContain("hunter2");
  });

  it("goes with the sessions of its folder at that time, and with no other folder's", async () => {
    const { session, projects } = machine();
    session("shop", "/gone/work", pushed("acme/shop"), 1);
    session("early", "/gone/work", [], 2);
    session("late", "/gone/work", [], 19);
    session("blog", "/gone/work", pushed("acme/blog"), 20);
    session("under", "/gone/work/other");
    session("top", "/gone", [...ran("cd work", ""), ...pushed("acme/shop")]);
    session("beside", "/gone");
    const [shop, blog] = ["acme/shop", "acme/blog"];
    expect(await projects()).toEqual({
      shop,
      early: shop,
      late: blog,
      blog,
      under: "/gone/work/other",
      top: shop,
      beside: "/gone",
    });
  });

  it("is tied to a fork's upstream, in any spelling of its folder, but not after a year", async () => {
    const { session, ids } = machine();
    const remotes = `origin\tgit@github.com:me/shop (fetch)\nupstream\t${URL} (fetch)`;
    session("both", "C:\\Users\\a\\shop", ran("cd /c/Users/a/shop && git remote -v", remotes));
    session("beside", "c:\\Users\\a\\shop");
    session("later", "C:\\Users\\a\\shop", [], 365);
    session("fork", "/Users/a/shop", ran("cd ~/shop && git push", "To github.com:me/shop.git"));
    expect(await ids()).toEqual(["beside", "both", "fork"]);
  });

  it("is the same project to search, usage, MCP and a hand-off, and follows what is appended", async () => {
    const { session, service, cwd, ids } = machine();
    const path = session("a", "/gone/a", [assistant("-".repeat(3 << 20)), user("More")]);
    session("b", "/gone/b", pushed("acme/blog"));
    expect((await searchSessions(service, "walrus")).total).toBe(0);
    appendFileSync(path, jsonl(chain([user(""), user(""), user(""), ...pushed("acme/shop")]).slice(3)));
    expect((await searchSessions(service, "walrus")).rows).toMatchObject([{ id: "a" }]);
    expect((await new Recall(service).list()).sessions).toMatchObject([{ id: "a" }]);
    expect((await reportUsage(service, { by: "project" })).rows.map(({ key }) => key).sort()).toEqual([
      "acme/blog",
      "acme/shop",
    ]);
    expect(await folderToRun(service, { id: "a", cwd: "/gone/a" })).toEqual({ cwd, isOwn: false, isInProject: true });
    expect([await ids({ here: true }), await ids({ project: "blog" })]).toEqual([[], ["b"]]);
    await relinkFolder(service, "/gone/b");
    expect(await ids()).toEqual(["a", "b"]);
  });

  it("is read for its evidence once its folder goes, and keeps its project in an archive", async () => {
    const { session, service, clone, ids } = machine();
    const folders = ["said", "silent"].map((name) => clone(name, { origin: URL }));
    const paths = [session("said", folders[0], pushed("acme/shop")), session("silent", folders[1])];
    expect((await searchSessions(service, "walrus")).total).toBe(2);
    rmSync(folders[0], { recursive: true });
    expect(await ids()).toEqual(["said", "silent"]);
    await backUpSessions(service);
    for (const path of [...paths, folders[1]]) rmSync(path, { recursive: true });
    expect(await ids()).toEqual(["said", "silent"]);
  });

  it("has changed a file of this clone by the same path in its own", async () => {
    const { session, ids, cwd } = machine();
    mkdirSync(join(cwd, "src"));
    const wrote = (path) => [
      assistant([toolCall("w", "write", { path, content: "x" })]),
      toolResult("w", "write", "ok"),
    ];
    session("top", "/gone/a", [...pushed("acme/shop"), ...wrote("/gone/a/src/pay.ts")]);
    session("inside", "/gone/b/src", [...pushed("acme/shop"), ...wrote("pay.ts")]);
    session("windows", "C:\\shop", [...pushed("acme/shop"), ...wrote("C:\\shop\\src\\pay.ts")]);
    session("deeper", "/gone/a", wrote("old/src/pay.ts"));
    session("other", "/gone/c", [...pushed("acme/blog"), ...wrote("src/pay.ts")]);
    expect(await ids({ all: true, file: "src/pay.ts" })).toEqual(["inside", "top", "windows"]);
  });
});

describeWith("git", "a clone's history", () => {
  it("closes a hand-off with today's paths, and with git as it was and is", async () => {
    const { git, write, session, service, cwd } = machine();
    git("init", "-q", "-b", "main");
    write("project/src/pay.ts", "x");
    git("add", ".");
    git("commit", "-qm", "Start");
    const wrote = (path) => [
      assistant([toolCall("w", "write", { path, content: "x" })]),
      toolResult("w", "write", "ok"),
    ];
    const committed = ran("git commit -am x", "[fix/pay 1a2b3c4] Add retries");
    session("a", "/gone/shop/src", [...wrote("pay.ts"), ...wrote("/tmp/gone/x"), ...committed, ...pushed("acme/shop")]);
    const brief = readFileSync((await handOff(service, "a", { to: "pi" })).path, "utf8").match(/<baton-handoff.*/)[0];
    expect(brief).toContain(`[\\n\\"${cwd}/src/pay.ts\\"]`);
    expect(brief).toContain(`done in /gone/shop, which is not here. Read that path as ${cwd}.`);
    const now = `now on the branch main at commit ${git("rev-parse", "--short", "HEAD")}`;
    expect(brief).toContain(
      `on the branch fix/pay at commit 1a2b3c4. This folder is ${now}. It lacks commits that were made there (1a2b3c4)`,
    );
  });

  it("claims the sessions that made or saw it, also under an earlier name, but not a fork's", async () => {
    const { git, write, session, projects } = machine();
    git("init", "-q");
    for (const name of ["a", "b"]) write(`project/${name}`, name);
    git("add", ".");
    git("commit", "-qm", "Add retries");
    const [hash, a, b] = ["HEAD", "HEAD:a", "HEAD:b"].map((name) => git("rev-parse", "--short=7", name));
    const made = (subject) => ran("git commit -am x", `[main ${hash}] ${subject}`);
    const saw = ran("git log --oneline", `${hash} Add retries`);
    session("made", "/gone/1", made("Add retries"));
    session("saw", "/gone/2", saw);
    session("diffed", "/gone/3", ran("git diff", `index ${a}..1234567 100644\nindex ${b}..7654321 100644`));
    session("renamed", "/gone/4", [...made("Add retries"), ...pushed("old/store")]);
    session("old-name", "/gone/5", pushed("old/store"));
    session("fork", "/gone/6", [...saw, ...pushed("acme/copy")]);
    session("same-hash", "/gone/7", made("Something else"));
    const claimed = Object.fromEntries(["made", "saw", "diffed", "renamed", "old-name"].map((id) => [id, "acme/shop"]));
    expect(await projects()).toEqual({ ...claimed, fork: "acme/copy", "same-hash": "/gone/7" });
  });
});
