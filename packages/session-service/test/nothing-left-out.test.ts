import fs, { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { openArchive } from "@baton/session-archive";
import { AGENTS } from "@baton/session-import";
import { assistant, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { FAULTS, STORES } from "../../session-import/test/broken-stores.ts";
import { FORMATS, opencode, opencodeDatabase } from "../../session-import/test/formats.ts";
import { codex, ID, ompTitle } from "../../session-import/test/transcripts.ts";
import {
  backUpSessions,
  blameLines,
  createService,
  findSessions,
  findStoredSecrets,
  forgetSession,
  listSessions,
  Recall,
  reportUsage,
  restoreSessions,
  searchSessions,
} from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const titles = async (service) => (await listSessions(service, ALL)).map(({ title }) => title).sort();
const found = async (service, words) => (await searchSessions(service, words, ALL)).rows.map(({ title }) => title);
const places = ({ problems }) => problems.map(({ place }) => place);
/** As the next command has it, which knows only what is on disk. */
const afresh = ({ home, cwd }) => createService({ home, cwd });

it("has a store in this suite for every agent", () => {
  expect(Object.keys(STORES).sort()).toEqual(AGENTS.map(({ name }) => name).sort());
});

describe.each(Object.keys(STORES))("%s's store", (agent) => {
  it.each(Object.keys(FAULTS))(
    "is named by every operation when it is %s, and costs no other session",
    async (fault) => {
      const { service, home, write, notices } = scratchService();
      const other = agent === "pi" ? "baton" : "pi";
      STORES[other](home, "Sound walrus");
      const file = STORES[agent](home, "Lost walrus");
      expect((await searchSessions(service, "walrus", ALL)).total).toBe(2);
      const place = FAULTS[fault](file);
      write("project/a.txt", "a line\n");

      const answers = [
        await findSessions(service, ALL),
        await findSessions(service),
        await searchSessions(service, "walrus", ALL),
        await reportUsage(service),
        await blameLines(service, { file: "a.txt" }),
        await findStoredSecrets(service, ALL),
        await backUpSessions(service),
      ];
      const problem = { place, cause: expect.stringMatching(/\w/), remedy: expect.stringMatching(/\w/) };
      // An editor's folder holds its extensions' sessions too.
      const isOwn = (text) => !text.includes(`${place}/`.replace(home, ""));
      for (const { problems } of answers) expect(problems.filter((one) => isOwn(one.place))).toMatchObject([problem]);
      expect(answers[2].rows.map(({ title }) => title)).toEqual(["Sound walrus"]);
      expect(answers[6].stored).toBeGreaterThan(0);
      expect((await new Recall(service, ALL).search("walrus")).problems.filter(isOwn)).toEqual([
        expect.stringContaining("Cannot read ~/"),
      ]);
      expect(places(await findSessions(service, { ...ALL, source: other }))).toEqual([]);
      await listSessions(service, ALL);
      expect(notices.filter((one) => isOwn(one.problem.place))).toMatchObject([{ kind: "problem", problem }]);
      await expect(forgetSession(service, "Sound walrus")).rejects.toThrow(place);
    },
  );
});

it("stores a file that is no session all the same", async () => {
  const { service, write } = scratchService();
  const path = write(".xcsh/agent/sessions/p/garbled.jsonl", "\0\0 not a session\n");
  expect(places(await backUpSessions(service))).toEqual([path]);
  rmSync(path);
  await restoreSessions(service, ALL);
  expect(readFileSync(path, "utf8")).toBe("\0\0 not a session\n");
});

it("takes an adapter that fails for a problem", async () => {
  const discover = () => Promise.reject(new Error("No connection"));
  const { service, claude } = scratchService({ adapters: [{ name: "remote", version: 1, discover, rawFiles() {} }] });
  claude("c1", ["Here"]);
  expect(await findSessions(service)).toMatchObject({
    total: 1,
    problems: [{ agent: "remote", cause: "No connection" }],
  });
});

const sidechain = (id, cwd, texts, agentId) =>
  claudeTurns(id, cwd, texts).replaceAll('{"parentUuid"', `{"isSidechain":true,"agentId":"${agentId}","parentUuid"`);
const withTokens = (text, id) => text.replace('"id":"m1"', `"id":"${id.repeat(20)}","usage":{"output_tokens":7}`);
const SCRIPT = [{ prompt: "Orphan" }, { text: "A pangolin." }];
const thread = (n) => `01990000-0000-7000-8000-00000000000${n}`;
const codexChild = (n, meta) => ({
  [`.codex/sessions/2026/03/01/rollout-${thread(n)}.jsonl`]: jsonl([
    codex.meta({ id: thread(n), ...meta }),
    ...codex.prompt(meta.source ? "Orphan" : "Parent"),
    ...codex.reply(meta.source ? "A pangolin." : "Done."),
    codex.tokens(15, { input_tokens: 10, output_tokens: 5 }),
  ]),
});
const native = sessionText([user("Orphan"), assistant("A pangolin.")], { id: "child" });

const ORPHANS = {
  "claude-code, nested": {
    [`.claude/projects/p/${ID}/subagents/agent-a1.jsonl`]: sidechain(ID, "/srv/app", ["Orphan", "A pangolin."], "a1"),
    [`.claude/projects/p/${ID}/tool-results/out.txt`]: "long output",
  },
  "claude-code, beside the sessions": {
    ".claude/projects/p/agent-a1.jsonl": sidechain(ID, "/srv/app", ["Orphan", "A pangolin."], "a1"),
  },
  "claude-code, set aside": {
    [`.claude/projects/p/${ID}.orphaned-1.jsonl`]: claudeTurns(ID, "/srv/app", ["Orphan", "A pangolin."]),
  },
  codex: codexChild(2, { source: { subagent: { thread_spawn: { parent_thread_id: thread(1) } } } }),
  gemini: { [`.gemini/tmp/app/chats/${ID}/helper.jsonl`]: jsonl(FORMATS.gemini.write(SCRIPT)) },
  omp: { ".omp/agent/sessions/b/2026-03-01T09-00-00-000Z_gone/0-Scout.jsonl": jsonl([ompTitle("")]) + native },
  baton: { ".xcsh/agent/sessions/b/2026-03-01T09-00-00-000Z_gone/0-Scout.jsonl": native },
};

describe("a subagent whose parent is gone", () => {
  it.each(Object.entries(ORPHANS))("of %s is a session of its own, live and archived", async (_, files) => {
    const { service, write, text } = scratchService();
    const paths = Object.entries(files).map(([name, content]) => write(name, content));
    for (const isArchived of [false, true]) {
      const { rows, problems } = await findSessions(service, ALL);
      expect([rows.map(({ title, archived }) => [title, !!archived]), problems]).toEqual([
        [["Orphan", isArchived]],
        [],
      ]);
      expect(await found(service, "pangolin")).toEqual(["Orphan"]);
      expect(await text(rows[0].id)).toContain("A pangolin.");
      expect(places(await backUpSessions(service))).toEqual([]);
      for (const path of paths) rmSync(path, { force: true });
    }
    await restoreSessions(service, ALL);
    expect(paths.map((path) => readFileSync(path, "utf8"))).toEqual(Object.values(files));
  });

  it("of opencode is too", async () => {
    const { service, home } = scratchService();
    const child = [opencode.session({ id: "ses_child", parentID: "ses_gone" }), opencode.prompt("a", "Orphan")];
    opencodeDatabase(home, child).database.close();
    expect([await titles(service), (await backUpSessions(service)).stored]).toEqual([["Orphan"], 1]);
  });

  it("does not stand in for a parent that an archive has", async () => {
    const { service, home, write, text } = scratchService();
    const parent = STORES.gemini(home, "Parent");
    for (const [name, content] of Object.entries(ORPHANS.gemini)) write(name, content);
    await backUpSessions(service);
    rmSync(parent);
    await backUpSessions(service);
    expect([await titles(service), await found(service, "pangolin")]).toEqual([["Parent"], ["Parent"]]);
    expect(await text(ID)).toContain("Parent");
  });
});

it("counts a subagent that its parent does not name for that parent, so usage names only listed sessions", async () => {
  const { service, write, cwd } = scratchService();
  write(".claude/projects/p/c1.jsonl", withTokens(claudeTurns("c1", cwd, ["Parent", "Done"]), "a"));
  write(".claude/projects/p/agent-a1.jsonl", withTokens(sidechain("c1", cwd, ["Warm up", "An axolotl"], "a1"), "b"));
  const review = { source: { subagent: "review" } };
  const files = {
    ...codexChild(1, {}),
    ...codexChild(2, { ...review, parent_thread_id: thread(1) }),
    ...codexChild(3, review),
  };
  for (const [name, content] of Object.entries(files))
    write(name, content.replace('"output_tokens":5', `"output_tokens":${name.at(-7)}`));
  const { rows } = await reportUsage(service, { by: "session" });
  expect(rows.map(({ key }) => key).sort()).toEqual((await listSessions(service, ALL)).map(({ id }) => id).sort());
  expect(rows.map(({ key }) => key).sort()).toEqual([thread(1), thread(3), "c1"]);
  expect(rows.find(({ key }) => key === "c1").output).toBe(14);
  expect(await found(service, "axolotl")).toEqual(["Parent"]);
  expect((await searchSessions(service, "xolot", { exact: true })).rows).toMatchObject([{ id: "c1" }]);
});

describe("links", () => {
  const subagent = ".claude/projects/p/c1/subagents/agent-a1.jsonl";

  it.each([subagent, dirname(subagent), ".claude/projects/p/c1", ".claude/projects/p"])(
    "are followed at %s",
    async (name) => {
      const { service, home, cwd, claude, write } = scratchService();
      claude("c1", ["Parent"]);
      const content = sidechain("c1", cwd, ["A pangolin"], "a1");
      write(subagent, content);
      const elsewhere = join(scratchDir(), "moved");
      renameSync(join(home, name), elsewhere);
      symlinkSync(elsewhere, join(home, name));
      expect([await found(service, "pangolin"), places(await backUpSessions(service))]).toEqual([["Parent"], []]);
      const into = scratchDir();
      await restoreSessions(service, "c1", { into });
      expect(readFileSync(join(into, subagent.replace(".claude", "claude-code")), "utf8")).toBe(content);

      rmSync(elsewhere, { recursive: true });
      for (const answer of [
        await searchSessions(service, "pangolin"),
        await findStoredSecrets(service),
        await backUpSessions(service),
      ])
        expect(places(answer)).toEqual([join(home, name)]);
    },
  );

  it("are not followed to a folder above, which holds what is no session's", async () => {
    const { service, home, claude, write } = scratchService();
    claude("c1", ["Parent"]);
    write(".claude/.credentials.json", "hunter2");
    mkdirSync(join(home, ".claude/projects/p/c1"));
    symlinkSync(home, join(home, ".claude/projects/p/c1/home"));
    await backUpSessions(service);
    expect(await restoreSessions(service, ALL)).toMatchObject([{ files: [{ outcome: "same" }] }]);
  });
});

describe("a remembered archive", () => {
  async function archived() {
    const box = scratchService();
    const archive = join(scratchDir(), "disk");
    const path = box.claude("c1", ["Only archived"]);
    await backUpSessions(box.service, { archive, encrypt: false });
    rmSync(path);
    return { ...box, archive };
  }

  it.each(["absent", "an empty mount point"])(
    "lists as last seen while its folder is %s, and is not made anew",
    async (state) => {
      const { service: first, archive, claude, notices } = await archived();
      expect(await found(first, "archived")).toEqual(["Only archived"]);
      renameSync(archive, `${archive}-unplugged`);
      if (state !== "absent") mkdirSync(archive);
      claude("c2", ["Live"]);
      const service = afresh(first);
      expect([await titles(service), await found(service, "archived")]).toEqual([
        ["Live", "Only archived"],
        ["Only archived"],
      ]);
      for (const answer of [
        await findSessions(service),
        await findStoredSecrets(service),
        await backUpSessions(service),
      ])
        expect(places(answer)).toContain(archive);
      await expect(backUpSessions(service, { archive })).rejects.toThrow(/not there\nConnect its disk/);
      expect(existsSync(join(archive, "baton-archive.json"))).toBe(false);
      expect(await restoreSessions(first, ALL)).toHaveLength(1);
      expect(notices).toMatchObject([{ kind: "problem", problem: { place: archive } }]);

      rmSync(archive, { recursive: true, force: true });
      renameSync(`${archive}-unplugged`, archive);
      expect(await findSessions(afresh(first))).toMatchObject({ total: 2, problems: [] });
    },
  );

  it("still lists when the settings are broken, and stops a backup", async () => {
    const { service, write } = await archived();
    const settings = write(".xcsh/agent/baton/settings.json", '{"archives": [');
    const listing = await findSessions(afresh(service));
    expect([listing.total, places(listing)]).toEqual([1, [settings]]);
    await expect(backUpSessions(service)).rejects.toMatchObject({ code: "bad-settings" });
  });

  it("is a problem where its record of a session is damaged", async () => {
    const { service, archive } = await archived();
    const [name] = fs.readdirSync(join(archive, "states"), { recursive: true }).filter((one) => one.length > 2);
    writeFileSync(join(archive, "states", name), "rot");
    rmSync(join(service.ownDir, "catalog"), { recursive: true });
    expect(await findSessions(afresh(service))).toMatchObject({ total: 0, problems: [{ place: archive }] });
  });
});

describe("one id", () => {
  it("keeps the session that a recreated transcript replaced, beside the new one", async () => {
    const { service, write, cwd, text } = scratchService();
    const name = ".claude/projects/p/c1.jsonl";
    const path = write(name, claudeTurns("c1", cwd, ["Long walrus", "Yes", "More", "Done"]));
    await backUpSessions(service);
    const anew = (texts) => write(name, claudeTurns("c1", cwd, texts, 0, "2026-05-01T09:00:00Z"));
    anew(["Short heron"]);
    expect(await titles(service)).toEqual(["Long walrus", "Short heron"]);
    expect((await backUpSessions(service)).warnings).toMatchObject([{ file: path, kind: "recreated" }]);
    anew(["Short heron", "It", "has", "grown", "longer"]);
    expect((await backUpSessions(service)).warnings).toEqual([]);
    rmSync(path);
    const rows = await listSessions(service);
    expect(rows.map(({ id, messageCount }) => [id, messageCount])).toEqual([
      ["c1", 5],
      ["c1", 4],
    ]);
    expect([await text(rows[0].path), await text(rows[1].path)]).toEqual([
      expect.stringContaining("heron"),
      expect.stringContaining("walrus"),
    ]);
    await forgetSession(service, rows[0].path);
    expect(await titles(service)).toEqual([]);
  });

  it("says when a transcript was rewritten with fewer messages", async () => {
    const { service, claude } = scratchService();
    claude("c1", ["One", "Two", "Three"]);
    await backUpSessions(service);
    const file = claude("c1", ["Other words"]);
    expect((await backUpSessions(service)).warnings).toMatchObject([{ file, kind: "shortened" }]);
  });

  it("in two files gives the newer, and names the other", async () => {
    const { service, write, cwd, text, notices } = scratchService();
    const older = write(".claude/projects/p/c1.jsonl", claudeTurns("c1", cwd, ["Start", "One way"]));
    write(".claude/projects/q/c1.jsonl", claudeTurns("c1", cwd, ["Start", "Another", "Later"]));
    expect(await listSessions(service)).toMatchObject([{ messageCount: 3, otherPaths: [older] }]);
    expect([await text("c1"), notices]).toMatchObject([
      expect.stringContaining("Later"),
      [{ message: expect.stringContaining(older) }],
    ]);
    expect(await text(older)).toContain("One way");
  });
});

it.each([
  ["claude-code", (id) => [`.claude/projects/p/${id}.jsonl`, claudeTurns(id, "/srv/app", ["Hi"])]],
  [
    "codex",
    (id) => [`.codex/sessions/2026/03/01/rollout-${id}.jsonl`, jsonl(FORMATS.codex.write(SCRIPT)).replaceAll(ID, id)],
  ],
  [
    "gemini",
    (id) => [
      `.gemini/tmp/a/chats/session-${id.slice(0, 8)}.jsonl`,
      jsonl(FORMATS.gemini.write(SCRIPT)).replaceAll(ID, id),
    ],
  ],
])("lists a folder of %s's as often for many sessions as for few in a backup", async (_, sessionOf) => {
  const listings = async (count) => {
    const { service, write } = scratchService();
    const ids = Array.from({ length: count }, (_, at) => String(at).padStart(8, "0") + ID.slice(8));
    const [path] = ids.map((id) => write(...sessionOf(id)));
    const spy = vi.spyOn(fs, "readdirSync");
    syncBuiltinESMExports();
    onTestFinished(() => {
      spy.mockRestore();
      syncBuiltinESMExports();
    });
    expect((await backUpSessions(service)).stored).toBe(count);
    return spy.mock.calls.filter(([folder]) => folder === dirname(path)).length;
  };
  const few = await listings(2);
  expect([few > 0, await listings(20)]).toEqual([true, few]);
});

describe("every file of a session", () => {
  const KEY = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
  const secrets = async (service) => (await findStoredSecrets(afresh(service), ALL)).secrets.map(({ kind }) => kind);

  it.each([
    ["a second file with its id", ".claude/projects/old/c1.jsonl", ""],
    ["a subagent that it does not name", ".claude/projects/p/agent-x1.jsonl", '"isSidechain":true,"agentId":"x1",'],
  ])("is scanned for secrets: %s", async (_, name, marks) => {
    const { service, cwd, write, claude } = scratchService();
    claude("c1", ["Newer", "and", "longer"]);
    write(name, claudeTurns("c1", cwd, [`Use ${KEY}`]).replace("{", `{${marks}`));
    expect(await secrets(service)).toEqual(["github-token"]);
  });

  it("is followed through links, read again when it changes, and restored there", async () => {
    const { service, cwd, home, write } = scratchService();
    const named =
      "<persisted-output>\nOutput too large. Full output saved to: /x/c1/tool-results/t1.txt\n</persisted-output>";
    const records = claudeTurns("c1", cwd, ["Run it", "CALL", "RESULT"])
      .replace('{"type":"text","text":"CALL"}', '{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"env"}}')
      .replace(
        '{"type":"text","text":"RESULT"}',
        JSON.stringify({ type: "tool_result", tool_use_id: "t1", content: named }),
      );
    const transcript = write("elsewhere/c1.jsonl", records);
    const output = write("outputs/t1.txt", `quokka ${KEY}`);
    for (const folder of [".claude/projects", "elsewhere/c1/tool-results"])
      mkdirSync(join(home, folder), { recursive: true });
    symlinkSync(join(home, "elsewhere"), join(home, ".claude/projects/p"));
    symlinkSync(output, join(home, "elsewhere/c1/tool-results/t1.txt"));
    expect([await found(service, "quokka"), await secrets(service)]).toEqual([["Run it"], ["github-token"]]);
    writeFileSync(output, "scrubbed");
    expect(await found(service, "quokka")).toEqual([]);

    await backUpSessions(service);
    rmSync(transcript);
    const [{ files }] = await restoreSessions(service, ALL);
    expect([files.map(({ outcome }) => outcome), readFileSync(transcript, "utf8")]).toEqual([
      ["restored", "same"],
      records,
    ]);
  });
});

it("keeps a transcript that was begun anew apart from the archived one with its id", async () => {
  const { service, cwd, write, claude, text, notices } = scratchService();
  const path = claude("c1", ["walrus", "one", "more"]);
  await backUpSessions(service);
  const anew = claudeTurns("c1", cwd, ["pelican"], 0, "2026-04-01T09:00:00Z");
  write(".claude/projects/p/c1.jsonl", anew);
  expect([await text("c1"), notices.at(-1).message]).toEqual([
    expect.stringContaining("pelican"),
    expect.stringContaining("archive:claude-code/c1"),
  ]);
  const recall = new Recall(service);
  for (const word of ["walrus", "pelican"])
    expect(await recall.read((await recall.search(word)).sessions[0].hits[0].read)).toMatchObject({ title: word });
  await backUpSessions(service);
  rmSync(path);
  expect(await restoreSessions(service, ALL)).toMatchObject([{ title: "pelican", files: [{ outcome: "restored" }] }]);
});

it("lists what an earlier release stored as a file with no session in it, and stores and forgets it as one", async () => {
  const { service, cwd, home, write } = scratchService();
  const name = "projects/p/agent-x1.jsonl";
  const records = claudeTurns("gone", cwd, ["Orphan"]).replace("{", '{"isSidechain":true,"agentId":"x1",');
  const locator = join(home, ".claude", name);
  const file = { name, modified: 0, stamp: "1", read: () => [Buffer.from(records)] };
  const archive = await openArchive(join(service.ownDir, "archive"), { create: true });
  await archive.backUp(
    [{ agent: "claude-code", id: "agent-x1.jsonl", files: [file], summarize: () => ({ locator }) }],
    { home },
  );
  await archive.close();
  expect([await titles(service), await found(afresh(service), "orphan")]).toEqual([["Orphan"], ["Orphan"]]);

  write(`.claude/${name}`, records);
  await backUpSessions(service);
  rmSync(locator);
  const [row, ...others] = await listSessions(service, ALL);
  expect([others, await restoreSessions(service, ALL, { into: "out" })]).toEqual([
    [],
    [expect.objectContaining({ id: row.id })],
  ]);
  await forgetSession(service, row.id);
  expect(await titles(afresh(service))).toEqual([]);
});

it("names pi's settings if they do not parse, since they may name its folder", async () => {
  const { service, write } = scratchService();
  const path = write(".pi/agent/settings.json", '{"sessionDir": "~/s",}');
  expect(places(await findSessions(service, ALL))).toEqual([path]);
});

it("opens a hit in the second of two files with one id, also from the archive, and restores both", async () => {
  const { service, cwd, home, write } = scratchService();
  const older = write(
    ".claude/projects/old/c1.jsonl",
    claudeTurns("c1", cwd, ["Start", "ok", "walrus"]).replaceAll('"u2"', '"x2"'),
  );
  const newer = write(".claude/projects/p/c1.jsonl", claudeTurns("c1", cwd, ["Start", "ok", "pelican", "ok"]));
  const readHits = async () => {
    const recall = new Recall(afresh(service));
    for (const word of ["walrus", "pelican"]) {
      const { sessions } = await recall.search(word);
      expect(JSON.stringify((await recall.read(sessions[0].hits[0].read)).entries)).toContain(word);
    }
  };
  await readHits();
  expect([(await backUpSessions(service)).stored, (await backUpSessions(service)).stored]).toEqual([2, 0]);
  rmSync(join(home, ".claude"), { recursive: true });
  await readHits();
  await restoreSessions(service, "c1");
  expect([older, newer].map(existsSync)).toEqual([true, true]);
});

it.each([
  ["decomposed", "データベース 한국어 café".normalize("NFD")],
  ["composed", "データベース 한국어 café"],
  ["half-width and full-width", "ﾃﾞｰﾀﾍﾞｰｽ 한국어 ｃａｆé"],
])("finds %s text by a query in any form", async (form, text) => {
  const { service, claude } = scratchService();
  claude("c1", ["Start", `Rename ${text}.md`]);
  for (const word of ["データベース", "한국어", "café"].flatMap((one) => [one, one.normalize("NFD")])) {
    for (const exact of form.startsWith("half") ? [false] : [false, true]) {
      const { hits: [{ role, snippet }] = [] } = (await searchSessions(service, word, { exact })).rows[0] ?? {};
      expect([role, snippet]).toEqual(["assistant", expect.stringContaining(word.normalize())]);
    }
  }
});

it("reads a prompt that Claude Code queued in a record with no id, once and before the reply to it", async () => {
  const { cwd, write, text } = scratchService();
  const [prompt, first, , last] = claudeTurns("c1", cwd, ["List", "Listing", "-", "With tabs"]).split(/(?<=\n)/);
  const queued = jsonl([
    { type: "attachment", attachment: { type: "queued_command", commandMode: "prompt", prompt: "Use tabs" } },
  ]);
  const operations = jsonl(
    ["enqueue", "remove"].map((operation) => ({ type: "queue-operation", operation, content: "Use tabs" })),
  );
  for (const before of ["", operations]) {
    write(".claude/projects/p/c1.jsonl", prompt + first + before + queued + last.replace('"u2"', '"u1"'));
    expect((await text("c1")).match(/Listing|Use tabs|With tabs/g)).toEqual(["Listing", "Use tabs", "With tabs"]);
  }
});

it("finds and restores the sessions of Gemini CLI's sandbox and of an oh-my-pi profile", async () => {
  const { service, write } = scratchService();
  const start = { sessionId: "aaaaaaaa-1", projectHash: "x" };
  const paths = [
    write(
      ".cache/.gemini/tmp/p/chats/session-aaaaaaaa.jsonl",
      jsonl([start, { id: "u", type: "user", content: "Go" }]),
    ),
    write(".omp/profiles/work/agent/sessions/p/2026_bbbb.jsonl", sessionText([user("Go")], { id: "bbbb" })),
  ];
  await backUpSessions(service);
  for (const path of paths) rmSync(path);
  await restoreSessions(service, { all: true });
  const listed = await listSessions(service, { all: true });
  expect(listed.map(({ path }) => path).sort()).toEqual(paths);
});

it("takes no subagent for the parent whose id it carries, live or archived", async () => {
  const { service, write } = scratchService();
  const paths = ["main", "subagent"].map((kind, at) => {
    const prompt = { id: kind, type: "user", content: `The ${kind} text`, timestamp: `2026-03-0${at + 1}T10:00:00Z` };
    const records = [{ sessionId: "aaaaaaaa-1", projectHash: "x", kind }, prompt];
    return write(`.gemini/tmp/p/chats/session-${at}-aaaaaaaa.jsonl`, jsonl(records));
  });
  const titles = async () => (await searchSessions(service, "subagent", { all: true })).rows.map(({ title }) => title);
  expect(await titles()).toEqual(["The main text"]);
  await backUpSessions(service);
  for (const path of paths) rmSync(path);
  expect(await titles()).toEqual(["The main text"]);
});
