import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { sessionTitle } from "@baton/session-format";
import {
  assistant,
  describeWith,
  POSTGRES_PASSWORD,
  sessionText,
  startPostgres,
  toolCall,
  toolResult,
  user,
} from "@baton/test-support";
import { afterAll, beforeAll, expect, it } from "vitest";
import {
  applyScrub,
  blameLines,
  findSessions,
  forgetSession,
  handOff,
  initTeam,
  joinTeam,
  leaveTeam,
  markSession,
  planResume,
  planScrub,
  planTeamPush,
  Recall,
  reportUsage,
  searchSessions,
  sendTeamPush,
  updateSettings,
  withdrawFromTeam,
  withSession,
  withTeam,
} from "../src/index.ts";
import { filesUnder } from "./every-way-out.ts";
import { scratchService } from "./scratch-service.ts";

const CODE = "export const retryDelay = (attempt) => Math.min(250 * 2 ** attempt, 8000);\n";

describeWith("initdb", "a team", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  }, 180_000);
  afterAll(() => server?.stop());

  function repository(folder, remote) {
    mkdirSync(folder, { recursive: true });
    execFileSync("sh", ["-c", `git init -q && git remote add origin ${remote}`], { cwd: folder });
  }

  /** Ann and Bob, each with a clone whose remote is spelled in its own way. */
  async function team() {
    const url = await server.newDatabase();
    const members = [];
    for (const [name, remote] of Object.entries({
      ann: "git@example.com:Zoo/app.git",
      bob: "https://example.com/zoo/app",
    })) {
      const box = scratchService({ env: { PGPASSWORD: POSTGRES_PASSWORD } });
      repository(box.cwd, remote);
      await initTeam(box.service, url);
      await joinTeam(box.service, await server.newRole(url, name));
      const own = (id, bodies, fields = {}) =>
        box.write(`.xcsh/agent/sessions/p/${id}.jsonl`, sessionText(bodies, { id, cwd: box.cwd, ...fields }));
      const push = async (ref?) =>
        (await sendTeamPush(box.service, await planTeamPush(box.service, { ref }))).map(({ id }) => id).sort();
      const rows = async () =>
        (await findSessions(await withTeam(box.service))).rows
          .map(({ author, id, title }) => `${author} ${id} ${title}`)
          .sort();
      /** Whether any of Baton's files has the text, packed or not. */
      const holds = (text) =>
        filesUnder(box.service.ownDir).some((path) =>
          (path.endsWith(".gz") ? gunzipSync : Buffer.from)(readFileSync(path)).includes(text),
        );
      members.push({ ...box, own, push, rows, holds, url });
    }
    return members;
  }

  it("answers blame, search, usage and MCP with a member's session, and hands it off in this clone", async () => {
    const [ann, bob] = await team();
    const write = toolCall("w", "write", { path: join(ann.cwd, "retry.js"), content: CODE });
    const usage = { input: 10, output: 5 };
    ann.own("a1", [user("Back off on 409"), assistant([write], { usage }), toolResult("w", "write", "ok")]);
    bob.own("b1", [user("Tune the cache"), assistant("Done", { usage })]);
    bob.write("project/retry.js", CODE);
    expect([await ann.push(), await bob.push()]).toEqual([["a1"], ["b1"]]);
    expect((await findSessions(bob.service)).rows).toMatchObject([{ id: "b1" }]);
    expect(await bob.rows()).toEqual(["ann a1 Back off on 409", "bob b1 Tune the cache"]);

    const service = await withTeam(bob.service);
    const hers = { id: "a1", author: "ann" };
    expect((await blameLines(service, { file: "retry.js:1" })).rows).toMatchObject([
      { ...hers, prompt: "Back off on 409" },
    ]);
    expect((await searchSessions(service, "409")).rows).toMatchObject([hers]);
    expect((await findSessions(service, { file: "retry.js" })).rows).toMatchObject([hers]);
    expect((await reportUsage(service, { by: "author" })).rows).toMatchObject([
      { key: "ann", input: 10 },
      { key: "bob", input: 10 },
    ]);
    const recall = new Recall(service);
    const { sessions } = await recall.search("409");
    expect([sessions, await recall.read(sessions[0].hits[0].read)]).toMatchObject([[hers], hers]);
    expect(await planResume(service, "a1")).toMatchObject({
      kind: "blocked",
      command: expect.stringContaining("--team"),
    });
    const handed = await handOff(service, "a1", { to: "claude-code" });
    expect(handed.cwd).toBe(bob.cwd);
    expect(await bob.text(handed.id)).toMatch(
      new RegExp(`${bob.cwd}/retry.js.*teammate, ann.*baton show a1 --team`, "s"),
    );
    expect([ann.holds(POSTGRES_PASSWORD), bob.holds(POSTGRES_PASSWORD)]).toEqual([false, false]);
  });

  it("keeps two members' sessions with one id apart", async () => {
    const [ann, bob] = await team();
    for (const [member, text] of [
      [ann, "Hers"],
      [bob, "His"],
    ]) {
      member.own("same", [user(text)]);
      await member.push();
    }
    expect(await ann.rows()).toEqual(["ann same Hers", "bob same His"]);
    const service = await withTeam(bob.service);
    const titleOf = (ref) => withSession(service, ref, ({ session }) => sessionTitle(session));
    await expect(titleOf("same")).rejects.toThrow("ID@AUTHOR");
    ann.own("later", [user("Later"), user("And later")]);
    await ann.push();
    await withTeam(bob.service);
    expect([await titleOf("sa@ann"), await titleOf("same@bob"), await titleOf("last")]).toEqual(["Hers", "His", "His"]);
    await withdrawFromTeam(bob.service, "same");
    expect(await ann.rows()).toEqual(["ann later Later", "ann same Hers"]);
  });

  it("gets no other repository's session, by any way, and none while sharing is off", async () => {
    const [ann] = await team();
    const [other, nested] = [join(ann.home, "other"), join(ann.cwd, "vendor")];
    for (const [at, cwd] of [other, nested].entries()) {
      repository(cwd, `https://example.com/zoo/other${at}`);
      ann.own(`other${at}`, [user("Private")], { cwd });
    }
    ann.own("fork", [user("Private")], { parentSession: "other0" });
    ann.own("a1", [user("Ours")]);
    expect((await planTeamPush(ann.service)).heldBack).toMatchObject([{ id: "fork" }]);
    expect(await ann.push()).toEqual(["a1"]);
    await expect(ann.push("other0")).rejects.toThrow("not one of this repository's");
    await updateSettings(ann.service, { sharing: false });
    await expect(ann.push()).rejects.toMatchObject({ code: "sharing-off" });
  });

  it("gets nothing from a fork that has not joined, or from a folder that may have been another repository", async () => {
    const [ann, bob] = await team();
    const fork = join(ann.home, "fork");
    repository(fork, "https://example.com/client/product && git remote add upstream https://example.com/zoo/app");
    ann.own("forked", [user("Private")], { cwd: fork });
    ann.own("nested", [user("Private")], { cwd: join(ann.cwd, "vendor") });
    ann.write("project/pkg/z.js", CODE);
    execFileSync("sh", ["-c", "git add . && git -c user.name=a -c user.email=a@example.com commit -qm z"], {
      cwd: ann.cwd,
    });
    rmSync(join(ann.cwd, "pkg"), { recursive: true });
    const edit = [assistant([toolCall("w", "write", { path: "z.js", content: CODE })]), toolResult("w", "write", "ok")];
    ann.own("below", [user("Ours"), ...edit], { cwd: join(ann.cwd, "pkg") });
    expect(await ann.push()).toEqual(["below"]);
    await expect(planTeamPush({ ...ann.service, cwd: fork })).rejects.toMatchObject({ code: "no-team" });
    expect((await findSessions(await withTeam(bob.service), { file: "pkg/z.js" })).rows).toMatchObject([
      { id: "below" },
    ]);
  });

  it.each([
    ["withdrawn", (service) => withdrawFromTeam(service, "c1")],
    ["forgotten", (service) => forgetSession(service, "c1")],
  ])("gets neither a session that was %s before any push, nor a hand-off of it", async (_, takeBack) => {
    const [ann] = await team();
    ann.claude("c1", ["Call zanzibar", "Done"]);
    await takeBack(ann.service);
    await handOff(ann.service, "c1", { to: "codex" });
    expect([await ann.push(), await ann.push("c1")]).toEqual([[], ["c1"]]);
  });

  it("does not get a hidden session again from a machine that has not hidden it", async () => {
    const [ann] = await team();
    ann.own("a1", [user("Call zanzibar")]);
    await ann.push();
    await markSession(ann.service, "a1", { hidden: true });
    rmSync(join(ann.service.ownDir, "marks"), { recursive: true });
    expect(await ann.push()).toEqual([]);
  });

  it("can be left after the remote has changed, and --forget still reaches what stayed there", async () => {
    const [ann, bob] = await team();
    ann.own("a1", [user("Call zanzibar")]);
    await ann.push();
    execFileSync("git", ["remote", "set-url", "origin", "https://example.com/zoo/other"], { cwd: ann.cwd });
    await expect(ann.push()).rejects.toThrow("remote has changed");
    await leaveTeam(ann.service);
    expect(await bob.rows()).toHaveLength(1);
    await forgetSession(ann.service, "a1");
    expect(await bob.rows()).toEqual([]);
  });

  it("gets what was planned, and then only what grew or is masked anew", async () => {
    const [ann, bob] = await team();
    ann.own("a1", [user("Call zanzibar")]);
    ann.own("a2", [user("Second")]);
    const plan = await planTeamPush(ann.service);
    ann.own("a2", [user("Second"), user("Unapproved")]);
    await sendTeamPush(ann.service, plan);
    await searchSessions(await withTeam(bob.service), "zanzibar");
    expect([bob.holds("zanzibar"), bob.holds("Unapproved")]).toEqual([true, false]);
    expect([await ann.push(), await ann.push()]).toEqual([["a2"], []]);
    await updateSettings(ann.service, { secretPatterns: ["zanzibar"] });
    expect(await ann.push()).toEqual(["a1"]);
    await withTeam(bob.service);
    expect([bob.holds("zanzibar"), bob.holds("Unapproved")]).toEqual([false, true]);
  });

  it.each([
    ["withdrawn", (service) => withdrawFromTeam(service, "a1")],
    ["hidden", (service) => markSession(service, "a1", { hidden: true })],
    ["forgotten", (service) => forgetSession(service, "a1")],
  ])("loses a %s session at the next fetch, and no push brings it back", async (_, takeBack) => {
    const [ann, bob] = await team();
    ann.own("a1", [user("Call zanzibar")]);
    await ann.push();
    for (const { service } of [ann, bob])
      expect((await searchSessions(await withTeam(service), "zanzibar")).total).toBe(1);
    await takeBack(ann.service);
    expect(await ann.push()).toEqual([]);
    await withTeam(bob.service);
    expect(bob.holds("zanzibar")).toBe(false);
  });

  it("has its copies scrubbed, or named if they are another member's", async () => {
    const [ann, bob] = await team();
    const value = "marigoldquay7side";
    for (const [member, id] of [
      [ann, "a1"],
      [bob, "b1"],
    ]) {
      member.own(id, [user(`Log in with ${value}`)]);
      await member.push();
    }
    ann.own("a2", [user(`DB_PASSWORD=${value}`)]);
    const { cleaned, left } = await applyScrub(ann.service, await planScrub(ann.service, { all: true }));
    expect(cleaned.filter(({ type }) => type === "team")).toMatchObject([
      { place: expect.stringMatching(/#ann\/baton\/a1$/) },
    ]);
    expect(left).toMatchObject([{ remedy: "Ask them to run: baton team withdraw b1" }]);
    expect((await bob.rows())[0]).toMatch(/^ann a1 Log in with \[REDACTED/);
  });

  it("answers from the last fetch while it is out of reach, and --forget names it", async () => {
    const [ann, bob] = await team();
    ann.own("a1", [user("Hers")]);
    await ann.push();
    await bob.rows();
    const mark = filesUnder(bob.service.ownDir).find((path) => path.endsWith("last-fetch"));
    utimesSync(mark, new Date(), new Date(Date.now() - 3.5 * 3_600_000));
    const name = ann.url.split("/").at(-1);
    await server.sql(ann.url.replace(/\w+$/, "postgres"), `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    expect(await findSessions(await withTeam(bob.service))).toMatchObject({
      rows: [{ id: "a1" }],
      problems: [{ remedy: expect.stringContaining("last fetch, 3 hours ago") }],
    });
    await expect(forgetSession(ann.service, "a1")).rejects.toThrow("baton team withdraw a1");
  });

  it("leaves nothing on the machine of a member who leaves, or is no longer one", async () => {
    const [ann, bob] = await team();
    ann.own("a1", [user("Call zanzibar")]);
    await ann.push();
    for (const { service } of [ann, bob]) await searchSessions(await withTeam(service), "zanzibar");
    await leaveTeam(ann.service);
    await expect(withTeam(ann.service)).rejects.toMatchObject({ code: "no-team" });
    expect(filesUnder(join(ann.service.ownDir, "teams"))).toEqual([expect.stringMatching(/membership.json$/)]);
    await server.sql(bob.url, "REVOKE baton_team FROM bob");
    expect([await bob.rows(), bob.holds("zanzibar")]).toEqual([[], false]);
  });
});
