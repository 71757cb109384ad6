import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSession } from "@baton/session-import";
import { assistant, chain, header, jsonl, scratchDir, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import Sqlite from "libsql";
import { expect, it, onTestFinished, vi } from "vitest";
import { PLACES_PER_SESSION } from "../src/text-index/blocks.ts";
import { FACT_TABLES } from "../src/text-index/schema.ts";
import { claudeText, ids, nativeText, OWN, scratchHome } from "./home.ts";

const time = (at) => new Date(Date.UTC(2026, 2, 1, 9, 0, at)).toISOString();

/** For each agent, the lines of a session of steps: a prompt, a reply, an edit with its result, or a name. */
const WRITERS = {
  [`${OWN}/a.jsonl`]: (steps) => [
    header({ id: "a" }),
    ...chain(
      steps.flatMap(([kind, text, failed], at) => {
        const call = assistant([toolCall(`c${at}`, "write", { path: text.slice(0, 3), content: text })]);
        const edit = [call, toolResult(`c${at}`, "write", text, { isError: failed })];
        return {
          prompt: user(text),
          reply: assistant(text),
          edit,
          name: { type: "session_info", name: failed ? "" : text },
        }[kind];
      }),
    ),
  ],
  ".claude/projects/-srv-app/c.jsonl": (steps) =>
    steps
      .flatMap(([kind, text, is_error], at) => {
        const reply = (block) => ({ type: "assistant", message: { id: `m${at}`, model: "opus", content: [block] } });
        const input = { file_path: text.slice(0, 3), content: text };
        const result = {
          type: "user",
          message: { content: [{ type: "tool_result", tool_use_id: `c${at}`, content: text, is_error }] },
        };
        const edit = [reply({ type: "tool_use", id: `c${at}`, name: "Write", input }), result];
        const prompt = { type: "user", message: { content: text } };
        return { prompt, reply: reply({ type: "text", text }), edit, name: { ...prompt, gitBranch: text.slice(0, 3) } }[
          kind
        ];
      })
      .map((record, at) => ({
        parentUuid: at ? `u${at - 1}` : null,
        uuid: `u${at}`,
        sessionId: "c",
        cwd: "/srv/app",
        timestamp: time(at),
        ...record,
      })),
  ".codex/sessions/rollout-x.jsonl": (steps) =>
    [
      { type: "session_meta", payload: { id: "x", cwd: "/srv/app" } },
      ...steps
        .flatMap(([kind, text], at) => {
          const said = (role, type) => ({ type: "message", role, content: [{ type, text }] });
          const call = {
            type: "function_call",
            name: "shell",
            call_id: `c${at}`,
            arguments: JSON.stringify({ cmd: text }),
          };
          const edit = [call, { type: "function_call_output", call_id: `c${at}`, output: text }];
          return { reply: said("assistant", "output_text"), edit }[kind] ?? said("user", "input_text");
        })
        .map((payload) => ({ type: "response_item", payload })),
    ].map((record, at) => ({ timestamp: time(at), ...record })),
};

/** All that an index holds, by locator rather than by the numbers that it gave its sessions. */
function contentsOf(agentDir) {
  const database = new Sqlite(join(agentDir, "baton/catalog/index.db"));
  database.exec("CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, words_0, instance)");
  const all = (sql) => database.prepare(sql).raw().all();
  const byBlock = (table, id, columns) =>
    all(`SELECT locator, t.${id} % ${PLACES_PER_SESSION} AS place, ${columns} FROM ${table} t
      LEFT JOIN sessions s ON s.id = t.${id} / ${PLACES_PER_SESSION} GROUP BY t.${id} ORDER BY locator, place`);
  const contents = {
    sessions: all("SELECT locator, record ->> '$[1].text.sizes' FROM sessions ORDER BY locator"),
    blocks: byBlock("blocks", "id", "hex(passages)"),
    filters: byBlock("filters", "id", "first, hex(bits)"),
    words: byBlock("vocabulary", "doc", "group_concat(term || offset)"),
    // A fact may be noted again by a later reading, which changes no answer.
    traits: all("SELECT DISTINCT locator, name, value FROM traits LEFT JOIN sessions ON id = session ORDER BY 1, 2, 3"),
    others: Object.entries(FACT_TABLES)
      .filter(([table]) => table !== "traits")
      .map(([table]) => all(`SELECT locator, t.* FROM ${table} t LEFT JOIN sessions s ON s.id = session`))
      .map((rows) => rows.map(([locator, , ...rest]) => JSON.stringify([locator, ...rest])).sort()),
  };
  database.close();
  return contents;
}

it("is the same built step by step as built afresh, through appends, rewrites and deletions", async () => {
  const words = fc.array(fc.constantFrom("apple", "bananas", "loadConfig", "設定", "/cmd", "x".repeat(300)), {
    minLength: 1,
    maxLength: 5,
  });
  const step = fc.tuple(
    fc.constantFrom("prompt", "reply", "edit", "edit", "name"),
    words.map((some) => some.join(" ")),
    fc.boolean(),
  );
  const steps = fc.array(step, { minLength: 4, maxLength: 14, size: "max" });
  const change = fc.record({
    which: fc.nat(2),
    kind: fc.constantFrom("lines", "lines", "lines", "lines", "lines", "bytes", "rewrite", "delete"),
    amount: fc.integer({ min: 1, max: 4 }),
    steps,
  });
  const property = async (firstSteps, changes) => {
    const { home, agentDir, catalog, write } = scratchHome();
    const files = Object.entries(WRITERS).map(([name, lines]) => ({
      name,
      lines,
      bytes: Buffer.from(jsonl(lines(firstSteps))),
      size: 0,
    }));
    for (const { which, kind, amount, steps } of changes) {
      const file = files[which];
      if (kind === "rewrite") Object.assign(file, { bytes: Buffer.from(jsonl(file.lines(steps))), size: 0 });
      for (let count = kind === "rewrite" ? amount * 3 : amount; count > 0; count--) {
        file.size = kind === "bytes" ? file.size + 40 : file.bytes.indexOf(0x0a, file.size) + 1 || file.bytes.length;
      }
      if (kind === "delete") rmSync(join(home, file.name), { force: true });
      else write(file.name, file.bytes.subarray(0, file.size));
      await catalog().searchWords("apple");
    }
    const fresh = scratchDir();
    const afresh = catalog({ agentDir: fresh, env: { PI_CODING_AGENT_DIR: agentDir } });
    const answer = async (from) =>
      (await from.searchWords("apple banana config")).rows.map(({ key, source, ...row }) => row);
    expect(await answer(catalog())).toEqual(await answer(afresh));
    expect(contentsOf(agentDir)).toEqual(contentsOf(fresh));
  };
  const changes = fc.array(change, { minLength: 8, maxLength: 14, size: "max" });
  await fc.assert(fc.asyncProperty(steps, changes, property), {
    numRuns: Number(process.env.BATON_TEST_INDEX_RUNS ?? 12),
  });
}, 600_000);

it.each(Object.keys(WRITERS))(
  "parses only the tail of %s after an append",
  async (name) => {
    const { catalog, write } = scratchHome();
    const count = Number(process.env.BATON_TEST_TAIL_MB ?? 2.5) * 50;
    const steps = Array.from({ length: count }, (_, at) => [
      at % 10 ? "edit" : "prompt",
      `step${at} `.repeat(1500),
      false,
    ]);
    const lines = WRITERS[name]([...steps, ["reply", "done"], ["prompt", "quince"], ["prompt", "medlar"]]);
    const path = write(name, jsonl(lines.slice(0, -2)));
    const [{ messageCount }] = (await catalog().searchWords("step3")).rows;

    const parse = vi.spyOn(JSON, "parse");
    onTestFinished(() => parse.mockRestore());
    appendFileSync(path, jsonl(lines.slice(-2, -1)));
    expect((await catalog().searchWords("quince step3")).rows).toMatchObject([
      { missing: [], messageCount: messageCount + 1 },
    ]);
    appendFileSync(path, jsonl(lines.slice(-1)));
    expect(await catalog().list()).toMatchObject([{ messageCount: messageCount + 2 }]);
    const bytes = parse.mock.calls.reduce((sum, [text]) => sum + (/^\{/.test(text) ? text.length : 0), 0);
    expect(bytes).toBeGreaterThan(100);
    expect(bytes).toBeLessThan(150_000);
  },
  600_000,
);

function twoSessions() {
  const scratch = scratchHome();
  const own = scratch.write(`${OWN}/a.jsonl`, nativeText("a", "apple xylophonist"));
  scratch.write(".claude/projects/p/c.jsonl", claudeText("c", "apple cherry"));
  const search = (query) => scratch.catalog().searchWords(query);
  return { ...scratch, own, search, index: join(scratch.cacheDir, "index.db") };
}

it.each(["searchWords", "history"])("keeps no text of a deleted session after %s", async (method) => {
  const { catalog, search, own, cacheDir } = twoSessions();
  const holders = () =>
    readdirSync(cacheDir).filter((name) => /phonist|a\.jsonl/.test(readFileSync(join(cacheDir, name), "latin1")));
  await search("apple");
  appendFileSync(own, jsonl([{ id: "e2", parentId: "e1", ...user("saxophonist") }]));
  await search("apple");
  expect(holders()).toEqual(["index.db"]);
  rmSync(own);
  await (method === "history" ? catalog().history() : search("cherry"));
  expect(holders()).toEqual([]);
});

it("keeps no word that a rewrite took out", async () => {
  const { search, write, index } = twoSessions();
  await search("apple");
  write(`${OWN}/a.jsonl`, nativeText("a", "apple [removed]"));
  await search("apple");
  expect(readFileSync(index, "latin1")).not.toContain("phonist");
});

it.each([
  ["another version's", "PRAGMA user_version = 2"],
  ["not UTF-8 in a row", "UPDATE sessions SET record = replace(record, 'apple', CAST(x'61ff' AS TEXT))"],
  ["without a table", "DROP TABLE blocks"],
  ["damaged inside a block", "UPDATE blocks SET passages = x'789c00'"],
  ["damaged inside its words", "UPDATE words_0_data SET block = x'ffffffffff' WHERE id > 10"],
])("rebuilds an index that is %s", async (_, sql) => {
  const { search, index } = twoSessions();
  const sound = await search("apple");
  new Sqlite(index).exec(sql);
  expect(await search("apple")).toEqual(sound);
});

it.each(Object.keys(WRITERS))(
  "forgets what an edit in the middle of %s took out, although it then grew",
  async (name) => {
    const { catalog, write, cacheDir } = scratchHome();
    const filler = ["prompt", "filler ".repeat(3000)];
    const text = (word, ...more) =>
      jsonl(WRITERS[name]([filler, ["reply", word], filler, ["reply", "ok"], filler, ["reply", "ok"], ...more]));
    const count = async (word) => (await catalog().searchWords(word)).total;
    write(name, text("xylophonist"));
    expect(await count("xylophonist")).toBe(1);
    write(name, text("clarinetist", ["prompt", "more"]));
    expect([await count("xylophonist"), await count("clarinetist")]).toEqual([0, 1]);
    expect(readFileSync(join(cacheDir, "index.db"), "latin1")).not.toContain("phonist");
  },
);

it("rewrites only the words of a deleted session's neighbours", async () => {
  const { catalog: catalogWith, write, cacheDir } = scratchHome();
  const paths = Array.from({ length: 6 }, (_, at) => write(`large/${at}.jsonl`, nativeText(`s${at}`, `apple w${at}`)));
  const asLarge = (locator) => ({ locator, stamp: "1", size: 100 << 20, modified: new Date(0) });
  const discover = () => ({ sessions: paths.filter(existsSync).map(asLarge), problems: [] });
  const catalog = () =>
    catalogWith({ adapters: [{ name: "large", version: 1, discover, rawFiles() {}, open: openSession }] });
  const tables = () =>
    [0, 1, 2].map((at) =>
      new Sqlite(join(cacheDir, "index.db"))
        .prepare(`SELECT group_concat(id || hex(block)) FROM words_${at}_data`)
        .raw()
        .get(),
    );
  expect((await catalog().searchWords("apple")).total).toBe(6);
  const before = tables();
  rmSync(paths[0]);
  await catalog().list();
  expect(tables().map((table, at) => table[0] === before[at][0])).toEqual([true, true, false]);
  expect((await catalog().searchWords("apple")).total).toBe(5);
});

it("indexes half a surrogate pair in a file's name", async () => {
  const { catalog, write } = scratchHome();
  const reasons = [];
  write(`${OWN}/a.jsonl`, jsonl(WRITERS[`${OWN}/a.jsonl`]([["edit", "a\ud83dz and more", false]])));
  const { rows } = await catalog({ onBypass: (reason) => reasons.push(reason) }).history({ file: "/srv/app/a\ufffdz" });
  expect([ids(rows), reasons]).toEqual([["a"], []]);
});

it("answers without an index that is locked, says so, and removes nothing from it in silence", async () => {
  const { catalog, search, index } = twoSessions();
  await search("apple");
  const reasons = [];
  const watched = catalog({ onBypass: (reason) => reasons.push(reason) });
  const other = new Sqlite(index);
  other.exec("BEGIN EXCLUSIVE");
  expect(ids((await watched.searchWords("cherry")).rows)).toEqual(["c"]);
  await expect(watched.remove({ agent: "baton", id: "a" })).rejects.toMatchObject({ code: "index-out-of-reach" });
  other.exec("ROLLBACK");
  await watched.searchWords("cherry");
  expect(reasons).toEqual(["database is locked"]);
  await watched.remove({ agent: "baton", id: "a" });
  expect(readFileSync(index, "latin1")).not.toContain("phonist");
});

it("answers queries from a sync without reading again, also after the index was deleted", async () => {
  const { catalog, write, cacheDir } = twoSessions();
  const snapshot = await catalog().sync({ text: true });
  write(`${OWN}/b.jsonl`, nativeText("b", "apple"));
  expect(ids((await snapshot.list({ source: "baton" })).rows)).toEqual(["a"]);
  expect((await snapshot.search("apple")).total).toBe(2);
  rmSync(cacheDir, { recursive: true });
  expect((await snapshot.search("apple")).total).toBe(3);
});

it("stays whole when two catalogs index the same growth at once", async () => {
  const { search, own, agentDir, cacheDir } = twoSessions();
  for (const at of [2, 3, 4]) {
    appendFileSync(own, jsonl([{ id: `e${at}`, parentId: `e${at - 1}`, ...user(`word${at}`) }]));
    const answers = await Promise.all([search(`word${at}`), search(`word${at}`)]);
    expect(answers.map(({ rows }) => ids(rows))).toEqual([["a"], ["a"]]);
  }
  const together = contentsOf(agentDir);
  rmSync(cacheDir, { recursive: true });
  await search("apple");
  expect(together).toEqual(contentsOf(agentDir));
});

it("reports what it could not read", async () => {
  const { search, write, own } = twoSessions();
  const junk = write(".claude/projects/p/junk.jsonl", "not a session\n");
  writeFileSync(own, `${readFileSync(own)}{"type":"mess\n`);
  for (const _ of ["first", "again"]) {
    const { rows, problems, damaged } = await search("apple");
    expect([ids(rows).sort(), problems.map(({ place }) => place), damaged]).toEqual([["a", "c"], [junk], 1]);
  }
});
