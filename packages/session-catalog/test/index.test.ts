import fs, { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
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
  database.exec("CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, words, instance)");
  const all = (sql) => database.prepare(sql).raw().all();
  const byBlock = (table, id, columns) =>
    all(`SELECT locator, t.${id} % ${PLACES_PER_SESSION} AS place, ${columns} FROM ${table} t
      LEFT JOIN sessions s ON s.id = t.${id} / ${PLACES_PER_SESSION} GROUP BY t.${id} ORDER BY locator, place`);
  const contents = {
    sessions: all("SELECT locator, sizes FROM sessions ORDER BY locator"),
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
  "reads only the tail of %s after an append",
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

    let bytes = 0;
    const { readSync } = fs;
    const spy = vi.spyOn(fs, "readSync").mockImplementation((...args) => {
      const count = readSync(...args);
      if (fs.fstatSync(args[0]).ino === fs.statSync(path).ino) bytes += count;
      return count;
    });
    const streams = vi.spyOn(fs, "read");
    syncBuiltinESMExports();
    onTestFinished(() => {
      spy.mockRestore();
      streams.mockRestore();
      syncBuiltinESMExports();
    });
    appendFileSync(path, jsonl(lines.slice(-2, -1)));
    expect((await catalog().searchWords("quince step3")).rows).toMatchObject([
      { missing: [], messageCount: messageCount + 1 },
    ]);
    appendFileSync(path, jsonl(lines.slice(-1)));
    expect(await catalog().list()).toMatchObject([{ messageCount: messageCount + 2 }]);
    expect(streams).not.toHaveBeenCalled();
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
  expect(holders()).toEqual(["index.db", "summaries"]);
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
  ["without a table", "DROP TABLE blocks"],
  ["damaged inside a block", "UPDATE blocks SET passages = x'789c00'"],
  ["damaged inside its words", "UPDATE words_data SET block = x'ffffffffff' WHERE id > 10"],
])("rebuilds an index that is %s", async (_, sql) => {
  const { search, index } = twoSessions();
  const sound = await search("apple");
  new Sqlite(index).exec(sql);
  expect(await search("apple")).toEqual(sound);
});

it("answers without an index that is locked, and says so", async () => {
  const { search, index } = twoSessions();
  await search("apple");
  const other = new Sqlite(index);
  other.exec("BEGIN EXCLUSIVE");
  expect(await search("cherry")).toMatchObject({ rows: [{ id: "c" }], bypassed: "database is locked" });
  other.exec("ROLLBACK");
  expect((await search("cherry")).bypassed).toBeUndefined();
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
    const { rows, unread } = await search("apple");
    expect([ids(rows).sort(), unread.map(({ path, partly }) => [path, partly])]).toEqual([
      ["a", "c"],
      [
        [own, true],
        [junk, false],
      ],
    ]);
  }
});
