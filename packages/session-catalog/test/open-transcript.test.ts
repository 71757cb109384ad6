import { statSync } from "node:fs";
import { join } from "node:path";
import zlib from "node:zlib";
import { sessionTitle, subagentOf } from "@baton/session-format";
import { jsonl, user } from "@baton/test-support";
import { expect, it, onTestFinished } from "vitest";
import { openTranscript } from "../src/index.ts";
import { claudeText, codexText, nativeText, ompText, scratchHome } from "./home.ts";

async function open(path, options?) {
  const file = await openTranscript(path, options);
  onTestFinished(file.close);
  return file;
}
const subagentTitles = ({ session }) => [...session.entries()].flatMap((entry) => subagentOf(entry)?.title ?? []);

it.each([
  ["native", nativeText("s1", "hello")],
  ["omp", ompText("s1", [user("hello")])],
  ["claude-code", claudeText("s1", "hello")],
  ["codex", codexText("s1", "hello")],
])("knows a %s file by its content, plain or gzipped", async (source, text) => {
  const { write } = scratchHome();
  for (const compressed of [false, true]) {
    const path = write(`file-${compressed}.txt`, compressed ? zlib.gzipSync(text) : text);
    const file = await open(path);
    expect(file).toMatchObject({ source, compressed, path, storedVersion: 3 });
    expect([file.session.header.id, sessionTitle(file.session)]).toEqual(["s1", "hello"]);
    expect(file.session.header.origin).toEqual(
      source === "native" ? undefined : { source, path, size: statSync(path).size },
    );
  }
});

it("reads zstd", async () => {
  const text = Buffer.from(codexText("s1", "hello"));
  // A frame of one raw block, which needs no compressor to write.
  const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  frame.writeUIntLE(text.length * 8 + 1, 6, 3);
  const opening = open(scratchHome().write("a.jsonl.zst", Buffer.concat([frame, text])));
  expect((await opening).source).toBe("codex");
});

it("refuses more than 2 GB of decompressed input", async () => {
  const member = zlib.gzipSync(Buffer.alloc(16 << 20));
  const path = scratchHome().write("big.gz", Buffer.concat(Array(129).fill(member)));
  await expect(open(path)).rejects.toMatchObject({ code: "limit", message: expect.stringContaining("2 GB") });
});

it("names the cause for what is no session", async () => {
  const { home, write } = scratchHome();
  const causes = [
    [join(home, "gone.jsonl"), "not-found"],
    [home, "not-a-file"],
    [write("empty.jsonl", ""), "empty"],
    [write("notes.jsonl", "notes\n"), "not-a-session"],
    [write("notes.gz", zlib.gzipSync("notes\n")), "not-a-session"],
    [write("cut.gz", zlib.gzipSync(nativeText("s1", "hello")).subarray(0, 40)), "damaged-archive"],
  ];
  for (const [path, code] of causes)
    await expect(open(path)).rejects.toMatchObject({ code, message: expect.stringContaining(path) });
});

it("passes the store's options on", async () => {
  const path = scratchHome().write("a.jsonl", nativeText("s1", "hello").slice(5));
  await expect(open(path)).rejects.toMatchObject({ code: "damaged-header" });
  const fallbackHeader = { type: "session", version: 3, id: "stand-in", timestamp: "", cwd: "" };
  expect((await open(path, { fallbackHeader })).session.header.id).toBe("stand-in");
});

it("finds the agent behind a long damaged first line", async () => {
  const file = await open(scratchHome().write("a.jsonl", `${"x".repeat(200_000)}\n${claudeText("s1", "hello")}`));
  expect([file.source, file.session.problems[0].line]).toEqual(["claude-code", 1]);
});

it("gathers Claude Code's subagents from both layouts, and follows no id out of the folder", async () => {
  const { write } = scratchHome();
  const named = (agentId, uuid) => claudeText("s1", [{ type: "tool_result" }], { uuid, toolUseResult: { agentId } });
  const side = (prompt) => claudeText("s1", prompt, { isSidechain: true });
  write("p/agent-b.jsonl", side("sibling"));
  write("p/agent-c.jsonl", side("another session's"));
  write("p/s1/subagents/deep/agent-a.jsonl", side("nested"));
  write("outside.jsonl", side("outside"));
  const path = write("p/s1.jsonl", claudeText("s1", "hello") + named("b", "u2") + named("/../../outside", "u3"));
  expect(subagentTitles(await open(path))).toEqual(["nested", "sibling"]);
});

it("gives a Codex thread its name and its subagents", async () => {
  const { write } = scratchHome();
  write(
    "c/session_index.jsonl",
    `${jsonl([
      { id: "t1", thread_name: "Old" },
      { id: "t1", thread_name: "New" },
    ])}{"id":`,
  );
  write("c/sessions/2026/03/02/rollout-x-t2.jsonl.gz", zlib.gzipSync(codexText("t2", "dig")));
  const spawn = { type: "event_msg", payload: { type: "collab_agent_spawn_end", new_thread_id: "t2" } };
  const file = await open(write("c/sessions/2026/03/01/rollout-x-t1.jsonl", codexText("t1", "hello", {}, [spawn])));
  expect([sessionTitle(file.session), subagentTitles(file)]).toEqual(["New", ["dig"]]);
});

it("gives an archived oh-my-pi session its images and its subagents", async () => {
  const { write } = scratchHome();
  const hash = "a".repeat(64);
  write(`o/blobs/${hash}`, "pixels");
  write("o/archive/sessions/b/s1/0-Scout.jsonl", ompText("s2", [user("dig")]));
  const text = ompText("s1", [user([{ type: "image", data: `blob:sha256:${hash}`, mimeType: "image/png" }])]);
  const file = await open(write("o/archive/sessions/b/s1.jsonl.gz", zlib.gzipSync(text)));
  expect([...file.session.entries()][0].message.content[0].data).toBe(btoa("pixels"));
  expect(subagentTitles(file)).toEqual(["dig"]);
});
