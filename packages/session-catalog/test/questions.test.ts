import { rmSync } from "node:fs";
import { assistant, bash, message, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { guessesFor } from "../src/search/guesses.ts";
import { distinctRuns } from "../src/text-index/distinct-runs.ts";
import { claudeText, ids, OWN } from "./home.ts";
import { marked, ran, storeOf } from "./store-of.ts";

const chatter = (text) => Array.from({ length: 6 }, (_, at) => [user(`step ${at}`), assistant(text)]).flat();
const REASON = "A 409 means that the order exists already, so a retry would charge twice. I removed the retry.";
const HISTORY = {
  answer: [
    user("orders are doubled"),
    assistant(`${"First some background. ".repeat(40)}\n${REASON} ${"Then more. ".repeat(60)}`),
  ],
  // It has every word of the question, and no two of them together.
  long: [
    user("why did we"),
    ...chatter("Drop the table."),
    ...chatter("One more retry."),
    ...ran("curl", "HTTP 409 on the way"),
  ],
  asker: [user("why did we drop the retry on 409?"), assistant("I do not know.")],
  other: [user("rename the checkout button"), assistant("The authentication middleware is unchanged.")],
};

describe("a question", () => {
  it.each([
    "why did we drop the retry on 409?",
    "Why didn't we keep retrying a 409 from the gateway",
    "retyr 409 ordr",
    "retr 409 charg",
  ])("%j leads to the passage that answers", async (query) => {
    const [{ id, hits }] = await storeOf(HISTORY).search(query);
    expect([id, hits[0].entryId]).toEqual(["answer", "e3"]);
    expect(hits[0].snippet).toContain(REASON);
    expect(hits[0].snippet.length).toBeLessThanOrEqual(400);
  });

  it("takes an everyday synonym for a word, and says that the word itself is missing", async () => {
    const { search } = storeOf({ a: [user("delete the cache folder")], b: [user("the cache is warm")] });
    const rows = await search("why did we remove the cache directory");
    expect([rows[0].id, rows[0].missing, marked(rows[0].hits[0])]).toEqual([
      "a",
      ["remove", "directory"],
      ["delete", "cache", "folder"],
    ]);
    expect(await search("remove")).toEqual([]);
  });

  it("can be in a script without spaces", async () => {
    const { search } = storeOf({ a: [assistant("我们删除了重试逻辑，因为订单会重复")], b: [user("为什么页面很慢")] });
    expect((await search("为什么删除重试逻辑？"))[0].id).toBe("a");
  });
});

it("finds a pasted error where it was met, though its paths and numbers differ, with what the model made of it", async () => {
  const error = (path, port) =>
    `${path}: dial tcp 127.0.0.1:${port}: connect: connection refused while loading fixtures`;
  const { search } = storeOf({
    met: [
      assistant([toolCall("c", "bash", { command: "make test" })]),
      message("toolResult", {
        toolCallId: "c",
        toolName: "bash",
        isError: true,
        content: error("/srv/a/db_test.go:12", 5432),
      }),
      assistant([
        { type: "thinking", thinking: "Perhaps the port. ".repeat(20) },
        { type: "text", text: "Let me look." },
      ]),
      assistant(`The database container is not running. ${"That is all. ".repeat(20)}`),
      user("thanks"),
    ],
    talk: [assistant("We are loading the fixtures over tcp. A refused login drops the connection, so dial again.")],
  });
  const trace = Array.from({ length: 60 }, (_, at) => `at frame${at}`).join("\n");
  const [{ id, hits }] = await search(`${error("/home/b/db_test.go:97", 6543)}\n${trace}`, { detailed: 1 });
  expect([id, hits[0].role, hits[0].reply.entryId]).toEqual(["met", "toolResult", "e5"]);
  expect(hits[0].reply.text).toMatch(/^The database container is not running/);
});

describe("a word that no session has", () => {
  it.each([
    ["authentcation", "authentication"],
    ["uathentciation", "authentication"],
    ["middlew", "middleware"],
    ["ware", "middleware"],
    ["9fceb02", "9fceb02d0ae598e95dc970b74767f19372d61af8"],
    ["parseHea", "parseHeaderLine"],
    ["сервре", "сервер"],
    ["recieve-pack", "receive-pack"],
    ["receive-pa", "receive-pack"],
  ])("%s is taken for %s", async (query, word) => {
    const { search } = storeOf({
      a: [
        user("the authentication middleware, сервер, receive-pack, pa"),
        ...ran("git log", "9fceb02d0ae598e95dc970b74767f19372d61af8 in parseHeaderLine"),
      ],
    });
    const [row] = await search(query);
    expect([row.missing, marked(row.hits[0])[0]]).toEqual([[], word]);
  });

  it("is not guessed at in quotes, nor is one that a session has", async () => {
    const { search } = storeOf({ a: [user("zebra")], b: [user("zebrafish and debra")] });
    expect([ids(await search("zebra")), await search('"zebar"')]).toEqual([["a"], []]);
  });

  it("is guessed at from the sessions that are searched", async () => {
    const { search, write } = storeOf({ a: [user("serialization")] });
    write(`${OWN}/b.jsonl`, sessionText([user("serialzation")], { id: "b", cwd: "/srv/other" }));
    await search("greetings");
    expect(ids(await search("serialzaton", { cwd: "/srv/app" }))).toEqual(["a"]);
  });

  it("tells a model nothing of how a key goes on", async () => {
    const { search } = storeOf({ a: [user("deploy with tok4711abc and hunterhorse")] });
    expect((await search("hunterh", { shareable: true })).length).toBe(0);
    for (const start of ["tok47", "tok99", "hunterh", "hunterx"])
      expect((await search(`deploy ${start}`, { shareable: true }))[0].missing).toEqual([start]);
  });

  it("is one slip from each word that a slip leads to", () => {
    const word = fc.stringMatching(/^[a-e]{5,9}$/);
    const property = (text, place, letter) => {
      const [head, rest] = [text.slice(0, place % 4), text.slice(place % 4)];
      const slips = [rest.slice(1), letter + rest, letter + rest.slice(1), rest[1] + rest[0] + rest.slice(2)];
      for (const typed of slips.map((slip) => head + slip).filter((slip) => slip !== text))
        expect(
          guessesFor(
            typed,
            { startingWith: (start) => [text, "zzzzzz"].filter((one) => one.startsWith(start)), has: () => true },
            { isUnknown: true, completes: true },
          ),
        ).toEqual([text]);
    };
    fc.assert(fc.property(word, fc.nat(), fc.constantFrom(..."abx"), property));
  });
});

it("finds a path as it is, and by its parts only if it is a long one", async () => {
  const { search } = storeOf({ whole: ran("cat src/pay.ts"), parts: [user("pay for the src, in ts")] });
  expect(ids(await search("src/pay.ts"))).toEqual(["whole"]);
  expect(ids(await storeOf({ whole: ran("cat src/pay.ts") }).search("/home/me/shop/src/pay.ts:40"))).toEqual(["whole"]);
});

it("takes no line number of a file for a word, unless it is looked for as text", async () => {
  const { search, catalog } = storeOf({
    file: [assistant([toolCall("c", "read", { path: "a" })]), toolResult("c", "read", "4095\tone\n4096\ttwo")],
    size: ran("cat sizes.tsv", "4095\tb\n4096\ta"),
  });
  expect([ids(await search("4096")), ids(await catalog().search("4096"))]).toEqual([["size"], ["size", "file"]]);
});

it("gives each page of an answer the same order", async () => {
  const sessions = Array.from({ length: 70 }, (_, at) => [
    `s${at}`,
    [user(`apple ${"and ".repeat((at * 37) % 70)} pear ${at % 3 ? "" : "apple"}`)],
  ]);
  const { search } = storeOf(Object.fromEntries(sessions));
  const all = ids(await search("apple pear", { limit: 100 }));
  expect([all.length, ids(await search("apple pear", { limit: 55 }))]).toEqual([70, all.slice(0, 55)]);
});

describe("copied text", () => {
  const SHARED = [
    user("the walrus is slow"),
    ...ran("perf walrus", "tusks => dominate"),
    assistant("Cache the tusks."),
  ];

  it("counts for the original, and for a fork only once that is gone", async () => {
    const { search, write, home } = storeOf({});
    write(`${OWN}/a.jsonl`, sessionText([...SHARED, assistant("Cached.")], { id: "a" }));
    write(
      `${OWN}/b.jsonl`,
      sessionText([...SHARED, bash("ls flippers", "none"), user("now the narwhal")], { id: "b", parentSession: "a" }),
    );
    write(`${OWN}/c.jsonl`, sessionText([...SHARED, user("walrus again")], { id: "c", parentSession: "b" }));
    expect([ids(await search("tusks")), ids(await search("=>"))]).toEqual([["a"], ["a"]]);
    expect([ids(await search("flippers")), ids(await search("narwhal"))]).toEqual([["b"], ["b"]]);
    expect(await search("tusks narwhal")).toMatchObject([{ id: "b", missing: [] }, { id: "a" }]);
    const walrus = await search("walrus");
    expect(walrus.map(({ id, hits }) => [id, hits.length])).toEqual([
      ["a", 1],
      ["c", 1],
    ]);
    rmSync(`${home}/${OWN}/a.jsonl`);
    expect(ids(await search("tusks"))).toEqual(["b"]);
  });

  it("counts once among hand-offs and forks whose original is gone", async () => {
    const { search, write } = storeOf({});
    const brief = (id) => ({
      type: "custom_message",
      customType: "x",
      content: `<baton-handoff from="pi" session="${id}">\ntusks</baton-handoff>`,
    });
    const rewritten = [SHARED[0], ...ran("sh -c 'perf walrus'", "[shortened]"), SHARED.at(-1)];
    write(`${OWN}/a.jsonl`, sessionText([...rewritten, brief("gone")], { id: "a", parentSession: "gone" }));
    write(`${OWN}/b.jsonl`, sessionText([...rewritten, brief("also-gone")], { id: "b", parentSession: "also-gone" }));
    expect(await search("tusks")).toHaveLength(1);
    write(`${OWN}/c.jsonl`, sessionText(SHARED, { id: "c", parentSession: "gone" }));
    expect(ids(await search("tusks"))).toEqual(["c"]);
  });

  it("counts once in an agent's copy that names no parent, and in each session that only says the same", async () => {
    const { search, write } = storeOf({ a: SHARED, b: SHARED });
    for (const [id, reply] of Object.entries({ x: "msg_1", y: "msg_1", z: "msg_2" })) {
      const message = {
        id: reply,
        model: "m",
        content: [{ type: "text", text: "an orca" }],
        usage: { input_tokens: 5 },
      };
      const replied = claudeText(id, "", { type: "assistant", uuid: "u2", parentUuid: "u1", message });
      write(`.claude/projects/p/${id}.jsonl`, claudeText(id, "which whale?") + replied);
    }
    expect([(await search("tusks")).length, (await search("orca")).length]).toEqual([2, 2]);
  });
});

it("takes each run of letters and digits once", () => {
  const unit = fc.constantFrom(..."abAB1é設 .—\n");
  const property = (text) => void expect(distinctRuns(text)).toEqual([...new Set(text.match(/[\p{L}\p{N}]+/gu))]);
  fc.assert(fc.property(fc.string({ unit, maxLength: 400, size: "max" }), property));
  const many = Array.from({ length: 20_000 }, (_, at) => `w${at}`);
  expect(distinctRuns(many.join(" "))).toEqual(many);
});
