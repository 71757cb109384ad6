import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { assistant, chain, header, jsonl, piContext, sessionText, toolCall, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import { expectValid, historyOf, mockServer } from "./support/mock-server.ts";
import { readRecords, sandbox } from "./support/sandbox.ts";

const talk = [user("u1"), assistant("a1"), user("u2"), assistant("a2"), user("u3"), assistant("a3")];
const ALL = ["user: u1", "assistant: a1", "user: u2", "assistant: a2", "user: u3", "assistant: a3"];
const without = (word) => ALL.filter((step) => !step.endsWith(word));

/** Changes the line of that number; the header is line 1 and "u2" is on line 4. */
const onLine = (number, change) => (text) =>
  text
    .split("\n")
    .flatMap((line, at, lines) => (at === number - 1 ? change(line, lines) : line))
    .join("\n");

async function withFile(change, bodies = talk) {
  const box = sandbox();
  const mock = await mockServer();
  const original = change(sessionText(bodies, { cwd: box.cwd }), box.cwd);
  const file = box.write("s.jsonl", original);
  const unchanged = () => readFileSync(file).equals(Buffer.from(original));
  /** Resumes, sends one prompt, and gives what the model received before it. */
  async function resume(prompt) {
    const result = await box.run(["--resume", file, ...mock.flags, "-p", prompt]);
    expect([result.status, result.stdout]).toEqual([0, "ok\n"]);
    expectValid(mock.requests.at(-1));
    const history = historyOf(mock.requests.at(-1));
    expect(history.pop()).toBe(`user: ${prompt}`);
    return { ...result, history };
  }
  /** Both resumes reach the model with `expected`, the second with the first one's turn too. */
  async function expectCarriedOn(expected) {
    const first = await resume("p1");
    expect(first.history).toEqual(expected);
    expect((await resume("p2")).history).toEqual([...expected, "user: p1", "assistant: ok"]);
    return first.stderr.split("\n").filter((line) => line.startsWith("Warning"));
  }
  return { ...box, mock, file, original, unchanged, expectCarriedOn };
}

const eachRecord = (change) => (text) => text.replace(/^.+$/gm, (line) => change(JSON.parse(line)));

describe("a respelled file is a clean file", () => {
  it.each([
    ["a BOM, CRLF, blank lines and no final newline", (text) => `\ufeff${text.trim().replaceAll("\n", "\r\n \r\n")}`],
    ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
    ["spacing", eachRecord((record) => `  ${JSON.stringify(record, null, 1).replaceAll("\n", "")}\t`)],
    ["another key order", eachRecord((record) => JSON.stringify(Object.fromEntries(Object.entries(record).reverse())))],
    ["escapes", (text) => text.replaceAll("/", "\\/").replaceAll('"u', '"\\u0075').replaceAll('"e', '"\\u0065')],
    [
      "ids that mean something to JavaScript",
      (text) => text.replaceAll('"e2"', '"__proto__"').replaceAll('"e3"', '"constructor"'),
    ],
  ])("%s", async (_, change) => {
    const { expectCarriedOn, run, file } = await withFile(change);
    expect(await expectCarriedOn(ALL)).toEqual([]);
    expect((await run(["--check", file])).status).toBe(0);
  });

  it("U+2028, accents and null content", async () => {
    const bodies = [user("é\u2028e\u0301"), assistant("a1"), user(null), assistant("", { content: null })];
    const { expectCarriedOn } = await withFile((text) => text, bodies);
    expect(await expectCarriedOn(["user: é\u2028e\u0301", "assistant: a1"])).toEqual([]);
  });
});

describe("damage", () => {
  it.each([
    ["a torn last line", (text) => text.slice(0, -30), 7, without("a3")],
    ["a cut line", onLine(4, (line) => line.slice(0, 50)), 4, without("u2")],
    ["a garbled line", onLine(4, (line) => line.replaceAll('"', "?")), 4, without("u2")],
    ["a run of NULs", onLine(4, (line) => "\0".repeat(4096) + line), 4, ALL],
    ["an entry fused onto a torn one", onLine(4, (line) => line.slice(0, 70) + line), 4, ALL],
    ["a missing parent", onLine(4, () => []), 4, without("u2")],
    ["a parent cycle", onLine(2, (line) => line.replace("null", '"e6"')), 2, ALL],
    ["a repeated id", (text) => text.replaceAll('"e4"', '"e2"'), 5, ALL],
  ])("%s", async (_, change, line, expected) => {
    const { run, file, write, original, unchanged, expectCarriedOn } = await withFile(change);
    const [check, dump, resumed] = await Promise.all(
      ["--check", "--dump", "--resume"].map((flag) => run([flag, file])),
    );
    expect([check.status, dump.status, resumed.status, unchanged()]).toEqual([1, 0, 0, true]);
    expect(check.stdout).toContain(`line ${line}: `);
    expect(dump.stderr).toContain(`line ${line}: `);

    const copy = write("copy.jsonl", original);
    const [warnings, repair] = await Promise.all([expectCarriedOn(expected), run(["--repair", copy])]);
    expect(warnings).toEqual([expect.stringContaining(`line ${line}: `)]);
    expect(readFileSync(file, "utf8").startsWith(original)).toBe(true);

    expect([repair.status, readFileSync(`${copy}.bak`, "utf8")]).toEqual([0, original]);
    expect(piContext(readFileSync(copy, "utf8")).messages).toHaveLength(expected.length);
    expect((await run(["--check", copy])).status).toBe(0);
  });

  it("is worded in one short warning, however much there is", async () => {
    const { run, file } = await withFile((text) => text + "garbage\n".repeat(500));
    expect((await run(["--dump", file])).stderr).toMatch(/^Warning: line 8: .* and 497 more\n.*--check.*\n$/);
  });

  it("before the last compaction of a large file does not stop a resume, and --check finds it", async () => {
    const compaction = { type: "compaction", summary: "earlier", firstKeptEntryId: "e5", tokensBefore: 9 };
    const bodies = [user("u1"), assistant("x".repeat(5e6)), ...talk.slice(2), compaction];
    const garble = onLine(4, (line) => line.replace('"u2"', '"u"2"'));
    const { run, file, expectCarriedOn } = await withFile(garble, bodies);
    await expectCarriedOn([expect.stringContaining("earlier"), ...ALL.slice(4)]);
    expect((await run(["--check", file])).stdout).toContain("line 4: unreadable");
    const exported = await run(["--resume", file], { input: ["/export out.jsonl"] });
    expect([exported.status, /line 4: unreadable/.test(exported.stderr)]).toEqual([0, true]);
  });

  it("to the header is listed, refused with the way out, and repaired", async () => {
    const { run, write, store, cwd } = sandbox();
    const file = store("abcdabcdabcdabcd", talk);
    write(file, readFileSync(file, "utf8").slice(9));
    expect((await run(["--list"])).stdout).toContain("[damaged]");
    const { status, stderr } = await run(["--resume", "abcd"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/header on line 1 is damaged.*\n.*--repair/)]);
    await run(["--repair", "abcd"]);
    expect(readRecords(file)).toEqual([header({ id: "abcdabcdabcdabcd", cwd }), ...chain(talk)]);
  });

  it("leaves a call without a result, which is shown as interrupted", async () => {
    const bodies = [user("u1"), assistant([toolCall("c1", "bash", { command: "ls" })])];
    const { run, file, expectCarriedOn } = await withFile((text) => text, bodies);
    expect((await run(["--export", file, "-", "--static"])).stdout).toMatch(/>interrupted</i);
    await expectCarriedOn(["user: u1", "call: bash", expect.stringMatching(/^result: .*interrupted/)]);
  });
});

