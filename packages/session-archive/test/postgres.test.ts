import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { describeWith, makeCertificate, POSTGRES_PASSWORD, scratchDir, startPostgres } from "@baton/test-support";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { connect as connectTo } from "../src/backends/postgres-connect.ts";
import { openArchive, parseLocation } from "../src/index.ts";
import { archiveContract } from "./support/contract.ts";
import { opened } from "./support/opened.ts";
import { key, lines, session, textOf } from "./support/sessions.ts";

describeWith(["initdb", "openssl"], "Postgres", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres({ tls: true });
  }, 180_000);
  afterAll(() => server?.stop());

  const tables = ["pieces", "states", "forgotten", "damaged"].flatMap((kind) => [kind, `encrypted_${kind}`]);
  const rawTextOf = async (url) => {
    const present = (await server.sql(url, "SELECT tablename FROM pg_tables")).split("\n");
    const selects = tables.filter((name) => present.includes(name)).map((name) => `TABLE baton_archive.${name}`);
    return server.sql(url, selects.join(" UNION ALL "));
  };

  describe("the contract", () => archiveContract(() => server.newDatabase(), rawTextOf));

  it("gives each role an archive that no other can read or change, and says what a role lacks", async () => {
    const url = await server.newDatabase();
    const database = url.split("/").at(-1);
    const roles = ["ann", "Bob Ray", "cy"];
    const [ann, bob, cy] = roles.map((role) => url.replace("//baton:", `//${encodeURIComponent(role)}:`));
    await server.sql(
      url,
      `${roles.map((role) => `CREATE ROLE "${role}" LOGIN PASSWORD '${POSTGRES_PASSWORD}';`).join("")}
       GRANT CREATE ON DATABASE ${database} TO ann, "Bob Ray";
       ALTER DEFAULT PRIVILEGES FOR ROLE ann GRANT ALL ON SCHEMAS TO PUBLIC;
       ALTER DEFAULT PRIVILEGES FOR ROLE ann GRANT ALL ON TABLES TO PUBLIC`,
    );
    const first = (await opened(ann)).archive;
    await server.sql(ann, "CREATE SCHEMA baton_archive_bob_ray");
    await expect(openArchive(bob)).rejects.toMatchObject({ code: "no-archive" });
    const { message } = await openArchive(cy, { create: true }).catch((error) => error);
    await server.sql(url, /CREATE SCHEMA.*?;/.exec(message)[0]);
    const archives = [first, (await opened(bob)).archive, (await opened(cy, true)).archive];
    for (const [at, archive] of archives.entries()) await archive.backUp([session("a", lines(at, 5))]);
    await archives[1].forget(key("a"));
    expect(await Promise.all(archives.map((one) => textOf(one, "a")))).toEqual([lines(0, 5), undefined, lines(2, 5)]);
    for (const statement of ["TABLE baton_archive.states", "DELETE FROM baton_archive_cy.encrypted_states"])
      await expect(server.sql(bob, statement)).rejects.toThrow("permission denied");
  });

  it("connects where psql does, with TLS where psql has it, and nowhere else", async () => {
    const { shown } = parseLocation(await server.newDatabase());
    const home = scratchDir();
    const wrongRoot = makeCertificate(scratchDir());
    const passfile = join(home, ".pgpass");
    writeFileSync(passfile, `# mine\n*:1:*:*:no\n*:${server.port}:*:bat\\on:${POSTGRES_PASSWORD}\n`, { mode: 0o600 });
    writeFileSync(join(home, ".pg_service.conf"), "[plain]\nsslmode=disable\n");
    const byName = shown.replace("127.0.0.1", "localhost");
    const cases = [
      [shown, {}, "t"],
      [`${shown}?sslmode=disable`, { PGSSLMODE: "require" }, "f"],
      [`${shown}?sslmode=allow`, {}, "f"],
      [`${shown}?service=plain`, {}, "f"],
      [`${shown}?sslmode=require&channel_binding=require`, {}, "t"],
      [`${shown}?sslmode=disable&channel_binding=require`, {}, "refused"],
      [shown, { PGSSLROOTCERT: wrongRoot }, "f"],
      [`${shown}?sslmode=require`, { PGSSLROOTCERT: wrongRoot }, "refused"],
      [`${shown}?sslmode=verify-ca`, {}, "refused"],
      [`${shown}?sslmode=verify-ca`, { PGSSLROOTCERT: server.certificate }, "t"],
      [`${shown}?sslmode=verify-full`, { PGSSLROOTCERT: server.certificate }, "refused"],
      [`${byName}?sslrootcert=${server.certificate}`, { PGSSLMODE: "verify-full" }, "t"],
      [`${shown}?sslmode=sometimes`, {}, "refused"],
      [`${shown}?sslmod=require`, {}, "refused"],
      [shown, { PGPASSFILE: join(home, "absent") }, "refused"],
    ];
    const question = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    const warning = vi.spyOn(process, "emitWarning");
    for (const [url, variables, expected] of cases) {
      const env = { HOME: home, ...variables };
      const ours = await connectTo(url, url, { env }).then(
        async (client) => ((await client.query(question).finally(() => client.end())).rows[0].ssl ? "t" : "f"),
        () => "refused",
      );
      const theirs = await server.sql(url, question, env).catch(() => "refused");
      expect([ours, theirs], `${url} ${JSON.stringify(variables)}`).toEqual([expected, expected]);
    }
    expect(warning).not.toHaveBeenCalled();
    chmodSync(passfile, 0o644);
    await expect(openArchive(shown, { env: { HOME: home } })).rejects.toThrow("others can read");
  });

  describeWith("pgbouncer", "behind PgBouncer in transaction mode", () => {
    it("keeps its lock from commit to commit, and leaves none behind", async () => {
      const direct = await server.newDatabase();
      const url = await server.pooled(direct);
      const locks = () => server.sql(direct, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted");
      const [one, other, third] = await Promise.all([1, 2, 3].map(() => opened(url)));
      await Promise.all(
        [one, other, third].map(({ archive }, at) => archive.backUp([session(`s${at}`, lines(1, 20))])),
      );
      await one.archive.encrypt();
      await other.archive.forget(key("s0"));
      expect(await one.archive.verify()).toEqual({ sessions: 2, states: 2, damaged: [] });
      expect(await locks()).toBe("0");

      const dropped = third.storage.withLock("exclusive", async () => {
        await third.storage.blobs().put("damaged", [{ name: "kept", bytes: Buffer.alloc(0) }]);
        expect([await locks(), await server.sql(direct, "SELECT name FROM baton_archive.damaged")]).toEqual([
          "1",
          "kept",
        ]);
        await third.storage.close();
      });
      await expect(dropped).rejects.toMatchObject({ code: "database" });
      expect(await one.archive.forget(key("s1"))).toBe(1);
      expect(await locks()).toBe("0");
    });
  });

  it("loses nothing when the connection drops at any point, and the next run succeeds", async () => {
    const url = await server.newDatabase();
    const { archive } = await opened(url);
    let allowed = 0;
    const proxy = createServer((client) => {
      const upstream = connect(server.port, "127.0.0.1").on("error", () => {});
      upstream.pipe(client.on("error", () => {}));
      client.on("close", () => upstream.end());
      client.on("data", (bytes) => (allowed-- > 0 ? upstream.write(bytes) : client.resetAndDestroy()));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => proxy.close());
    await once(proxy, "listening");
    const flakyUrl = url.replace(`:${server.port}/`, `:${proxy.address().port}/`).concat("?sslmode=disable");
    await archive.backUp([session("a", lines(1, 1))]);

    let step = 1;
    for (; ; step++) {
      allowed = Number.POSITIVE_INFINITY;
      const flaky = await openArchive(flakyUrl);
      allowed = step - 1;
      const next = [session("a", lines(1, step + 1))];
      const error = await flaky.backUp(next).catch((error) => error);
      await flaky.close();
      if (!(error instanceof Error)) break;
      expect(error).toMatchObject({ code: "database", message: expect.stringContaining("the connection was lost") });
      expect(inspect(error)).not.toContain(POSTGRES_PASSWORD);
      // A connection that drops at the very end has stored everything.
      expect([lines(1, step), lines(1, step + 1)]).toContain(await textOf(archive, "a"));
      await archive.backUp(next);
    }
    expect(step).toBeGreaterThan(6);
    expect((await archive.verify()).damaged).toEqual([]);
  });

  it("takes the PG variables, never repeats a password, and refuses a newer schema", async () => {
    const url = await server.newDatabase();
    const { shown } = parseLocation(url);
    const wrong = await openArchive(url.replace(POSTGRES_PASSWORD, "wrong-271828")).catch((error) => error);
    expect(wrong.message).toBe(`Cannot connect to ${shown}: password authentication failed for user "baton"`);
    expect(inspect(wrong)).not.toContain("wrong-271828");
    await expect(openArchive(shown)).rejects.toThrow("it needs a password");

    const variables = {
      HOST: "127.0.0.1",
      PORT: server.port,
      USER: "baton",
      PASSWORD: POSTGRES_PASSWORD,
      DATABASE: url.split("/").at(-1),
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(`PG${name}`, String(value));
    onTestFinished(() => vi.unstubAllEnvs());
    await (await openArchive("postgres://", { create: true })).close();
    await server.sql(url, "UPDATE baton_archive.format SET version = 3");
    await expect(openArchive(url, { create: true })).rejects.toMatchObject({ code: "newer-version" });
  });
});

it.each([
  ["postgres://me:hunter2@db:5432/team", "postgres://me@db:5432/team"],
  ["postgresql://me:hunter2%40:x@[::1]/team?sslmode=require", "postgresql://me@[::1]/team?sslmode=require"],
  ["postgres://me:x@hunter2@db/team", "postgres://me@db/team"],
  ["postgres://me@corp:hunter2@db/team", "postgres://me@corp@db/team"],
  ["postgres://me:hunter2@/team?host=/run/pg", "postgres://me@/team?host=/run/pg"],
  ["postgres://db/team?password=hunter2&user=me", "postgres://db/team?user=me"],
])("shows %s without its password", (location, shown) => {
  expect(parseLocation(location)).toEqual({ kind: "postgres", shown, hasPassword: true });
});

it.each([
  "postgres://me:hunter2/x@db/team",
  "postgres://me:12/hunter2@db/team",
  "postgres://me:hunter2#@db/team",
  "postgres://me:hunter2?a=b@db/team",
  "postgres://db/team?password=x&hunter2",
  "postgress://me:hunter2@db/team",
  "postgres:/me:hunter2@db/team",
  "host=db password=hunter2",
  "",
])("refuses %j without repeating it", (location) => {
  expect(() => parseLocation(location)).toThrow(/^(?!.*hunter2).*postgres:\/\/ URL/);
});
