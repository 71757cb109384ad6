import { spawn } from "node:child_process";
import { once } from "node:events";
import fs, {
  appendFileSync,
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { openArchive } from "@baton/session-archive";
import { contentOf, loadSqlite, packed } from "@baton/session-import";
import { fingerprintOf } from "@baton/session-redact";
import { jsonl } from "@baton/test-support";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { opencode, opencodeDatabase } from "../../session-import/test/formats.ts";
import {
  applyScrub,
  backUpSessions,
  createService,
  findStoredSecrets,
  markSession,
  planScrub,
  restoreSessions,
  searchSessions,
} from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const MASK = "[REDACTED:github-token]";
const key = (n) => `ghp_${"k7Qz2mXv9".repeat(4).slice(2)}${String(n).padStart(2, "0")}`;
const KEY = key(0);
const scrub = async (service, options = ALL) => applyScrub(service, await planScrub(service, options));
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((one) =>
    one.isFile() ? join(one.parentPath, one.name) : [],
  );
const holding = (folder, text) => filesIn(folder).filter((path) => readFileSync(path, "latin1").includes(text));

/** Has `before` run ahead of each call of one of Node's file functions. */
function intercept(name, before) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => real(...(before(...args) ?? args)));
  const restore = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(restore);
  return restore;
}

async function unpackedArchive(location, options) {
  const archive = await openArchive(location, options);
  const parts = [];
  for (const session of await archive.sessions()) {
    for (const state of await archive.states(session)) {
      parts.push(JSON.stringify(state.summary));
      for (const file of state.files)
        parts.push(await buffer((await contentOf(archive.read(state, file), "")).content));
    }
  }
  await archive.close();
  return parts.join("\n");
}

it("finds a key in every place, and leaves none and every other byte", async () => {
  const { service, home, cwd, write, claude } = scratchService({ env: { BATON_ARCHIVE_PASSWORD: "walrus attic" } });
  claude("c1", [`Only an earlier state has ${key(1)}`]);
  claude("gone", [`Only the archive has ${key(2)}`]);
  const usb = join(home, "usb");
  for (const archive of [undefined, usb]) await backUpSessions(service, { archive });
  rmSync(join(home, ".claude/projects/p/gone.jsonl"));
  const unread = [
    { type: "progress", data: { type: "bash_progress", output: `x\n${key(3)}\n` } },
    ...["", `GH=${key(4)}\n`].map((line) => ({
      type: "file-history-snapshot",
      toolUseResult: { originalFile: "first half\n".repeat(900) + line + "second half\n".repeat(900) },
    })),
  ];
  const files = {
    ".claude/projects/p/c1.jsonl": `${claudeTurns("c1", cwd, [`Use ${KEY}`, "ok"]) + jsonl(unread)}{ "spaced" : 1.0, "é":"${KEY}" }\r\n`,
    ".claude/projects/p/c1/tool-results/t1.txt": `out\n${key(5)}`,
    ".claude/projects/p/c1.orphaned-1.jsonl": claudeTurns("c1", cwd, [key(6)]),
    ".claude/projects/p/lost/subagents/agent-a1.jsonl": claudeTurns("lost", cwd, [key(7)]),
    ".claude/projects/p/torn.jsonl": `${claudeTurns("torn", cwd, ["hi"])}{"text":"${key(8)} and\n`,
    ".claude/history.jsonl": jsonl([{ display: key(9), project: cwd }]),
    ".codex/history.jsonl": jsonl([{ session_id: "x", text: key(10) }]),
    ".gemini/tmp/app/logs.json": JSON.stringify([{ sessionId: "g", message: key(11) }], null, 2),
    ".local/state/opencode/prompt-history.jsonl": jsonl([{ input: key(12) }]),
    ".claude/projects/p/nobody/tool-results/t2.txt": key(15),
    ".local/share/opencode/tool-output/tool_1": key(16),
    ".claude/projects/p/sessions-index.json": JSON.stringify({ entries: [{ firstPrompt: KEY }] }),
    ".claude/debug/c1.txt": `ran ${KEY}`,
    ".codex/shell_snapshots/t.sh": `export GH=${KEY}`,
    ".xcsh/agent/baton/handoffs/h.json": JSON.stringify({ text: KEY }),
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const zipped = claudeTurns("z", cwd, [key(13)]);
  const gz = write(".claude/projects/p/z.jsonl.gz", gzipSync(zipped));
  const zst = write(".claude/projects/p/c1/old.zst", await buffer(packed([Buffer.from(key(14))], "zstd")));
  await markSession(service, "c1", { name: `About ${KEY}` });
  await backUpSessions(service);
  await searchSessions(service, "use", ALL);

  const keys = Array.from({ length: 17 }, (_, n) => key(n));
  const plan = await planScrub(service, ALL);
  const scan = await findStoredSecrets(service, ALL);
  for (const { secrets } of [scan, plan])
    expect(secrets.map(({ fingerprint }) => fingerprint).sort()).toEqual(keys.map(fingerprintOf).sort());
  expect(JSON.stringify([scan, plan])).not.toContain("k7Qz2");
  expect(await applyScrub(service, plan)).toMatchObject({ left: [], problems: [] });

  const masked = (text) => text.replace(/ghp_\w+/g, MASK);
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(home, name), "utf8")).toBe(masked(text));
  expect(`${gunzipSync(readFileSync(gz))}`).toBe(masked(zipped));
  expect(`${await buffer((await contentOf([readFileSync(zst)], "")).content)}`).toBe(MASK);
  expect(holding(home, "k7Qz2")).toEqual([]);
  for (const location of [join(service.ownDir, "archive"), usb]) {
    const text = await unpackedArchive(location, { keyFolder: join(service.ownDir, "keys") });
    expect([text.includes("k7Qz2"), text.includes(`Only an earlier state has ${MASK}`)]).toEqual([false, true]);
  }
  expect((await searchSessions(service, KEY, ALL)).total).toBe(0);
  expect(await backUpSessions(service)).toMatchObject({ warnings: [], problems: [] });
  await restoreSessions(service, "gone");
  expect(holding(home, `Only the archive has ${MASK}`)).toContainEqual(expect.stringContaining("gone.jsonl"));
  expect(holding(home, "k7Qz2")).toEqual([]);
});

