// Each folder in fixtures holds files as that release wrote them, with /home/me for HOME. Add folders; never change one.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describeWith, POSTGRES_PASSWORD, sessionText, startPostgres, user } from "@baton/test-support";
import { describe, expect, it, onTestFinished } from "vitest";
import { historyOf, mockServer } from "../../cli/test/support/mock-server.ts";
import { sandbox } from "../../cli/test/support/sandbox.ts";

const fixtures = join(import.meta.dirname, "fixtures");

const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name));

describe.each(releases)("what %s wrote", (release) => {
  const agent = join(fixtures, release, "agent");
  const names = readdirSync(agent, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(agent, name)).isFile(),
  );

  function restored() {
    const box = sandbox();
    for (const name of names) {
      box.write(join(box.agentDir, name), readFileSync(join(agent, name), "utf8").replaceAll("/home/me", box.home));
    }
    mkdirSync(join(box.home, "app"));
    return box;
  }

  it("continues the session by its breadcrumb", async () => {
    const { run, home, store } = restored();
    const mock = await mockServer();
    const cwd = join(home, "app");
    store("newer", [], { cwd });
    const { stdout } = await run(["-c", ...mock.flags], {
      cwd,
      env: { TMUX_PANE: "%1" },
      input: ["/name", "/tree", "Third prompt"],
    });
    expect(stdout).toMatch(/^Session name: Release fixture\n[\s\S]*\[kept\][\s\S]*Abandoned prompt/);
    expect(historyOf(mock.requests[0]).filter((step) => step.startsWith("user"))).toEqual([
      "user: First prompt",
      expect.stringContaining("echo seen"),
      "user: Second prompt",
      "user: Third prompt",
    ]);
  });

  it("reads the settings and the share list", async () => {
    const { run } = restored();
    const env = { OPENAI_API_KEY: "made-up", OPENAI_BASE_URL: (await mockServer()).url };
    const { stdout } = await run([], { env, input: ["/session", "/unshare"] });
    expect(stdout).toContain("Model: openai/gpt-4o (thinking high)");
    expect(stdout).toContain("Release fixture  https://gist.github.com/me/0123456789abcdef0123456789abcdef");
  });

  if (names.includes("baton/relinks.json"))
    it("follows its relinks", async () => {
      const { run, home, write } = restored();
      const fields = { id: "moved001", cwd: "/srv/old-app" };
      write(join(home, ".pi/agent/sessions/p/moved.jsonl"), sessionText([user("Before the move")], fields));
      expect((await run(["list"], { cwd: join(home, "app") })).stdout).toContain("Before the move");
    });

  it("gives the session back from its page", async () => {
    const { run, write } = sandbox();
    const page = write("page.html", gunzipSync(readFileSync(join(fixtures, release, "page.html.gz"))));
    const session = readFileSync(
      join(
        agent,
        names.find((name) => name.endsWith(".jsonl")),
      ),
      "utf8",
    );
    expect((await run(["--export", page, "-", "--format", "jsonl"])).stdout).toBe(session);
  });
});

it("opens a page that 0.2.0 encrypted, with the key in that release's share list", async () => {
  const { run, write } = sandbox();
  const shares = join(fixtures, "0.2.0/agent/baton/shares");
  const { fragment } = JSON.parse(readFileSync(join(shares, readdirSync(shares)[0]), "utf8"));
  const page = write("page.html", gunzipSync(readFileSync(join(fixtures, "0.2.0/encrypted-page.html.gz"))));
  expect((await run(["dump", `${page}#${fragment}`])).stdout).toMatch(/First prompt.*Second prompt/s);
});

// Each has an append, a fork that copies from its parent, a damaged original, a forgotten session and two machines.
it.each([
  ["format 1", 1, undefined],
  ["format 1, once it is converted", 1, "--encrypt"],
  ["format 2", 2, "--verify"],
])("verifies, lists, restores and adds to an archive of %s", async (_, format, unlock) => {
  const { run, home, agentDir } = sandbox();
  cpSync(join(fixtures, `archive-format-${format}/archive`), join(agentDir, "baton/archive"), { recursive: true });
  if (unlock) expect((await run(["backup", unlock], { env: { BATON_ARCHIVE_PASSWORD: "fixture" } })).status).toBe(0);
  const json = async (...args) => JSON.parse((await run([...args, "--json"])).stdout);
  expect(await json("backup", "--verify")).toMatchObject({ sessions: 3, states: 5, damaged: [] });
  expect((await json("list", "--all")).map(({ title, source, archived }) => [title, source, archived]).sort()).toEqual([
    ["Archived fork", "claude-code", "laptop"],
    ["Archived parent", "claude-code", "laptop"],
    ["Release fixture", "baton", "desk"],
  ]);
  expect((await run(["restore", "--all"])).status).toBe(0);
  const sums = readFileSync(join(fixtures, "archive-format-1/SHA256SUMS"), "utf8").trim().split("\n");
  expect(sums).toHaveLength(4);
  for (const [sum, name] of sums.map((line) => line.split("  "))) {
    expect(
      createHash("sha256")
        .update(readFileSync(join(home, name)))
        .digest("hex"),
      name,
    ).toBe(sum);
  }
  // The restored files are known by their bytes, so only states are added.
  expect((await json("backup")).addedBytes).toBeLessThan(2500);
});

it("reads marks of version 1", async () => {
  const { run, write, home, agentDir } = sandbox();
  cpSync(join(fixtures, "marks-1/marks"), join(agentDir, "baton/marks"), { recursive: true });
  for (const id of ["marked01", "marked02"])
    write(join(home, `.pi/agent/sessions/p/${id}.jsonl`), sessionText([user("First prompt")], { id }));
  const listed = async (...flags) => JSON.parse((await run(["list", "--all", "--json", ...flags])).stdout);
  expect(await listed()).toMatchObject([{ id: "marked01", title: "Named in a release", starred: true }]);
  expect(await listed("--hidden")).toMatchObject([{ id: "marked02" }]);
});

describeWith("initdb", "a team space of schema 1", () => {
  it("gives its sessions, and remembers what was withdrawn", async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const url = await server.newDatabase();
    await server.sql(url, `CREATE ROLE baton_team; ${readFileSync(join(fixtures, "team-schema-1/space.sql"), "utf8")}`);
    const { run, store, cwd } = sandbox();
    execFileSync("sh", ["-c", "git init -q && git remote add origin https://example.com/zoo/app"], { cwd });
    store("taken001", [user("Withdrawn")]);
    const baton = async (...args) => (await run(args, { env: { PGPASSWORD: POSTGRES_PASSWORD } })).stdout;
    await baton("team", "init", url);
    await baton("team", "join", await server.newRole(url, "ann"));
    expect(await baton("show", "pushed01", "--team")).toMatch(/Pushed in a release.*Kept/s);
    expect(await baton("team", "push", "--dry-run")).toContain("you took it back");
  });
});
