import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { openArchive } from "@baton/session-archive";
import { assistant, jsonl, scratchDir, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import {
  backUpSessions,
  catchUp,
  createService,
  findSessions,
  planResume,
  relinkFolder,
  restoreSessions,
  searchSessions,
} from "../src/index.ts";
import { claudeTurns, scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const ENV = { PATH: process.env.PATH, BATON_ARCHIVE_PASSWORD: "walrus in the attic" };
const REMOTE = "https://example.com/demo/zoo.git";
const filed = (cwd) => `.claude/projects/${cwd.replace(/[^A-Za-z\d]/g, "-")}`;
const read = (path) => readFileSync(path, "utf8");
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd, encoding: "utf8" });

/** A home with a clone. It can be reached only during `use`, as another machine's cannot. */
function machine(place, archive) {
  const box = scratchService({ env: ENV });
  const clone = join(box.home, place);
  mkdirSync(join(clone, "zoo/api"), { recursive: true });
  git(clone, "init", "-q", "-b", "main");
  git(clone, "remote", "add", "origin", REMOTE);
  const away = join(scratchDir(), "home");
  renameSync(box.home, away);
  const at = (cwd) => createService({ home: box.home, cwd, env: ENV, onNotice: (one) => box.notices.push(one) });
  return {
    ...box,
    clone,
    at,
    transcript: join(box.home, filed(clone), "c1.jsonl"),
    backUp: () => backUpSessions(at(clone), { archive, encrypt: false }),
    async use(work) {
      renameSync(away, box.home);
      try {
        return await work(at(clone));
      } finally {
        renameSync(box.home, away);
      }
    },
  };
}

/** A Claude Code session that began on the desk, and that the laptop has restored. */
async function travelled() {
  const archive = scratchDir();
  const [desk, laptop] = [machine("code/zoo", archive), machine("src/work/other-name", archive)];
  const turns = (texts, before, start?) => claudeTurns("c1", desk.clone, texts, before, start);
  await desk.use(async () => {
    desk.write(`${filed(desk.clone)}/c1.jsonl`, turns(["First", "Reply"], 0));
    desk.write(`${filed(desk.clone)}/c1/tool-results/one.txt`, "one");
    await desk.backUp();
  });
  await laptop.use(() => restoreSessions(laptop.at(laptop.home), "c1", { archive }));
  const goOn = (box, text, start?) =>
    box.use(async () => {
      appendFileSync(box.transcript, turns([text, "Reply"], 2, start));
      await box.backUp();
      return read(box.transcript);
    });
  return { archive, desk, laptop, turns, goOn };
}

it("finds the clone on a new machine, and brings the first machine's file up to date with its side files", async () => {
  const { desk, laptop, goOn } = await travelled();
  await laptop.use(async (service) => {
    expect(read(join(dirname(laptop.transcript), "c1/tool-results/one.txt"))).toBe("one");
    expect((await findSessions(service)).rows).toMatchObject([{ id: "c1", path: laptop.transcript }]);
    expect(await planResume(laptop.at(laptop.home), "c1")).toMatchObject({ cwd: laptop.clone });
    laptop.write(`${filed(laptop.clone)}/c1/tool-results/two.txt`, "two");
  });
  const longer = await goOn(laptop, "Second");
  await desk.use(async (service) => {
    const { ref, apart, restored } = await catchUp(service, "c1");
    expect([ref.locator, apart, read(desk.transcript)]).toEqual([desk.transcript, undefined, longer]);
    expect(restored[0].files.map(({ outcome }) => outcome)).toEqual(["updated", "same", "restored"]);
    expect(readdirSync(join(desk.home, ".claude/projects"))).toHaveLength(1);
    expect(readdirSync(dirname(desk.transcript)).sort()).toEqual(["c1", "c1.jsonl"]);
    const { rows } = await findSessions(service, ALL);
    expect(rows.map(({ path, otherPaths }) => [path, otherPaths])).toEqual([[desk.transcript, undefined]]);
    expect(desk.notices).toEqual([]);

    rmSync(join(desk.home, ".claude"), { recursive: true });
    await catchUp(service, "c1");
    expect(read(desk.transcript)).toBe(longer);
  });
});