describe("what is replaced", () => {
  async function scrubbed(lines, options) {
    const { service, cwd, write } = scratchService();
    const start = claudeTurns("c1", cwd, ["hi"]);
    const path = write(".claude/projects/p/c1.jsonl", Buffer.concat([start, ...lines].map((one) => Buffer.from(one))));
    expect(await scrub(service, options)).toMatchObject({ left: [], problems: [] });
    return readFileSync(path).subarray(start.length);
  }
  const nested = (text) => ({ a: text, b: JSON.stringify({ c: text, d: JSON.stringify([`x\n${text}`]) }) });

  it("is a value under any escapes, with no rule beside it", async () => {
    const value = 'pä/ss"W\\0rd<9x';
    const records = (text) => jsonl([{ type: "note", password: text }, nested(text)]);
    const ascii = (text) => text.replaceAll("ä", "\\u00E4").replaceAll("/", "\\/").replaceAll("W", "\\u0057");
    const notUtf8 = Buffer.from([0xff, 10]);
    const result = await scrubbed([
      records(value),
      ascii(records(value)),
      notUtf8,
      jsonl([{ u: encodeURIComponent(value) }]),
    ]);
    const mask = "[REDACTED:password]";
    expect(result).toEqual(
      Buffer.concat([records(mask), records(mask), notUtf8, jsonl([{ u: mask }])].map((one) => Buffer.from(one))),
    );
  });

  it("is a key that colours split or a title cut off", async () => {
    const lines = (split, cut) => jsonl([{ out: `\x1b[31m${split}\x1b[0m`, title: `Use ${cut}…` }]);
    const result = await scrubbed([lines(`${KEY.slice(0, 9)}\x1b[m\x1b[K${KEY.slice(9)}`, KEY.slice(0, 30))], {
      ...ALL,
      fingerprints: [fingerprintOf(KEY)],
    });
    expect(`${result}`).toBe(lines(MASK, MASK));
  });

  it("is a common word or a number only where it stands as a secret", async () => {
    const lines = (word, number) =>
      jsonl([
        {
          text: `The sunflower grows.\nDB_PASSWORD=${word}\nsunflowers`,
          password: number,
          tokens: 73829104,
          t: 1738291045,
        },
      ]);
    const fingerprints = ["sunflower", "73829104"].map(fingerprintOf);
    expect(`${await scrubbed([lines("sunflower", 73829104)], { ...ALL, fingerprints })}`).toBe(
      lines("[REDACTED:password]", "[REDACTED:password]"),
    );
  });

  it("is a cookie's value, and not its attributes or an address beside it", async () => {
    const [host, date] = ["gateway.eu-west-1.example.com", "Wed, 21 Oct 2026 07:28:00 GMT"];
    const lines = (one, two) =>
      jsonl([
        { "set-cookie": [`sid=${one}; Path=/; Domain=${host}; Expires=${date}`] },
        { text: `Cookie: session=${two}; ref=https://example.com/acme/app2` },
        { text: `curl https://${host}/v1\nLast-Modified: ${date}` },
      ]);
    const result = await scrubbed([lines("Zx81kq7Lm0Pw3Rt6Yb9Nc2Vd5", "Qa72jp6Kl9Ov2Es5Xa8Mb1Uc4")]);
    expect(`${result}`).toBe(lines("[REDACTED:cookie]", "[REDACTED:cookie]"));
  });

  it("is never an id that holds the session together", async () => {
    const id = "0b1f6c1e-52d4-4c0e-9d55-7a1c3e9f2b10";
    const result = await scrubbed([jsonl([{ uuid: id, text: `API_KEY=${id}` }])]);
    expect(JSON.parse(`${result}`)).toEqual({ uuid: id, text: "API_KEY=[REDACTED:api-key]" });
  });

  it("is a secret that only its command gives away", async () => {
    const turn = (type, uuid, parentUuid, block) => ({
      type,
      uuid,
      parentUuid,
      sessionId: "c1",
      message: { role: type, content: [block] },
    });
    const lines = (output) =>
      jsonl([
        turn("assistant", "u1", "u0", {
          type: "tool_use",
          id: "t",
          name: "Bash",
          input: { command: "cat /run/secrets/db" },
        }),
        turn("user", "u2", "u1", { type: "tool_result", tool_use_id: "t", content: output }),
      ]);
    expect(`${await scrubbed([lines("blueHorse47")])}`).toBe(lines("[REDACTED:secret]"));
  });

  it("takes the signature off thinking that it changes, and off no other", async () => {
    const thought = (thinking) => ({ type: "thinking", thinking, signature: "c2ln" });
    const line = (block) => jsonl([{ message: { content: [block, thought("clean")] } }]);
    expect(`${await scrubbed([line(thought(`Use ${KEY}`))])}`).toBe(line({ type: "text", text: `Use ${MASK}` }));
  });
});

