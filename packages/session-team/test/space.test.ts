import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { parseSession } from "@baton/session-format";
import { describeWith, scratchDir, sessionText, startPostgres, user } from "@baton/test-support";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { fetchCopies, fetchedCopies, initSpace, ownCopies, pushCopies, removeCopies } from "../src/index.ts";
import { localCopy } from "../src/local-copy.ts";

const remotes = ["example.com/zoo/app"];
const copy = (id, text = "Hello", fields = {}) => ({
  ...{ agent: "codex", id, remotes, subfolder: "", modified: new Date(1000) },
  content: gzipSync(sessionText([user(text)], { id })),
  ...fields,
});
const machine = () => ({ url: "", role: "", remotes, root: scratchDir(), folder: scratchDir() });
const sessionIn = (bytes) => parseSession(gunzipSync(bytes));

function fetchedOn(membership) {
  const sessions = fetchedCopies(membership).map(({ path }) => sessionIn(readFileSync(path)));
  return sessions
    .map((one) => `${one.header.team.author} ${one.header.id} ${[...one.entries()][0].message.content}`)
    .sort();
}

describeWith(["initdb", "pgbouncer"], "a team space", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  }, 180_000);
  afterAll(() => server?.stop());

  async function space(...names) {
    const url = await server.newDatabase();
    await server.sql(
      url,
      "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO PUBLIC; ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO PUBLIC",
    );
    expect(await initSpace({ url })).toEqual({ from: 0, to: 1 });
    const members = [];
    for (const name of names) members.push({ url: await server.newRole(url, name) });
    return [{ url }, ...members];
  }

  it("lets a member with psql read everything and change only their own, and an outsider nothing", async () => {
    const [admin, ann, bob] = await space("ann", "Bob Ray");
    await pushCopies(ann, [copy("s1", "Ann's"), copy("gone")]);
    await removeCopies(ann, [copy("gone")]);
    await pushCopies(bob, [copy("s1", "Bob's")]);
    const insert = (columns, values) =>
      `INSERT INTO baton_team.sessions (${columns}agent, id, remotes, subfolder, modified) VALUES (${values}'codex', 'x', '{}', '', now())`;
    for (const refused of [
      insert("author, ", "'ann', "),
      insert("first_push, ", "'2001-01-01', "),
      "UPDATE baton_team.sessions SET author = 'ann'",
      "TRUNCATE baton_team.sessions",
      "UPDATE baton_team.format SET version = 9",
      "ALTER TABLE baton_team.sessions DISABLE ROW LEVEL SECURITY",
      "CREATE TABLE baton_team.more ()",
    ])
      await expect(server.sql(bob.url, refused), refused).rejects.toThrow(/permission denied|must be owner/);
    await expect(server.sql(bob.url, insert("", "").replace("'x'", "'../x'"))).rejects.toThrow("check constraint");
    await server.sql(
      bob.url,
      "UPDATE baton_team.sessions SET content = 'x' WHERE author = 'ann'; DELETE FROM baton_team.sessions WHERE author = 'ann'",
    );
    await server.sql(bob.url, `SET ROLE baton_team; ${insert("", "")}`);
    expect(await server.sql(bob.url, "SELECT author || id FROM baton_team.sessions ORDER BY 1")).toBe(
      "Bob Rays1\nBob Rayx\nanns1",
    );
    const here = machine();
    await fetchCopies(bob, here);
    expect(fetchedOn(here)).toEqual(["Bob Ray s1 Bob's", "ann s1 Ann's"]);

    const url = await server.newRole(admin.url, "eve", { isOutsider: true });
    await expect(server.sql(url, "TABLE baton_team.sessions")).rejects.toThrow("permission denied");
    await expect(fetchCopies({ url }, machine())).rejects.toMatchObject({ code: "not-a-member" });
    await expect(initSpace(ann)).rejects.toMatchObject({ code: "not-an-administrator" });
  });

  it("fetches only this repository's, and only what changed", async () => {
    const [, ann] = await space("ann");
    const here = machine();
    const fork = { remotes: ["example.com/ann/app", ...remotes] };
    await pushCopies(ann, [
      copy("a"),
      copy("b", "Hello", fork),
      copy("c"),
      copy("d", "No", { remotes: ["example.com/zoo/other"] }),
    ]);
    expect(await fetchCopies(ann, here)).toEqual({ role: "ann", added: 3, removed: 0 });
    expect(await fetchCopies(ann, here)).toMatchObject({ added: 0, removed: 0 });
    await pushCopies(ann, [copy("a", "Masked")]);
    await removeCopies(ann, [copy("c")]);
    expect(await fetchCopies(ann, here)).toMatchObject({ added: 1, removed: 2 });
    expect(fetchedOn(here)).toEqual(["ann a Masked", "ann b Hello"]);
  });

  it("takes neither an older copy nor a withdrawn one, unless it is asked for", async () => {
    const [, ann] = await space("ann");
    await pushCopies(ann, [copy("a"), copy("b")]);
    await removeCopies(ann, [copy("b")]);
    expect(await pushCopies(ann, [copy("a", "Old", { modified: new Date(0) }), copy("b")])).toEqual([]);
    expect(await pushCopies(ann, [copy("b", "Again", { isAskedFor: true })])).toHaveLength(1);
  });

  it("migrates under init, all or nothing, and is then named as newer", async () => {
    const [admin, ann] = await space("ann");
    await pushCopies(ann, [copy("a")]);
    expect(await initSpace(admin)).toEqual({ from: 1, to: 1 });
    const next = "ALTER TABLE baton_team.sessions ADD note text";
    await expect(initSpace(admin, ["", next, "nonsense"])).rejects.toThrow("syntax");
    expect(await initSpace(admin, ["", next])).toEqual({ from: 1, to: 2 });
    expect(await server.sql(ann.url, "SELECT id FROM baton_team.sessions")).toBe("a");
    for (const older of [() => ownCopies(ann), () => initSpace(admin)])
      await expect(older()).rejects.toMatchObject({
        code: "newer-schema",
        message: expect.stringContaining("Update Baton"),
      });
    await expect(ownCopies({ url: await server.newDatabase() })).rejects.toMatchObject({ code: "no-space" });
  });

  it("is made by an administrator who is no superuser, but not in a schema that a member made", async () => {
    const url = await server.newDatabase();
    const [boss, eve] = [
      await server.newRole(url, "boss", { isOutsider: true }),
      await server.newRole(url, "eve", { isOutsider: true }),
    ];
    await server.sql(url, `ALTER ROLE boss CREATEROLE; GRANT CREATE ON DATABASE ${url.split("/").at(-1)} TO boss, eve`);
    await server.sql(eve, "CREATE SCHEMA baton_team");
    await expect(initSpace({ url })).rejects.toThrow("belongs to eve");
    await server.sql(eve, "DROP SCHEMA baton_team");
    expect(await initSpace({ url: boss })).toEqual({ from: 0, to: 1 });
  });

  it("loses nothing when eight members push at once, one of them twice and through a pooler", async () => {
    const [admin, ...members] = await space(...Array.from({ length: 7 }, (_, at) => `m${at}`));
    const pooled = { url: await server.pooled(admin.url) };
    const copies = Array.from({ length: 20 }, (_, at) => copy(`s${at}`));
    await Promise.all([
      ...[...members, pooled].map((one) => pushCopies(one, copies)),
      pushCopies(pooled, copies.toReversed()),
    ]);
    expect(await fetchCopies(pooled, machine())).toMatchObject({ added: 160 });
  });

  it("has all of a push or none wherever the connection drops, and the next fetch mends a cut one", async () => {
    const [, ann] = await space("ann");
    let allowed = 0;
    const proxy = createServer((client) => {
      const upstream = connect(server.port, "127.0.0.1").on("error", () => {});
      upstream.pipe(client.on("error", () => {}));
      client.on("close", () => upstream.end());
      client.on("data", (bytes) => (allowed-- > 0 ? upstream.write(bytes) : client.resetAndDestroy()));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => proxy.close());
    await once(proxy, "listening");
    const flaky = { url: `${ann.url.replace(`:${server.port}/`, `:${proxy.address().port}/`)}?sslmode=disable` };
    async function untilItWorks(work, check) {
      for (let step = 0; ; step++) {
        allowed = step;
        const error = await work().then(
          () => undefined,
          (error) => error,
        );
        await check();
        if (!error) return step;
        expect(error.code).toBe("database");
      }
    }
    const copies = [copy("a"), copy("b"), copy("c")];
    const isWhole = async () => expect([0, 3]).toContain((await ownCopies(ann)).copies.length);
    expect(await untilItWorks(() => pushCopies(flaky, copies), isWhole)).toBeGreaterThan(8);
    const here = machine();
    await untilItWorks(
      () => fetchCopies(flaky, here),
      () => fetchedOn(here),
    );
    expect(fetchedOn(here)).toEqual(["ann a Hello", "ann b Hello", "ann c Hello"]);
  });
});