describe("versions", () => {
  const hook = { type: "message", message: { role: "hookMessage", customType: "x", content: "hooked", display: true } };
  const v1 = (_, cwd) =>
    jsonl([header({ version: undefined, cwd }), ...[...talk, hook].map((body) => ({ ...body, timestamp: "t" }))]);
  const v2 = (_, cwd) => sessionText([...talk, hook], { version: 2, cwd });

  it.each([
    ["1", v1],
    ["2", v2],
  ])("%s is migrated by the first append, with the ids that reading gave and a backup", async (_, write) => {
    const { run, file, original, unchanged, expectCarriedOn } = await withFile(write);
    const { stdout: migrated } = await run(["--export", file, "-", "--format", "jsonl"]);
    await run(["--resume", file], { input: ["/session", "/dump"] });
    expect([unchanged(), existsSync(`${file}.bak`)]).toEqual([true, false]);
    expect(await expectCarriedOn([...ALL, "user: hooked"])).toEqual([]);
    expect(readFileSync(file, "utf8").slice(0, migrated.length)).toBe(migrated);
    expect([readRecords(file)[0].version, readFileSync(`${file}.bak`, "utf8")]).toEqual([3, original]);
  });

  it("1 keeps its compaction's place when the header line is gone", async () => {
    const compaction = { type: "compaction", summary: "s", firstKeptEntryIndex: 5 };
    const { run, file } = await withFile(() =>
      jsonl([...talk, compaction].map((body) => ({ ...body, timestamp: "t" }))),
    );
    await run(["--repair", file]);
    const records = readRecords(file);
    expect(records.find(({ id }) => id === records.at(-1).firstKeptEntryId).message.content).toBe("u3");
  });

  it("a newer one is read with a warning, and neither resumed nor rewritten", async () => {
    const { run, file, unchanged, sessions } = await withFile((text) => text.replace('"version":3', '"version":4'));
    const [dump, ...refused] = await Promise.all(
      ["--dump", "--resume", "--fork", "--repair"].map((flag) => run([flag, file])),
    );
    expect(dump).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("a3"),
      stderr: expect.stringMatching(/^Warning: .*version 4/),
    });
    for (const result of refused)
      expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/version 4.*\nUpdate Baton/) });
    expect([unchanged(), sessions()]).toEqual([true, []]);
  });
});

