import { readFileSync } from "node:fs";
import { assistant, scratchDir, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { startRuntime } from "./harness.ts";

it("announces start-up, and leaving once, after recording the aborted turn", async () => {
  const { runtime, startup, heard } = await startRuntime();
  runtime.session.say("go");
  runtime.session.isStreaming = true;
  await Promise.all([runtime.close(), runtime.close()]);
  expect([...startup, ...heard]).toMatchObject([
    { type: "session_start", reason: "startup" },
    { type: "session_shutdown", reason: "quit" },
  ]);
  expect(readFileSync(runtime.log.file, "utf8")).toContain('"aborted"');
  await expect(runtime.newSession()).rejects.toMatchObject({ code: "closed" });
});

it("refuses to fork while streaming, but switches, recording the turn in the old file", async () => {
  const { runtime, trace } = await startRuntime();
  runtime.session.say("go");
  runtime.session.isStreaming = true;
  const { file } = runtime.log;
  await expect(runtime.fork()).rejects.toMatchObject({ code: "streaming" });
  expect(trace).toEqual([]);
  await runtime.newSession();
  expect(readFileSync(file, "utf8")).toContain('"aborted"');
});

it.each([false, true])("forks before a prompt and hands its text back (in memory: %s)", async (inMemory) => {
  const { runtime, texts } = await startRuntime({ inMemory });
  runtime.session.say("one");
  const reply = runtime.log.append(assistant("reply"));
  runtime.session.say("two");
  const { header, leafId } = runtime.log.session;
  await expect(runtime.fork({ entryId: reply.id })).rejects.toThrow("Invalid entry ID for forking");
  expect(await runtime.fork({ entryId: leafId })).toMatchObject({ editorText: "two" });
  expect([texts().length, runtime.log.session.header.parentSession, runtime.log.persisted]).toEqual([
    2,
    header.id,
    !inMemory,
  ]);
});

it("stays in memory on a new session, and has nothing to fork whole", async () => {
  const { runtime } = await startRuntime({ inMemory: true });
  await runtime.newSession();
  runtime.session.say("one");
  expect(runtime.log.file).toBeUndefined();
  await expect(runtime.fork()).rejects.toMatchObject({ code: "not-persisted" });
});

it("restores the model if it can, and otherwise keeps the current one and says so", async () => {
  const { runtime, fileOf } = await startRuntime({ models: ["current", "known"] });
  const choose = (modelId) => ({ type: "model_change", provider: "p", modelId });
  await runtime.switchSession(fileOf([choose("known"), { type: "thinking_level_change", thinkingLevel: "high" }]));
  expect([runtime.session.model.modelId, runtime.session.thinkingLevel, runtime.modelFallbackMessage]).toEqual([
    "known",
    "high",
    undefined,
  ]);
  await runtime.switchSession(fileOf([choose("gone")]));
  expect([runtime.session.thinkingLevel, runtime.modelFallbackMessage]).toEqual([
    undefined,
    "Could not restore model p/gone. Using p/known",
  ]);
});

it("runs a session in its own folder, or here with a warning if that is gone", async () => {
  const { runtime, fileOf } = await startRuntime();
  const own = scratchDir();
  await runtime.switchSession(fileOf([], { cwd: own }));
  expect([runtime.cwd, runtime.services.cwd]).toEqual([own, own]);
  await runtime.switchSession(fileOf([], { cwd: `${own}/gone` }));
  expect([runtime.cwd, runtime.diagnostics[0].message]).toEqual([own, expect.stringContaining("is gone")]);
});

it("resumes a session that is imported again, even the current one", async () => {
  const { runtime, fileOf, storedFiles, texts } = await startRuntime();
  const file = fileOf([user("imported")], { cwd: "/on/another/machine" });
  expect(await runtime.importFromJsonl(file)).toMatchObject({ created: true });
  runtime.session.say("more");
  expect(await runtime.importFromJsonl(file)).toMatchObject({ created: false });
  expect([storedFiles().length, texts()]).toEqual([1, ["imported", "more"]]);
});

it("moves in the tree", async () => {
  const { runtime, heard, texts } = await startRuntime();
  runtime.session.say("one");
  const newLeafId = runtime.log.session.leafId;
  runtime.session.say("two");
  const oldLeafId = runtime.log.session.leafId;
  expect(await runtime.navigateTree(oldLeafId, { position: "before" })).toEqual({ editorText: "two" });
  expect([texts(), heard]).toEqual([["one"], [{ type: "session_tree", oldLeafId, newLeafId }]]);
});

it("holds the summary and the newest part of a context too large for any model", async () => {
  const { runtime, fileOf, texts } = await startRuntime();
  const bulk = user("x".repeat(17 << 20));
  await runtime.switchSession(fileOf([{ type: "compaction", summary: "gist" }, user("old"), bulk, bulk, user("new")]));
  expect([texts().map((text) => text.slice(0, 4)), runtime.session.context.omittedEntries]).toEqual([
    ["gist", "xxxx", "new"],
    2,
  ]);
});