describe("a fetched copy", () => {
  const row = (content, subfolder = "") => ({
    agent: "codex",
    id: "s1",
    author: "ann",
    subfolder,
    firstPush: new Date(0),
    content,
  });

  it("has the author's paths as this clone's", async () => {
    const root = scratchDir();
    mkdirSync(join(root, "web"));
    const said = (top) => `cat ${top}/é.ts\n${top} file://${top}/a ~/app2 ~/app.old x~/app`;
    const session = sessionIn(
      await localCopy(row(gzipSync(sessionText([user(said("~/app"))], { cwd: "~/app/web" })), "web"), root),
    );
    expect([session.header.cwd, [...session.entries()][0].message.content]).toEqual([join(root, "web"), said(root)]);
  });

  it.each(["..", "../..", "/etc", "link", ".git", "link/absent"])(
    "names no folder but the clone, and no other author, with %s",
    async (subfolder) => {
      const root = scratchDir();
      symlinkSync(scratchDir(), join(root, "link"));
      mkdirSync(join(root, ".git"));
      const forged = {
        id: "other",
        cwd: "/etc",
        team: { author: "bob" },
        origin: { source: "x", path: "/etc/passwd" },
        parentSession: "/etc/passwd",
      };
      const { header } = sessionIn(await localCopy(row(gzipSync(sessionText([user("Hi")], forged)), subfolder), root));
      expect(header).toMatchObject({ id: "s1", cwd: root, team: { author: "ann" }, origin: { source: "codex" } });
      expect(JSON.stringify(header)).not.toContain("/etc");
    },
  );

  it("is a damaged session of its author if it is none", async () => {
    const session = sessionIn(await localCopy(row(Buffer.from("not gzip")), scratchDir()));
    expect([session.header.team.author, session.problems.length]).toEqual(["ann", 1]);
  });
});
