import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openSession } from "@baton/session-import";
import { jsonl, user } from "@baton/test-support";

import { expect, it, vi } from "vitest";

import { quickSession } from "../src/sync/quick-session.ts";
import { claudeText, ids, nativeText, OWN, scratchHome } from "./home.ts";

vi.mock("@baton/session-import", { spy: true });
vi.mock("../src/sync/quick-session.ts", { spy: true });

/** The session files that `work` read past their first bytes. */
async function filesRead(work) {
  vi.clearAllMocks();
  await work();
  return [
    ...new Set([openSession, quickSession].flatMap((read) => read.mock.calls).map(([what]) => what.locator ?? what)),
  ];
}

function twoSessions() {
  const scratch = scratchHome();
  const own = scratch.write(`${OWN}/a.jsonl`, nativeText("a", "apple", { title: "Own" }));
  const other = scratch.write(".claude/projects/-srv-other/c.jsonl", claudeText("c", "cherry", { cwd: "/srv/other" }));
  const cached = () => readdirSync(scratch.cacheDir).map((name) => join(scratch.cacheDir, name));
  return { ...scratch, own, other, cached };
}

it("reads only what it does not know and could want", async () => {
  const { catalog, own, other, cached } = twoSessions();
  expect(await filesRead(() => catalog().list({ cwd: "/srv/app" }))).toEqual([own]);
  expect(await filesRead(() => catalog().list())).toEqual([other]);
  expect(await filesRead(() => catalog().list())).toEqual([]);
  expect(cached()).toHaveLength(1);
  await catalog().search("banana");
  expect(await filesRead(() => catalog().search("damson"))).toEqual([]);
  expect(await filesRead(() => catalog().search("apple"))).toEqual([]);
});

it("is right after an append, a rewrite that keeps size and time, and a delete", async () => {
  const { catalog, own, cached } = twoSessions();
  expect(await catalog().search("banana")).toEqual([]);
  appendFileSync(own, jsonl([{ id: "e2", parentId: "e1", ...user("banana") }]));
  utimesSync(own, 5, 5);
  expect(await catalog().search("banana")).toMatchObject([{ id: "a", messageCount: 2 }]);
  await sleep(20);
  writeFileSync(own, readFileSync(own, "utf8").replace("banana", "damson").replace("Own", "New"));
  utimesSync(own, 5, 5);
  expect(await catalog().search("damson")).toMatchObject([{ title: "New" }]);
  rmSync(own);
  expect(ids(await catalog().list())).toEqual(["c"]);
  expect(cached().filter((path) => readFileSync(path).includes(own))).toEqual([]);
});

it("notices a subagent that starts or goes on while its parent's file stays the same", async () => {
  const { catalog, write } = twoSessions();
  for (const word of ["banana", "damson plum"]) {
    expect(await catalog().search(word)).toEqual([]);
    write(".claude/projects/-srv-other/c/subagents/agent-1.jsonl", claudeText("c", word, { isSidechain: true }));
    expect(ids(await catalog().search(word))).toEqual(["c"]);
  }
});

it("does not trust what it read within a clock tick of a write", async () => {
  const { catalog, clock, own } = twoSessions();
  clock.mockReturnValue(statSync(own).ctimeMs + 1);
  await catalog().list();
  expect(await filesRead(() => catalog().list())).toContain(own);
});

it.each([
  ["zeroed", (bytes) => bytes.fill(0, bytes.length >> 2)],
  ["cut", (bytes) => bytes.subarray(0, 3)],
  ["of another version", (bytes) => bytes.fill(99, 0, 1)],
])("rebuilds files that are %s", async (_, damage) => {
  const { catalog, cached } = twoSessions();
  const hits = await catalog().search("apple");
  for (const path of cached()) writeFileSync(path, damage(readFileSync(path)));
  expect(await filesRead(async () => expect(await catalog().search("apple")).toEqual(hits))).toHaveLength(2);
  expect(await filesRead(() => catalog().search("banana"))).toEqual([]);
});

it("is private, whole after syncs that overlap, and free of what another version left", async () => {
  const { catalog, cached, cacheDir, write } = twoSessions();
  write(".xcsh/agent/baton/catalog/summaries", "titles");
  const results = await Promise.all([catalog().search("apple"), catalog().search("cherry"), catalog().list()]);
  expect(results.map(ids)).toEqual([["a"], ["c"], ["c", "a"]]);
  expect(cached().map((path) => statSync(path).mode & 0o777)).toEqual([0o600]);
  expect(await filesRead(() => catalog().search("banana"))).toEqual([]);
  rmSync(cacheDir, { recursive: true });
  await catalog().list();
  expect(statSync(cacheDir).mode & 0o777).toBe(0o700);
});

it("works where it cannot be written, and is not made for nothing", async () => {
  const { catalog, write } = twoSessions();
  write(".xcsh/agent/baton", "a file is in the way");
  expect(ids(await catalog().search("apple"))).toEqual(["a"]);
  const empty = scratchHome();
  expect([await empty.catalog().list(), existsSync(empty.agentDir)]).toEqual([[], false]);
});
