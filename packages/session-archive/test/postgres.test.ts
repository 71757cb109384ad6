import { once } from "node:events";
import { connect, createServer } from "node:net";
import { inspect } from "node:util";
import { describeWith, POSTGRES_PASSWORD, startPostgres } from "@baton/test-support";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { openArchive, parseLocation } from "../src/index.ts";
import { archiveContract, opened } from "./support/contract.ts";
import { lines, session, textOf } from "./support/sessions.ts";

describeWith("initdb", "Postgres", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  }, 180_000);
  afterAll(() => server?.stop());

  describe("the contract", () => archiveContract(() => server.newDatabase()));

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
    const flakyUrl = url.replace(`:${server.port}/`, `:${proxy.address().port}/`);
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
      expect(await textOf(archive, "a")).toBe(lines(1, step));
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
    await server.sql(url, "UPDATE baton_archive.format SET version = 2");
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
