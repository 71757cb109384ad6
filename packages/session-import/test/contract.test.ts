import { buildContext, sessionTitle, sumTotals, toolAction } from "@baton/session-format";
import { chain, jsonl, sessionText, user } from "@baton/test-support";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { detectSource, importTranscript } from "../src/index.ts";
import { agentOf, expectedOutline, FORMATS, scripts, withCallNamed } from "./formats.ts";
import { bytesOf, expectSound, fileOf, ID, load as loadAs, messagesOf, outline as outlineOf } from "./transcripts.ts";

const SCRIPT = [
  { prompt: "一覧 please" },
  { calls: [{ id: "c1", command: "ls", output: "a.txt" }] },
  { text: "One file." },
];
const outline = (session) => withCallNamed(outlineOf(session));

describe.each(Object.entries(FORMATS))("%s", (name, format) => {
  const { write, id: ID, path = "/x/y.jsonl", isDocument, lacks = [], withUnknown } = format;
  const source = agentOf(name);
  const load = (source, records, options?) => loadAs(source, records, { path, ...options });
  const CONVERSATION = expectedOutline(format, "一覧 please", "One file.");
  const tokensOfReply = lacks.includes("usage") ? 0 : 15;
  const records = write(SCRIPT);
  const text = jsonl(records);
  const lines = text.split(/(?<=\n)/);

  it("gives the conversation, its place and its totals", async () => {
    const session = await load(source, text);
    expectSound(session);
    expect(outline(session)).toEqual(CONVERSATION);
    expect(session.problems).toEqual([]);
    const origin = { source, path, size: Buffer.byteLength(text) };
    expect(session.header).toMatchObject({
      version: 3,
      id: ID,
      cwd: lacks.includes("folder") ? "" : "/srv/app",
      origin,
    });
    expect(sessionTitle(session)).toBe("一覧 please");
    if (!lacks.includes("times")) expect([...session.entries()].at(-1).timestamp).toMatch(/^2026-/);
    expect(sumTotals(session.entries())).toMatchObject({ turns: 1, tokens: { total: 2 * tokensOfReply } });
    if (tokensOfReply) expect(sumTotals(session.entries()).costUnknown).toBe(true);
    if (!lacks.includes("model")) expect(buildContext(session).model?.modelId).toMatch(/test/);
    expect(toolAction(messagesOf(session, "assistant")[0].content[0])).toEqual({ kind: "shell", command: "ls" });
  });

  it("gives each node a size that a copy of the node has too", async () => {
    const session = await load(source, text);
    for (const node of session.nodes) expect({ ...node }.size).toBe(session.line({ ...node }).length);
  });

  it("takes a title that is kept elsewhere", async () => {
    expect(sessionTitle(await load(source, text, { title: (id) => `Named ${id}` }))).toBe(`Named ${ID}`);
  });

  it("gives the same file however the bytes arrive", async () => {
    function* reusedChunks() {
      const chunk = new Uint8Array(1);
      for (const byte of bytesOf(text)) yield chunk.fill(byte);
    }
    expect(fileOf(await importTranscript(source, reusedChunks(), { path }))).toBe(fileOf(await load(source, text)));
  });

  const sortKeys = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  it.each([
    ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR alone", text.replaceAll("\n", "\r")],
    ["records spread over lines", records.map((record) => JSON.stringify(record, null, 2)).join("\n")],
    ["two records on each line", lines.map((line, at) => (at > 0 && at % 2 === 0 ? line.trimEnd() : line)).join("")],
    ["blank lines and no last newline", `\n${lines.join("\n").trimEnd()}`],
    [
      "sorted keys and spaces",
      records.map((record) => JSON.stringify(record, sortKeys, 1).replaceAll("\n", "")).join("\n"),
    ],
  ])("reads %s like a clean file", async (name, respelled) => {
    // oh-my-pi's and OpenClaw's are read by the native parser, which refuses them by that cause.
    if (["omp", "openclaw"].includes(source) && name.includes("spread"))
      return expect(load(source, respelled)).rejects.toThrow(/spread over lines/);
    expect(detectSource(bytesOf(respelled))).toBe(detectSource(bytesOf(text)));
    const [session, clean] = [await load(source, respelled), await load(source, text)];
    expect([...session.entries()]).toEqual([...clean.entries()]);
    expect(session.problems).toEqual([]);
  });

  if (isDocument)
    it("refuses a file that is cut short, by that cause", async () => {
      await expect(load(source, text.slice(0, 60))).rejects.toThrow(/cut short/);
    });
  else
    it("reports a torn last line and a record fused onto a torn one", async () => {
      const damaged = `${lines.slice(0, 2).join("")}{"type":"mess${lines.slice(2).join("")}{"type":"us`;
      const session = await load(source, damaged);
      expect(outline(session)).toEqual(CONVERSATION);
      expect(session.problems).toMatchObject([
        { kind: "unreadable-line", line: 3 },
        { kind: "torn-line", line: lines.length + 1 },
      ]);
    });

  it("keeps an unknown record, with a note", async () => {
    const unknown = { type: "hologram", id: "h1", parentId: "e4", beam: "blue" };
    const session = await load(source, withUnknown?.(records) ?? [...records, unknown]);
    expect(outline(session)).toEqual(CONVERSATION);
    const note = { kind: "unknown-record", ...(!withUnknown && { line: lines.length + 1 }) };
    expect([session.problems, session.notes]).toMatchObject([[], [note]]);
    expect([...session.entries()].at(-1)).toMatchObject({ type: "custom", data: { beam: "blue" } });
  });

  if (!format.hasResultsInCalls && !isDocument && !lacks.includes("results"))
    it("keeps a result whose call is lost, out of the context", async () => {
      const session = await load(source, lines.filter((line) => !/"ls\\?"/.test(line)).join(""));
      expectSound(session);
      expect(messagesOf(session, "toolResult")).toMatchObject([{ toolCallId: "c1" }]);
      expect(outline(session)).toEqual([CONVERSATION[0], CONVERSATION[3]]);
    });

  it("never takes an id that could leave a folder", async () => {
    expect(
      (await load(source, text.replaceAll(ID, "../../x"), { path: path.replaceAll(ID, "a b") })).header.id,
    ).toMatch(/^[\da-f]{16}$/);
  });

  it("refuses an empty file and too deep a record by cause", async () => {
    await expect(load(source, "")).rejects.toMatchObject({ code: "empty" });
    await expect(load(source, `${text}{"a":${"[".repeat(3000)}\n`)).rejects.toMatchObject({ code: "limit" });
  });

  it("stays sound when records are lost, repeated, moved or given odd fields", async () => {
    const odd = fc.constantFrom(null, 7, "__proto__", [], [null], {}, true, "u1", "e1", "c1");
    const change = fc.tuple(fc.nat(records.length - 1), fc.nat(40), odd);
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 12 }), async (changes) => {
        const changed = changes.map(([index, field, value]) => {
          let at = 0;
          return JSON.stringify(records[index], (key, own) => (key && at++ === field ? value : own));
        });
        expectSound(await load(source, lines.slice(0, 2).join("") + changed.join("\n")));
      }),
      { numRuns: 100 },
    );
  });

  it("has every prompt, reply, call and result of its source exactly once, in order", async () => {
    await fc.assert(
      fc.asyncProperty(scripts, async (script) => {
        const session = await load(source, write(script));
        const said = script.flatMap(({ prompt, text, calls = [] }) => [
          ...[prompt, text].filter(Boolean),
          ...calls.map((call) => call.command),
          ...(lacks.includes("results") ? [] : calls.map((call) => call.output)),
        ]);
        expect(fileOf(session).match(/«[^»]*»/g)).toEqual(said);
        expect([session.path().length, session.problems]).toEqual([session.nodes.length, []]);
        expect(sumTotals(session.entries()).tokens.total).toBe(
          tokensOfReply * script.filter((move) => !move.prompt).length,
        );
      }),
      { numRuns: 30 },
    );
  });

  it("keeps each entry's id as the transcript grows", async () => {
    const script = [...SCRIPT, { prompt: "more" }, { text: "Done." }];
    const ids = async (moves) => (await load(source, write(moves))).nodes.map((node) => node.id);
    expect(await ids(script)).toEqual(expect.arrayContaining(await ids(script.slice(0, 2))));
  });

  // A format that several agents share is told by its place.
  if (!format.isShared)
    it("is recognised from a cut first line, and behind a damaged one", () => {
      expect(detectSource(bytesOf(text).subarray(0, 190))).toBe(source);
      if (!isDocument) expect(detectSource(bytesOf(`\0\0ge":"half"}\n${text}`))).toBe(source);
    });
});

describe("detectSource", () => {
  it.each([
    ["a native file", sessionText([user('{"parentUuid":null}')])],
    ["a native file with a damaged header", `{"typ\n${jsonl(chain([user("hi")]))}`],
    ["a log", jsonl([{ id: 1, timestamp: "now", type: "user", payload: { isSidechain: true } }])],
    ["records in an array", JSON.stringify([{ sessionId: ID, projectHash: "0" }], null, 2)],
    ["a page", "<!doctype html>\n"],
    ["nothing", ""],
  ])("knows no agent for %s", (_, text) => expect(detectSource(bytesOf(text))).toBeUndefined());

  it.each([
    { type: "summary", summary: "Elsewhere", leafUuid: "x" },
    { type: "file-history-snapshot", snapshot: { files: "x".repeat(100_000) } },
    { type: "custom-title", customTitle: "Mine", sessionId: ID },
    { type: "queue-operation", content: "x".repeat(100_000) },
  ])("knows Claude Code by a first $type record", (record) => {
    expect(detectSource(bytesOf([record]).subarray(0, 4096))).toBe("claude-code");
  });
});
