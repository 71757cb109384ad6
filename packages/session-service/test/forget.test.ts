import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { loadSqlite } from "@baton/session-import";
import { assistant, sessionText, user } from "@baton/test-support";
import { expect, it, onTestFinished } from "vitest";
import {
  backUpSessions,
  findShares,
  forgetSession,
  handOff,
  listSessions,
  Recall,
  searchSessions,
  shareSession,
  verifyArchive,
  withSession,
} from "../src/index.ts";
import { filesUnder, SENDERS } from "./every-way-out.ts";
import { scratchService } from "./scratch-service.ts";

const STORED = ".xcsh/agent/sessions/p/2026-03-01T09-00-00-000Z_abc12345";

/** A session that has been through every command which keeps some of it. */
async function used() {
  const box = scratchService();
  const { service, write, cwd } = box;
  const text = sessionText([user("The walrus is DB_PASSWORD=walrus-4711"), assistant("ok")], { id: "abc12345", cwd });
  for (const name of [".jsonl", ".jsonl.1.bak", "/1.bash.log"]) write(STORED + name, text);
  write(".xcsh/agent/sessions/p/.baton-999999-0123abcd.tmp", text);
  write(
    ".xcsh/agent/sessions/p/other.jsonl",
    sessionText([user('Unrelated to {"id":"abc12345"}'), assistant("ok")], { id: "other123", cwd }),
  );
  await SENDERS.share(box, "abc12345");
  await shareSession(service, "abc12345", { dryRun: true });
  for (const id of ["abc12345", "other123"]) await handOff(service, id, { to: "opencode", runPrograms: false });
  await backUpSessions(service);
  await new Recall(service).search("walrus");
  const traces = () =>
    filesUnder(service.agentDir)
      .filter((path) => {
        const bytes = readFileSync(path);
        return (/(pieces|states)\//.test(path) ? brotliDecompressSync(bytes) : bytes).includes("walrus");
      })
      .map((path) => relative(service.agentDir, path));
  return { ...box, traces, index: join(service.ownDir, "catalog/index.db") };
}

function connect(path) {
  const database = new (loadSqlite())(path);
  onTestFinished(() => database.close());
  return database;
}

it("leaves no byte of a session in Baton's folder, and keeps what is another's", async () => {
  const { service, traces, notices, index } = await used();
  const folders = new Set(traces().map((path) => path.split("/").slice(0, 2).join("/")));
  const expected = ["archive", "catalog", "handoffs", "share-preview.html", "shares"].map((name) => `baton/${name}`);
  expect([...folders].sort()).toEqual([...expected, "sessions/p"]);

  await forgetSession(service, "abc12345");
  expect(traces()).toEqual([]);
  expect(connect(index).prepare("SELECT count(*) FROM notes").raw().all()).toEqual([[0]]);
  expect(filesUnder(join(service.ownDir, "handoffs"))).toHaveLength(1);
  expect(await listSessions(service)).toMatchObject([{ id: "other123" }]);
  const [share] = await findShares(service);
  expect(notices.at(-1).message).toContain(`baton unshare ${share.id}`);
});

it("names an index that is locked, also for a session that only the archive has", { timeout: 60_000 }, async () => {
  const { service, traces, index, home } = await used();
  rmSync(join(home, `${STORED}.jsonl`));
  await listSessions(service);
  const holder = connect(index);
  holder.exec("BEGIN IMMEDIATE");
  await expect(forgetSession(service, "abc12345")).rejects.toThrow(`still holds the session's text: ${index}`);
  expect(traces()).toEqual(["baton/catalog/index.db"]);
  holder.exec("ROLLBACK");
  await listSessions(service);
  expect(traces()).toEqual([]);
});

it("names the forks that repeat it, and takes a hand-off in another agent out of the index", async () => {
  const { service, store, cwd, traces, notices } = await used();
  const { log } = await withSession(service, "abc12345", (source) => store.fork(source, { cwd }));
  log.close();
  const copy = await handOff(service, "abc12345", { to: "claude-code" });
  expect((await searchSessions(service, "walrus", { exact: true })).total).toBe(3);
  expect((await searchSessions(service, "walrus")).rows.map(({ id }) => id)).toEqual(["abc12345"]);
  const fork = log.session.header.id;
  await expect(forgetSession(service, "abc12345")).rejects.toThrow(`baton delete ${fork} --forget`);
  expect(notices.map(({ message }) => message).join()).toContain(`claude-code session ${copy.id} shares turns`);
  await forgetSession(service, fork);
  expect([traces(), existsSync(copy.path)]).toEqual([[], true]);
});

it("takes a session out of one archive, and leaves its file and the others", async () => {
  const { service, home } = await used();
  const usb = join(home, "usb");
  await backUpSessions(service, { archive: usb, encrypt: false });
  await forgetSession(service, "abc12345", { archive: usb });
  expect(existsSync(join(home, `${STORED}.jsonl`))).toBe(true);
  const counts = [usb, undefined].map(async (archive) => (await verifyArchive(service, { archive })).sessions);
  expect(await Promise.all(counts)).toEqual([1, 2]);
});