it("plans with what goes and what stays where nothing calls it a secret", async () => {
  const { service, claude } = scratchService();
  claude("c1", [`DB_PASSWORD=postgres15\nPIN_PASSWORD=sunflower\n${KEY}`]);
  claude("c2", [`brew install postgres15 for the sunflower with ${KEY}`]);
  const { secrets } = await planScrub(service, ALL);
  expect(Object.fromEntries(secrets.map(({ fingerprint, bare }) => [fingerprint, bare]))).toEqual({
    [fingerprintOf(KEY)]: { replaced: 0, spared: 0 },
    [fingerprintOf("sunflower")]: { replaced: 0, spared: 1 },
    [fingerprintOf("postgres15")]: {
      replaced: 1,
      spared: 0,
      line: expect.stringMatching(/^brew install \[REDACTED:password\] for the \[REDACTED/),
    },
  });
});

it("keeps one sign of a password while a place that holds it bare is left, so that the next run finishes", async () => {
  const { service, home, claude, write } = scratchService();
  for (const id of ["a1", "a2"]) claude(id, ["DB_PASSWORD=wombat83x"]);
  claude("busy", ["log in as bob with wombat83x"]);
  const running = write(".claude/sessions/1.json", JSON.stringify({ sessionId: "busy", pid: process.pid }));
  const { cleaned, left } = await scrub(service);
  expect([cleaned.length, left.length]).toEqual([1, 2]);
  rmSync(running);
  expect([(await scrub(service)).left, holding(home, "wombat83x")]).toEqual([[], []]);
});

it("names, and leaves, the copy from which Claude Code puts a user's file back", async () => {
  const { service, home, claude, write } = scratchService();
  claude("c1", ["DB_PASSWORD=wombat83x"]);
  const copy = write(".claude/file-history/c1/0a1b@v1", "wombat83x");
  expect((await scrub(service)).left).toMatchObject([{ place: copy, remedy: expect.stringContaining("/rewind") }]);
  expect(holding(home, "wombat83x")).toEqual([copy]);
});

it("keeps the length of each line that Codex points to by offset", async () => {
  const { service, cwd, write } = scratchService();
  const records = (texts) => [
    { ordinal: 0, type: "session_meta", payload: { id: "t1", cwd } },
    ...texts.map((text, at) => ({
      ordinal: at + 1,
      type: "event_msg",
      payload: { type: "user_message", message: text },
    })),
  ];
  const before = jsonl(records([KEY, "DB_PASSWORD=Zx81kq7Lm0"]));
  const path = write(".codex/sessions/2026/03/01/rollout-t1.jsonl", before);
  await scrub(service);
  const lines = readFileSync(path, "utf8").split("\n");
  expect(lines.map(({ length }) => length)).toEqual(before.split("\n").map(({ length }) => length));
  expect(lines.filter(Boolean).map((line) => JSON.parse(line))).toEqual(records([MASK, "DB_PASSWORD=[REDACTED]"]));
});

it("cleans databases with their free pages, log and search index, but for an agent's own credentials", async () => {
  const { service, home, cwd, write } = scratchService();
  const { database, path } = opencodeDatabase(home, [
    opencode.session({ directory: cwd, title: KEY }),
    opencode.prompt("msg_a", `${KEY} ${key(1)}`),
  ]);
  database.exec(`INSERT INTO credential VALUES ('${key(1)}'); CREATE TABLE event (id TEXT PRIMARY KEY, data) WITHOUT ROWID;
    INSERT INTO event VALUES ('a', '${KEY}'), ('b', '${`${KEY} `.repeat(500)}'); DELETE FROM event WHERE id = 'b'`);
  const prompts = new (loadSqlite())(write(".omp/agent/history.db", ""));
  prompts.exec(`CREATE TABLE history (id INTEGER PRIMARY KEY, prompt); INSERT INTO history VALUES (1, '${KEY} walrus');
    CREATE VIRTUAL TABLE words USING fts5(prompt, content='history', content_rowid='id'); INSERT INTO words(words) VALUES ('rebuild')`);
  expect(await scrub(service)).toMatchObject({ cleaned: [{ type: "database" }, { type: "database" }], left: [] });
  for (const text of [KEY, KEY.slice(4).toLowerCase()]) expect(holding(home, text)).toEqual([]);
  expect(holding(home, key(1))).toEqual([path]);
  expect(database.prepare("SELECT title, typeof(title) AS type FROM session").all()).toEqual([
    { title: MASK, type: "text" },
  ]);
  expect(prompts.prepare("SELECT prompt FROM words('walrus')").all()).toEqual([{ prompt: `${MASK} walrus` }]);
  for (const one of [database, prompts]) one.close();
});

it("stays within the project, in prompt histories too", async () => {
  const { service, cwd, write, claude } = scratchService();
  claude("c1", [KEY]);
  const other = write(".claude/projects/q/c2.jsonl", claudeTurns("c2", "/elsewhere", [key(1)]));
  const prompts = (own) =>
    jsonl([
      { display: own, project: cwd },
      { display: key(1), project: "/elsewhere" },
    ]);
  const history = write(".claude/history.jsonl", prompts(key(2)));
  await expect(planScrub(service, { fingerprints: [fingerprintOf(key(1))] })).rejects.toThrow("Add --all");
  expect((await scrub(service, {})).cleaned).toHaveLength(2);
  expect([readFileSync(history, "utf8"), readFileSync(other, "utf8").includes(key(1))]).toEqual([prompts(MASK), true]);
});

it("scans again only what is new, and shows no value that another place gave away", async () => {
  const { home, cwd, claude } = scratchService();
  const paths = [claude("c1", ["DB_PASSWORD=wombat83x", "word ".repeat(4000)]), claude("c2", [`wombat83x ${KEY}`])];
  async function scan() {
    // A file gets its stamp only once the clock has moved on.
    await sleep(40);
    const starts = [];
    const restore = intercept(
      "createReadStream",
      (path, options) => void (paths.includes(path) && starts.push(options?.start)),
    );
    const { secrets } = await findStoredSecrets(createService({ home, cwd }));
    restore();
    return { starts, lines: secrets.map(({ line }) => line).sort() };
  }
  const lines = ["DB_PASSWORD=[REDACTED:password]", `[REDACTED:password] ${MASK}`];
  expect(await scan()).toEqual({ starts: [0, 0], lines });
  expect(await scan()).toEqual({ starts: [], lines });
  const { size } = statSync(paths[0]);
  appendFileSync(paths[0], claudeTurns("c1", cwd, ["more"], 2));
  expect(await scan()).toEqual({ starts: [size], lines });
  appendFileSync(paths[0], claudeTurns("c1", cwd, [`now ${key(1)}`], 3));
  expect((await scan()).lines).toEqual([...lines, `now ${MASK}`]);
});

describe.skipIf(process.platform === "win32")("a file", () => {
  function leaked() {
    const box = scratchService();
    const path = box.claude("c1", [`Use ${KEY}`, "ok"]);
    return { ...box, path, before: readFileSync(path, "utf8"), more: claudeTurns("c1", box.cwd, ["more"], 2) };
  }
  const isStaged = (path) => /\.claude.*\.tmp$/.test(path);

  it("keeps its mode, its time and a link to it", async () => {
    const { service, home, path, before } = leaked();
    const real = join(home, "moved.jsonl");
    renameSync(path, real);
    symlinkSync(real, path);
    chmodSync(real, 0o440);
    utimesSync(real, 1, 1_700_000_000.123456);
    const { mode, mtimeMs } = statSync(real);
    await scrub(service);
    expect([statSync(real).mode, lstatSync(path).isSymbolicLink()]).toEqual([mode, true]);
    expect(statSync(real).mtimeMs).toBeCloseTo(mtimeMs, 2);
    expect(readFileSync(real, "utf8")).toBe(before.replace(KEY, MASK));
  });

  it.for([
    [/hard links/, ({ path, home }) => linkSync(path, join(home, "twin"))],
    [
      /process \d+ has it open/,
      ({ write }) => write(".claude/sessions/1.json", JSON.stringify({ sessionId: "c1", pid: process.pid })),
    ],
    [
      /process \d+ has it open/,
      async ({ path }) => {
        const code = `fs.openSync(process.argv[1], "a"); console.log(); process.stdin.resume()`;
        const holder = spawn(process.execPath, ["-e", code, path]);
        onTestFinished(() => void holder.kill());
        await once(holder.stdout, "data");
      },
    ],
    [
      /space|full/i,
      () =>
        intercept("writeSync", (_, bytes) => {
          if (`${bytes}`.includes(`Use ${MASK}`))
            throw Object.assign(new Error("ENOSPC: no space left on device"), {
              code: "ENOSPC",
              errno: -28,
              syscall: "write",
            });
        }),
    ],
  ])("is left whole and named, and the rest is cleaned: %s", async ([cause, arrange]) => {
    const box = leaked();
    const other = box.claude("c2", [KEY]);
    await arrange(box);
    expect(await scrub(box.service)).toMatchObject({
      cleaned: [{ place: other }],
      left: [{ place: box.path, cause: expect.stringMatching(cause) }],
    });
    expect([readFileSync(box.path, "utf8"), filesIn(box.home).filter(isStaged)]).toEqual([box.before, []]);
  });

  it("is left if its agent appends while it is copied", async () => {
    const { service, path, before, more } = leaked();
    intercept("chmodSync", (staged) => void (isStaged(staged) && appendFileSync(path, more)));
    expect((await scrub(service)).left).toMatchObject([{ place: path, cause: "it is being written to" }]);
    expect(readFileSync(path, "utf8")).toBe(before + more);
  });

  it("keeps a line that its agent appends at the last moment", async () => {
    const { service, path, before, more } = leaked();
    let looks = 0;
    // The old file is opened after the last look at it.
    intercept("openSync", (name, flags) => {
      if (name === path && flags === "r" && filesIn(join(path, "..")).some(isStaged) && looks++ === 0)
        appendFileSync(path, more);
    });
    expect((await scrub(service)).left).toEqual([]);
    expect(readFileSync(path, "utf8")).toBe(before.replace(KEY, MASK) + more);
  });
});
