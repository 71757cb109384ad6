import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describeWith } from "@baton/test-support";
import { expect, it } from "vitest";
import { blameLines, createService, Recall } from "../src/index.ts";
import { repository } from "./blame-repository.ts";

const SHIP = `export function shippingCost(parcel, zone) {
  const base = tariffs.lookup(zone).perKilogram * parcel.weight
  return Math.max(base, tariffs.minimumCharge)
}
`;
const TRACK = "export const trackingLink = (parcel) => carriers.of(parcel).linkTo(parcel.number)\n";
const table = (count) => Array.from({ length: count }, (_, at) => `zone_${at} = tariff_row_${at * 7}\n`).join("");
const SUBJECT = "Regenerate the tariff table";
/** When a scripted session's first call runs. */
const during = (day) => `2026-03-${String(day).padStart(2, "0")}T09:01:30Z`;

const asked = { prompt: "Bring the tariffs up to date" };
const writes = (file_path, content) => ({ tool: "Write", args: { file_path, content } });
const commits = (subject, more = {}) => ({
  ...{ tool: "Bash", args: { command: `make && git commit -qam '${subject}'` }, output: "" },
  ...more,
});
const reports = (hash, subject = SUBJECT) => commits(subject, { output: `[main ${hash.slice(0, 7)}] ${subject}` });

function started() {
  const repo = repository();
  repo.git("init", "-q", "-b", "main");
  return repo;
}