describe("refusals", () => {
  const nested = sessionText([{ type: "custom", data: "DEEP" }]).replace('"DEEP"', "[".repeat(1e5) + "]".repeat(1e5));
  it.each([
    ["an empty file", "", /is empty/],
    ["other JSON lines", '{"level":"info"}\n', /Not a session file/],
    ["a JSON array", JSON.stringify([header(), ...chain(talk)], null, 2), /JSON array/],
    ["UTF-16", Buffer.from(`\ufeff${sessionText(talk)}`, "utf16le"), /UTF-16/],
    ["deep nesting", nested, /line 2 .*nesting limit of 1,000/],
  ])("of %s name the cause, and leave it alone", async (_, content, cause) => {
    const { run, write, cwd, agentDir } = sandbox();
    const file = write("s.jsonl", content);
    for (const flags of [["--resume"], ["--fork", "--export", "--check", "--repair"]]) {
      const results = await Promise.all(flags.map((flag) => run([flag, file])));
      for (const result of results)
        expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
    }
    expect([readFileSync(file), readdirSync(cwd), existsSync(agentDir)]).toEqual([
      Buffer.from(content),
      ["s.jsonl"],
      false,
    ]);
  });

  it("of a folder, and of an entry past the limit, name the cause", async () => {
    const { run, write, cwd } = sandbox();
    mkdirSync(join(cwd, "folder.jsonl"));
    expect((await run(["--resume", "folder.jsonl"])).stderr).toContain("is a folder");
    const huge = write("huge.jsonl", Buffer.concat([Buffer.from(jsonl([header()])), Buffer.alloc(129 << 20, "x")]));
    expect((await run(["--dump", huge])).stderr).toMatch(/line 2 .*128 MB/);
  });
});

describe("copies", () => {
  it("keep unknown entry types, roles and fields", async () => {
    const odd = [
      { type: "future", n: [1.5, { a: null }] },
      user("u", { extra: 1 }),
      { type: "message", message: { role: "oracle" } },
    ];
    const { run, write, sessions, cwd } = sandbox();
    const file = write("s.jsonl", sessionText(odd, { cwd, extra: "kept" }));
    await run(["--export", file, "page.html"]);
    await run(["--fork", file], { input: ["/fork e3 --at", "/import page.html"] });
    expect(sessions().map(readRecords)).toEqual(
      Array(3).fill([expect.objectContaining({ extra: "kept" }), ...chain(odd)]),
    );
  });

  it("stay inside the store, whatever the header's id and a blob reference say", async () => {
    const { run, write, sessions, cwd, home, agentDir } = sandbox();
    write(join(agentDir, "blobs/present"), "");
    write(join(home, "secret"), "SECRET");
    const image = { type: "image", mimeType: "image/png", data: "blob:sha256:../../../secret" };
    const fields = { cwd, id: "../../../../out", timestamp: "../../.." };
    await run([], {
      input: [`/import ${write("s.jsonl", sessionText([user([image])], fields))}`, "/export copy.jsonl"],
    });
    expect(sessions().map((file) => [join(file, ".."), statSync(file).mode & 0o777])).toEqual([
      [join(agentDir, "sessions/-project"), 0o600],
    ]);
    expect(readRecords(join(cwd, "copy.jsonl"))[1].message.content).toEqual([image]);
  });
});
