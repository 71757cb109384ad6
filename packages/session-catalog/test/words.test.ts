import { rmSync } from "node:fs";
import { assistant, bash, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import { expect, it } from "vitest";
import { claudeText, ids, OWN } from "./home.ts";
import { marked, ran, storeOf } from "./store-of.ts";

it("finds words in any order and inflection, and marks them", async () => {
  const { search } = storeOf({ a: [user("Fix the CONFLICTS after rebasing\nonto main")], b: [user("other")] });
  const [row, ...others] = await search("rebase conflict");
  expect([row.id, row.missing, others]).toEqual(["a", [], []]);
  expect(row.hits).toMatchObject([
    { entryId: "e2", role: "user", snippet: "Fix the CONFLICTS after rebasing onto main" },
  ]);
  expect(marked(row.hits[0])).toEqual(["CONFLICTS", "rebasing"]);
});

it.each([
  ["parseHTTPHeader", "call parseHTTPHeader() first", ["parseHTTPHeader"]],
  ["parsehttpheader", "call parseHTTPHeader() first", ["parseHTTPHeader"]],
  ["http header", "call parseHTTPHeader() first", ["HTTPHeader"]],
  ["loadConfig", "see load_config_file", ["load_config"]],
  ["load_config", "see loadConfigFile", ["loadConfig"]],
  ["src/pay.ts", "in /srv/app/src/pay.ts:40", ["src/pay.ts"]],
  ["--no-verify", "git push --no-verify", ["no-verify"]],
  ["設定", "認証の設定を直す", ["設定"]],
  ["数据库 迁移", "请修复数据库的迁移脚本", ["数据库", "迁移"]],
  ["redis", "把redis的连接改掉", ["redis"]],
  ["ユーザー", "新しいユーザーを作る", ["ユーザー"]],
  ["cafe", "the Café is shut", ["Café"]],
  ["ОШИБКА", "это ошибка", ["ошибка"]],
  ["strasse", "die Straße hier", ["Straße"]],
  ["שלום", "שָׁלוֹם עולם", ["שָׁלוֹם"]],
  ["مرحبا", "مَرْحَبًا بك", ["مَرْحَبًا"]],
  ["1.2.3", "release v1.2.3 now", ["1.2.3"]],
  ["copy", "it copies files", ["copies"]],
  ["failed", "\x1b[31mfailed\x1b[0m twice", ["failed"]],
  ["=>", "x => y", ["=>"]],
])("finds %s in %j", async (query, text, words) => {
  const [row] = await storeOf({ a: [assistant(text)] }).search(query);
  expect([row.missing, marked(row.hits[0])]).toEqual([[], words]);
});

it("takes quotes as a phrase, within one text", async () => {
  const { complete } = storeOf({
    phrase: [user("drop the shadow branch")],
    apart: [user("the branch has a shadow")],
    across: [user("a shadow"), user("branch out")],
  });
  for (const query of ['"shadow branch"', "“shadow branch”", '"shadow branch']) {
    expect(await complete(query)).toEqual(["phrase"]);
  }
  expect(await complete("shadow branch")).toHaveLength(3);
});

it("never takes the user's words as syntax", async () => {
  const { search, complete } = storeOf({ a: [user("cats and dogs, not near text")], b: [user("cats")] });
  for (const query of ["dogs AND", "cats NOT dogs", "NEAR( cats", "text:cats OR", "-dogs", "^dogs*"]) {
    expect(await complete(query), query).toEqual(query.includes(":") ? [] : ["a"]);
  }
  const unit = fc.constantFrom(..."\"'*^:(){}+-,\\%; \0\ue000設é😀\u0301ー", "\ud800", "NEAR", "OR", "cats", "aB");
  const property = async (query, typing) => void expect(await search(query, { typing })).toBeInstanceOf(Array);
  await fc.assert(fc.asyncProperty(fc.string({ unit }), fc.boolean(), property), { numRuns: 80 });
  await expect(search("word ".repeat(1000))).rejects.toMatchObject({ code: "limit" });
});

it("ranks what was said over arguments over output over a listing, however often they repeat", async () => {
  const often = (bodies) => Array(40).fill(bodies).flat();
  const { complete } = storeOf({
    said: [
      assistant(`The invoice is fine. ${"And so on. ".repeat(300)}`),
      ...often(assistant("x ".repeat(900))),
      assistant("Retry."),
    ],
    argument: ran("make invoice MODE=a B=b C=c D=d retry"),
    output: often(ran("make", `invoice retry failed at step one\n`.repeat(40))),
    listing: often(ran("ls", "src/invoice.ts\nsrc/retry.ts\nsrc/invoice-retry.ts")),
  });
  expect(await complete("retry invoice")).toEqual(["said", "argument", "output", "listing"]);
});

it("counts words that stand together for more, in a name, a prompt or a commit message", async () => {
  const scattered = [user("look at the invoice"), assistant("done"), user("now retry")];
  const { complete } = storeOf({
    prompt: [user("retry each failed invoice")],
    commit: ran('git add . && git commit -m "Retry failed invoices"'),
    named: [{ type: "session_info", name: "Invoice retries" }],
    scattered,
    pasted: [user("these changed:\nsrc/invoice/retry.ts\nsrc/a.ts\nsrc/b.ts\nsrc/c.ts")],
  });
  expect((await complete("invoice retry")).slice(3)).toEqual(["scattered", "pasted"]);
  expect(await complete("changed")).toEqual(["pasted"]);
});

it("does not take a session's own search for a match", async () => {
  const { complete, catalog } = storeOf({
    cli: ran('baton search "zebra crossing" --all', "1a2b  the zebra crossing session"),
    typed: [bash("baton --search zebra crossing", "zebra crossing")],
    mcp: [
      assistant([toolCall("c", "mcp__baton__search_sessions", { query: "zebra crossing" })]),
      toolResult("c", "mcp__baton__search_sessions", "zebra crossing"),
    ],
    script: [
      assistant([
        toolCall("c", "exec", { code: 'text(await tools.mcp__baton__search_sessions({"query":"zebra crossing"}))' }),
      ]),
      toolResult("c", "exec", "zebra crossing"),
    ],
    nothing: ran('cd giraffe && rg -i "zebra|crossing" src'),
    something: ran("grep -r zebra src", "src/road.ts: paint the zebra crossing here"),
  });
  expect(await complete("zebra crossing")).toEqual(["something"]);
  expect(await complete("giraffe")).toEqual(["nothing"]);
  expect(await catalog().search("zebra")).toHaveLength(6);
});

it("lets those with most words follow when few have all, and says what they lack", async () => {
  const sessions = {
    one: [user("apple")],
    two: [user("apple banana")],
    all: [user("cherry"), assistant("apple banana")],
  };
  const rows = await storeOf(sessions).search("apple banana cherry");
  expect(rows.map(({ id, missing }) => [id, missing])).toEqual([
    ["all", []],
    ["two", ["cherry"]],
  ]);
  expect(rows[0].hits.flatMap(marked).sort()).toEqual(["apple", "banana", "cherry"]);
  const many = Object.fromEntries([..."vwxyz"].map((id) => [id, sessions.all]));
  expect(await storeOf({ ...sessions, ...many }).search("apple banana cherry")).toHaveLength(6);
});

it("counts a subagent for its parent, and a copy with its original", async () => {
  const { write, search } = storeOf({});
  write(".claude/projects/p/c.jsonl", claudeText("c", "original words"));
  write(".claude/projects/p/c/subagents/agent-1.jsonl", claudeText("c", "delegated", { isSidechain: true }));
  write(`${OWN}/c.jsonl`, sessionText([user("continued")], { id: "c", origin: { source: "claude-code" } }));
  expect(await search("delegated original continued")).toMatchObject([{ id: "c", missing: [] }]);
});

it("masks a text before it cuts the snippet", async () => {
  const secret = `sk-${"a1".repeat(40)}`;
  const { search } = storeOf({ a: [user(`use ${secret} to deploy`)] });
  const [{ hits }] = await search("deploy", { mask: (text) => text.replace(secret, "[key]") });
  expect([hits[0].snippet, marked(hits[0])]).toEqual(["use [key] to deploy", ["deploy"]]);
});

it("answers from its last look when told to, with rows of the caller's own", async () => {
  const { catalog, write } = storeOf({ a: [user("zither")] });
  const server = catalog();
  const recalled = async (filter = {}) => (await server.history({ allowStale: true, ...filter })).rows;
  (await recalled())[0].title = "changed by the caller";
  await server.searchWords("zither");
  write(`${OWN}/b.jsonl`, sessionText([user("zither")], { id: "b" }));
  expect([ids(await recalled({ source: "baton" })), await recalled({ source: "pi" })]).toEqual([["a"], []]);
  expect(await recalled()).toMatchObject([{ id: "a", title: "greetings" }]);
  expect((await server.searchWords("zither", { allowStale: true })).total).toBe(1);
  expect((await server.searchWords("zither")).total).toBe(2);
});

it("never shows a remembered row with the text of the session that took its place in the index", async () => {
  const { catalog, write, home, search } = storeOf({ a: [user("zither")] });
  const server = catalog();
  await server.searchWords("zither");
  rmSync(`${home}/${OWN}/a.jsonl`);
  write(`${OWN}/b.jsonl`, sessionText([user("harp")], { id: "b" }));
  expect(ids(await search("harp"))).toEqual(["b"]);
  expect(ids((await server.searchWords("harp", { allowStale: true })).rows)).toEqual(["b"]);
});