it("says that an archive which may have more of a session is out of reach", async () => {
  const { archive, desk, laptop, goOn } = await travelled();
  await goOn(laptop, "Second");
  renameSync(archive, join(scratchDir(), "unplugged"));
  await desk.use(async (service) => {
    expect((await catchUp(service, "c1")).ref.locator).toBe(desk.transcript);
    expect(JSON.stringify(desk.notices)).toContain(archive);
  });
});

it("backs up the file of a session that went on elsewhere, and does not call that file other work", async () => {
  const { archive, desk, laptop, goOn } = await travelled();
  await goOn(laptop, "Second");
  await desk.use(async (service) => {
    expect((await backUpSessions(service, { archive, ref: "c1" })).problems).toEqual([]);
    expect(desk.notices).toMatchObject([{ message: expect.stringContaining(`file is ${desk.transcript}`) }]);
  });
});

it("takes `last` for this project's latest in an archive that lists do not take in", async () => {
  const { archive, desk, laptop, goOn } = await travelled();
  const longer = await goOn(desk, "Second");
  await desk.use(async () => {
    desk.write(".claude/projects/p/c2.jsonl", claudeTurns("c2", desk.cwd, ["Hi"], 0, "2027-01-01T00:00:00Z"));
    await desk.backUp();
  });
  await laptop.use(async (service) => {
    rmSync(laptop.transcript);
    await catchUp(service, "last", { archive });
    expect(read(laptop.transcript)).toBe(longer);
  });
});

it("files a session that has no folder here under the one where it will go on", async () => {
  const { archive, desk, laptop } = await travelled();
  await desk.use(async () => {
    desk.write(".claude/projects/p/c2.jsonl", claudeTurns("c2", "/gone/notes", ["Hi"]));
    await desk.backUp();
  });
  await laptop.use(async (service) => {
    const { ref } = await catchUp(service, "c2", { archive });
    expect(ref.locator).toBe(join(dirname(laptop.transcript), "c2.jsonl"));
    expect(await planResume(service, ref)).toMatchObject({ cwd: laptop.clone });
  });
});

it("takes the lines that Claude Code adds as it exits for no work, and keeps them", async () => {
  const { desk, laptop, goOn, turns } = await travelled();
  const cost = jsonl([{ type: "cost-state", sessionId: "c1" }]);
  await desk.use(() => appendFileSync(desk.transcript, cost));
  await goOn(laptop, "Second");
  await desk.use(async (service) => {
    await catchUp(service, "c1");
    expect(read(desk.transcript)).toBe(turns(["First", "Reply"], 0) + cost + turns(["Second", "Reply"], 2));
    appendFileSync(desk.transcript, turns(["Third"], 4));
    await desk.backUp();
  });
  await laptop.use(async (service) => {
    expect((await catchUp(service, "c1")).apart).toBeUndefined();
    expect(read(laptop.transcript)).toBe(turns(["First", "Reply", "Second", "Reply", "Third"], 0));
    expect((await restoreSessions(service, "c1"))[0].files[0].outcome).toBe("same");
  });
});

it("changes neither file if both went on, and each machine reaches both", async () => {
  const { desk, laptop, goOn } = await travelled();
  const texts = [await goOn(desk, "Narwhal", "2026-03-02T09:00:00Z"), await goOn(laptop, "Heron")];
  for (const [at, [box, theirs]] of [
    [desk, "Heron"],
    [laptop, "Narwhal"],
  ].entries()) {
    await box.use(async (service) => {
      const { ref, apart } = await catchUp(service, "c1");
      expect([ref.locator, apart.isLater, read(box.transcript)]).toEqual([box.transcript, box === laptop, texts[at]]);
      expect(await box.text(apart.ref)).toContain(theirs);
      expect(await catchUp(service, apart.ref)).toMatchObject({ ref: apart.ref, apart: { isNamed: true } });
      expect((await findSessions(service)).rows).toMatchObject([{ otherPaths: [expect.any(String)] }]);
      for (const word of ["Narwhal", "Heron"]) expect((await searchSessions(service, word)).rows).toHaveLength(1);
      const [{ files }] = await restoreSessions(service, apart.ref, { into: scratchDir() });
      expect(read(files[0].path)).toBe(texts[1 - at]);
    });
  }
});