describeWith("git", "a session's own commit", () => {
  it("is known by its hash, in any clone and at any time, and not for a fork", async () => {
    const { claude, commit, blame } = started();
    const hash = commit({ "zones.txt": table(3) }, "Reworded by a hook");
    const steps = [asked, { ...reports(hash), id: "toolu_c" }];
    claude("maker", "/gone", 1, steps);
    claude("fork", "/gone", 1, [...steps, { prompt: "And now?" }]);
    const unexplained = [{ file: "zones.txt", ranges: [[1, 3]] }];
    expect(await blame({ commit: "HEAD" })).toMatchObject([
      {
        ...{ id: "maker", evidence: "commit", lines: 3, prompt: asked.prompt, edits: [] },
        commits: [{ hash, matchedBy: "hash", unexplained }],
      },
    ]);
  });

  it("is known by its subject and time if it was quiet or rebased, or its call failed later or got no result", async () => {
    const { cwd, claude, commit, blame } = started();
    const calls = {
      quiet: commits(SUBJECT),
      rebased: reports("0123abc"),
      failed: commits(SUBJECT, { failed: true, output: "Exit code 1" }),
      unanswered: commits(SUBJECT, { unanswered: true }),
    };
    for (const [at, [id, call]] of Object.entries(calls).entries()) {
      claude(id, cwd, at + 1, [asked, call]);
      commit({ [`${id}.txt`]: table(2) }, SUBJECT, during(at + 1), during(20));
      expect(await blame({ commit: "HEAD" })).toMatchObject([{ id, commits: [{ matchedBy: "subject" }] }]);
    }
  });

  it("is not another with its subject: at another time, a common one elsewhere, or after its own attempt failed", async () => {
    const { cwd, claude, commit, ids } = started();
    claude("earlier", cwd, 1, [asked, commits(SUBJECT)]);
    commit({ "a.txt": table(2) }, SUBJECT, during(5));
    claude("elsewhere", "/other", 10, [asked, commits("Fix lint")]);
    commit({ "b.txt": table(2) }, "Fix lint", during(10));
    claude("failed", cwd, 15, [asked, commits(SUBJECT, { failed: true, output: "Exit code 2" })]);
    commit({ "c.txt": table(2) }, SUBJECT, "2026-03-15T09:05:00Z");
    for (const commit of ["HEAD~2", "HEAD~1", "HEAD"]) expect(await ids({ commit })).toEqual([]);
  });

  it("is found in a squash's message", async () => {
    const { cwd, claude, commit, ids } = started();
    claude("one", cwd, 1, [asked, commits(SUBJECT)]);
    claude("two", cwd, 2, [asked, commits("Add the islands to the zones")]);
    claude("common", cwd, 3, [asked, commits("Fix lint")]);
    commit(
      { "a.txt": table(2) },
      `Tariffs (#7)\n\n* ${SUBJECT}\n\n* Add the islands to the zones\n\n* Fix lint`,
      during(9),
    );
    expect(await ids({ commit: "HEAD" })).toEqual(["one", "two"]);
    commit({ "b.txt": table(2) }, `${SUBJECT} (#8)`, during(9));
    expect(await ids({ commit: "HEAD" })).toEqual(["one"]);
  });

  it("never comes before the writer, and is named only if edits explain little", async () => {
    const { cwd, claude, commit, blame, ids } = started();
    claude("writer", cwd, 1, [asked, writes("src/ship.js", SHIP), writes("src/track.js", TRACK)]);
    const first = commit({ "src/track.js": TRACK }, "Track", during(5));
    const second = commit({ "src/ship.js": SHIP, "zones.txt": table(900) }, SUBJECT, during(5));
    claude("committer", cwd, 5, [asked, reports(first, "Track"), reports(second)]);
    expect(await ids({ commit: first })).toEqual(["writer"]);
    expect(await blame({ commit: second })).toMatchObject([
      { id: "writer", evidence: "edit", lines: 4 },
      { id: "committer", evidence: "commit", lines: 900 },
    ]);
  });

  it("rules out an edit that came after it", async () => {
    const { cwd, claude, commit, ids } = started();
    claude("maker", cwd, 1, [asked, reports(commit({ "src/ship.js": SHIP }, SUBJECT, during(1)))]);
    claude("later", cwd, 2, [asked, writes("src/ship.js", SHIP)]);
    expect(await ids({ commit: "HEAD" })).toEqual(["maker"]);
  });

  it("stands in for a file's generated lines, but not for a typed or an uncommitted one, nor in a shallow clone", async () => {
    const { service, cwd, claude, commit, git, write, blame } = started();
    commit({ "README.md": "Hello\n" });
    const hash = commit({ "src/ship.js": SHIP + TRACK, "zones.txt": table(5) }, SUBJECT);
    claude("maker", cwd, 1, [asked, writes("src/ship.js", SHIP), reports(hash)]);
    write("project/zones.txt", `not yet committed\n${table(5)}`);
    git("config", "blame.ignoreRevsFile", "absent");
    expect(await blame({ file: "zones.txt:1-3" })).toMatchObject([
      { id: "maker", evidence: "commit", lines: 2, commits: [{ hash, unexplained: [{ ranges: [[2, 3]] }] }] },
    ]);
    expect(await blame({ file: "src/ship.js:5" })).toEqual([]);
    git("clone", "-q", "--depth=1", `file://${cwd}`, "../shallow");
    expect((await blameLines(service, { file: "../shallow/zones.txt" })).rows).toEqual([]);
  });

  it("reaches a model masked, with its evidence", async () => {
    const { service, cwd, claude, commit } = started();
    const token = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
    const hash = commit({ "zones.txt": table(3) }, `Use ${token}`);
    claude("maker", cwd, 1, [{ prompt: `Log in with ${token}` }, reports(hash)]);
    const answer = await new Recall(service).blame({ commit: "HEAD" });
    expect(answer.sessions).toMatchObject([{ evidence: "commit", commits: [{ hash, read: { id: "maker" } }] }]);
    expect(JSON.stringify(answer)).not.toContain(token);
    expect(await new Recall(service).blame({ staged: true })).toMatchObject({ note: "Nothing is staged." });
  });
});