it.skipIf(process.platform !== "linux").each([
  [
    "has it open",
    (desk) => {
      const fd = openSync(desk.transcript, "a");
      return () => closeSync(fd);
    },
  ],
  [
    "runs it",
    (desk) => {
      const path = desk.write(".claude/sessions/1.json", JSON.stringify({ pid: process.pid, sessionId: "c1" }));
      return () => rmSync(path);
    },
  ],
])("leaves a session alone while a process %s", async (_, hold) => {
  const { desk, laptop, goOn } = await travelled();
  await laptop.use(() => laptop.write(`${filed(laptop.clone)}/c1/tool-results/two.txt`, "two"));
  const longer = await goOn(laptop, "Second");
  await desk.use(async (service) => {
    const before = statSync(desk.transcript).size;
    const release = hold(desk);
    const refused = await catchUp(service, "c1");
    release();
    const files = [{ outcome: "failed", reason: expect.stringContaining(`process ${process.pid}`) }];
    expect(refused).toMatchObject({ isBehind: true, restored: [{ files }] });
    expect(statSync(desk.transcript).size).toBe(before);
    expect(readdirSync(join(dirname(desk.transcript), "c1/tool-results"))).toEqual(["one.txt"]);
    expect([(await catchUp(service, "c1")).isBehind, read(desk.transcript)]).toEqual([false, longer]);
  });
});