describeWith("git", "a commit's edits", () => {
  it("are not those whose lines it copies from further up the file", async () => {
    const { cwd, claude, commit, ids } = started();
    claude("original", cwd, 1, [asked, writes("src/ship.js", SHIP)]);
    commit({ "src/ship.js": SHIP + table(10) });
    commit({ "src/ship.js": SHIP + table(10) + SHIP.replace("shippingCost", "returnCost") });
    expect(await ids({ commit: "HEAD" })).toEqual([]);
  });

  it("may be a small part of it, if they were made just before", async () => {
    const { cwd, claude, commit, git, ids } = started();
    claude("small", cwd, 1, [asked, writes("src/track.js", TRACK)]);
    commit({ "src/track.js": TRACK, "zones.txt": table(400) }, "Track", during(1));
    expect(await ids({ commit: "HEAD" })).toEqual(["small"]);
    git("commit", "--amend", "--no-edit", "--date", during(9));
    expect(await ids({ commit: "HEAD" })).toEqual([]);
  });
});

describeWith("git", "a range", () => {
  it("names the sessions behind a branch, without those of what it merged in", async () => {
    const { cwd, claude, commit, git, blame, ids } = started();
    commit({ "README.md": "Hello\n" });
    git("checkout", "-qb", "side");
    const hashes = [commit({ "src/track.js": TRACK }), commit({ "src/ship.js": SHIP })];
    git("checkout", "-q", "main");
    commit({ "zones.txt": table(9) }, "Zones... and more");
    git("checkout", "-q", "side");
    git("merge", "-q", "-m", "Catch up", "main");
    claude("track", cwd, 1, [asked, writes("src/track.js", TRACK)]);
    claude("ship", cwd, 2, [asked, writes("src/ship.js", SHIP)]);
    claude("zones", cwd, 3, [asked, writes("zones.txt", table(9))]);
    expect(await blame({ commit: "main..side" })).toMatchObject([
      { id: "ship", lines: 4, edits: [{ commit: hashes[1] }] },
      { id: "track", lines: 1, edits: [{ commit: hashes[0] }] },
    ]);
    for (const commit of ["main..", "main...side~"]) expect(await ids({ commit })).toEqual(["ship", "track"]);
    git("checkout", "-q", "main");
    expect(await ids({ commit: "..side" })).toEqual(["ship", "track"]);
    expect(await ids({ commit: ":/Zones... and" })).toEqual(["zones"]);
  });

  it("is refused if it is empty, has an unknown end or is too long", async () => {
    const { cwd, git, blame } = started();
    const one = "commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\ndata 0\n\n";
    execFileSync("git", ["fast-import", "--quiet"], { cwd, env: { PATH: process.env.PATH }, input: one.repeat(252) });
    git("tag", "first", "HEAD~251");
    await expect(blame({ commit: "first.." })).rejects.toThrow("limit of 250 commits");
    await expect(blame({ commit: "main..first" })).rejects.toThrow("main..first is empty");
    await expect(blame({ commit: "first..absent" })).rejects.toThrow("No commit 'absent'");
    await expect(blame({ commit: "--all..main" })).rejects.toThrow("No commit '--all'");
  });
});

describeWith("git", "staged changes", () => {
  it("are blamed before the first commit, from any folder, and without what is not staged", async () => {
    const { service, cwd, claude, write, git, blame, ids } = started();
    claude("ship", cwd, 1, [asked, writes("src/ship.js", SHIP)]);
    claude("track", cwd, 2, [asked, writes("lib/track.js", TRACK)]);
    write("project/src/ship.js", SHIP);
    write("project/lib/track.js", TRACK);
    git("add", "-N", "lib");
    expect(await blameLines(service, { staged: true })).toMatchObject({ rows: [], note: "Nothing is staged." });
    git("add", "src");
    const below = createService({ home: service.home, env: service.env, cwd: join(cwd, "lib") });
    const ship = [{ id: "ship", lines: 4, edits: [{ file: "src/ship.js" }] }];
    expect((await blameLines(below, { staged: true })).rows).toMatchObject(ship);
    git("commit", "-qm", "Ship");
    expect((await blameLines(below, { commit: "HEAD" })).rows).toMatchObject(ship);
    expect(await blame({ staged: true })).toEqual([]);
    git("add", "lib");
    expect(await ids({ staged: true })).toEqual(["track"]);
  });
});