describe("the folder on this machine", () => {
  it("is the same subfolder, which an older backup tells by the end of its path", async () => {
    const archive = scratchDir();
    const [desk, laptop] = [machine("code/top", archive), machine("other", archive)];
    await desk.use(async () => {
      desk.write(".claude/projects/p/new.jsonl", claudeTurns("new", join(desk.clone, "zoo"), ["Hi"]));
      await desk.backUp();
    });
    const older = await openArchive(scratchDir(), { create: true });
    const folders = {
      top: "/gone/zoo",
      below: "/gone/any/zoo/zoo/api",
      deep: "C:\\gone\\any\\zoo\\missing",
      up: "/gone/../..",
    };
    await older.backUp(
      Object.entries(folders).map(([id, cwd]) => ({
        agent: "claude-code",
        id,
        files: [{ name: `projects/p/${id}.jsonl`, modified: 1, stamp: "1", read: () => [Buffer.from("{}\n")] }],
        summarize: () => ({ source: "claude-code", cwd, remote: "example.com/demo/zoo" }),
      })),
    );
    await laptop.use(async (service) => {
      for (const from of [archive, older.location]) await restoreSessions(service, ALL, { archive: from });
      const expected = { new: "zoo", top: "", below: "zoo/api", deep: "", up: "" };
      for (const [id, below] of Object.entries(expected))
        expect(existsSync(join(laptop.home, filed(join(laptop.clone, below)), `${id}.jsonl`)), id).toBe(true);
    });
  });

  it("is told by what the session said, where its backup names no remote", async () => {
    const laptop = machine("src/other", "");
    const archive = await openArchive(scratchDir(), { create: true });
    const push = [assistant([toolCall("a", "bash", { command: "git push" })]), toolResult("a", "bash", `To ${REMOTE}`)];
    const text = sessionText([user("Go"), ...push], { id: "p1", cwd: "/gone/app" });
    const files = [{ name: "sessions/p/p1.jsonl", modified: 1, stamp: "1", read: () => [Buffer.from(text)] }];
    await archive.backUp([{ agent: "pi", id: "p1", files, summarize: () => ({ source: "pi", cwd: "/gone/app" }) }]);
    await laptop.use(async () => {
      const service = laptop.at(laptop.home);
      const [restored] = await restoreSessions(service, "p1", { archive: archive.location });
      expect(restored.files[0].path).toContain("-src-other--/p1.jsonl");
      rmSync(restored.files[0].path);
      expect((await findSessions(service, ALL)).rows).toEqual([]);
    });
  });

  it("follows the repository, where one path held two", async () => {
    const laptop = machine("other", "");
    const archive = await openArchive(scratchDir(), { create: true });
    await laptop.use(async (service) => {
      git(laptop.cwd, "init", "-q");
      git(laptop.cwd, "remote", "add", "origin", "git@example.com:demo/farm.git");
      for (const [id, folder] of Object.entries({ zoo: laptop.clone, farm: laptop.cwd, unknown: "/workspace" })) {
        const text = claudeTurns(id, "/workspace", ["Hi"]);
        const files = [
          { name: `projects/-workspace/${id}.jsonl`, modified: 1, stamp: "1", read: () => [Buffer.from(text)] },
        ];
        const summary = { source: "claude-code", cwd: "/workspace", remote: `example.com/demo/${id}` };
        await archive.backUp([{ agent: "claude-code", id, files, summarize: () => summary }]);
        const [restored] = await restoreSessions(service, id, { archive: archive.location });
        expect(restored.files[0].path).toBe(join(laptop.home, filed(folder), `${id}.jsonl`));
        expect(restored.notes).toEqual(id === "unknown" ? [expect.stringContaining("--map /workspace=NEW")] : []);
      }
    });
  });

  it("is what a map says, also of a folder that was relinked, and a map that fits nothing is named", async () => {
    const archive = scratchDir();
    const [desk, laptop] = [machine("code/zoo", archive), machine("other", archive)];
    const mapped = (box, service) => async () => {
      const map = [
        { from: desk.clone, to: box.cwd },
        { from: "/nowhere", to: box.cwd },
      ];
      const [{ files }] = await restoreSessions(service, ALL, { archive, map });
      expect(files).toEqual([{ path: join(box.home, filed(box.cwd), "c1.jsonl"), outcome: "restored" }]);
      expect(box.notices).toMatchObject([{ message: expect.stringContaining("ran in /nowhere") }]);
      expect(await planResume(service, "c1")).toMatchObject({ cwd: box.cwd });
    };
    await desk.use(async (service) => {
      desk.write(".claude/projects/p/c1.jsonl", claudeTurns("c1", "/gone/first", ["Hi"]));
      await relinkFolder(service, "/gone/first");
      await desk.backUp();
      await mapped(desk, service)();
    });
    await laptop.use((service) => mapped(laptop, service)());
  });
});

it("says that the clone is on another branch, and lacks a commit", async () => {
  const archive = scratchDir();
  const [desk, laptop] = [machine("code/zoo", archive), machine("other", archive)];
  const pushed = await laptop.use(() => git(laptop.clone, "commit", "--allow-empty", "-m", "Feed the heron"));
  const commit = (id, output) => [
    assistant([toolCall(id, "bash", { command: "git commit -m x" })]),
    toolResult(id, "bash", output),
  ];
  await desk.use(async () => {
    const work = [user("Go"), ...commit("a", pushed), ...commit("b", "[pond 1234abc] Dig the pond")];
    desk.write(
      ".pi/agent/sessions/p/p1.jsonl",
      sessionText(work, { id: "p1", cwd: desk.clone, gitBranches: ["pond"] }),
    );
    await desk.backUp();
  });
  await laptop.use(async (service) => {
    const notes = [
      "This clone is on the branch main, and the session was on pond.",
      expect.stringContaining("lacks 1 of the session's commits: 1234abc Dig the pond\n"),
    ];
    expect((await catchUp(service, "p1", { archive })).notes).toEqual(notes);
    expect((await catchUp(service, "p1")).notes).toEqual(notes);
  });
});
