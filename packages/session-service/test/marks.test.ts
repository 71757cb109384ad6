import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  backUpSessions,
  findSessions,
  findStoredSecrets,
  forgetSession,
  listSessions,
  markSession,
  Recall,
  restoreSessions,
  searchSessions,
  verifyArchive,
} from "../src/index.ts";
import { filesUnder, SENDERS } from "./every-way-out.ts";
import { scratchService } from "./scratch-service.ts";

async function marked(options = {}) {
  const box = scratchService(options);
  const paths = [
    box.claude("c1", ["The walrus", "ok"]),
    box.claude("c2", ["The hidden walrus, DB_PASSWORD=tusk-4711-x", "ok"]),
  ];
  await markSession(box.service, "c1", { name: " Retry\non 409 ", starred: true });
  await markSession(box.service, paths[1], { hidden: true });
  return { ...box, paths };
}
const shown = async (service, filters = {}) =>
  (await listSessions(service, { all: true, hidden: "too", ...filters }))
    .map(
      ({ id, title, starred, hidden }) =>
        `${id} ${title.slice(0, 12)}${starred ? " starred" : ""}${hidden ? " hidden" : ""}`,
    )
    .sort();
const MARKED = ["c1 Retry on 409 starred", "c2 The hidden w hidden"];

it("marks another agent's sessions without touching them, and keeps that when the index goes", async () => {
  const { service, paths, resume, text } = await marked();
  const stamps = () => paths.map((path) => statSync(path).ctimeMs);
  const before = stamps();
  rmSync(join(service.ownDir, "catalog"), { recursive: true });
  expect(await shown(service)).toEqual(MARKED);
  expect([await shown(service, { starred: true }), await shown(service, { hidden: true })]).toEqual(
    MARKED.map((row) => [row]),
  );
  expect((await searchSessions(service, "409")).rows).toMatchObject([{ id: "c1" }]);
  expect(await text("retry on 409", "md")).toContain("# Retry on 409");
  await resume("c1", "And in Baton");
  expect(await shown(service)).toEqual(MARKED);
  await markSession(service, "c1", { name: "", starred: false });
  expect([await shown(service, { hidden: false }), stamps()]).toEqual([["c1 The walrus"], before]);
});

it("keeps a hidden session out of lists, searches, MCP and sites, and still opens and scans it", async () => {
  const box = await marked();
  const { service } = box;
  const recall = new Recall(service);
  const answers = [
    await listSessions(service),
    await searchSessions(service, "walrus"),
    await recall.list(),
    await recall.search("walrus"),
  ];
  for (const answer of [...answers.map((one) => JSON.stringify(one)), await SENDERS.site(box)])
    expect([answer.includes("Retry on 409"), answer.includes("hidden walrus")]).toEqual([true, false]);
  await expect(recall.read({ id: "c2" })).rejects.toThrow("No session");
  expect(await box.text("c2")).toContain("hidden walrus");
  expect((await findStoredSecrets(service)).secrets).toHaveLength(1);
});

it("carries marks through an archive and its conversion, and the later of two machines' wins", async () => {
  const asking = { askPassphrase: () => "made-up" };
  const [first, second] = [await marked(asking), scratchService(asking)];
  const archive = join(first.home, "usb");
  expect(await backUpSessions(first.service, { archive, encrypt: false })).toMatchObject({ stored: 2, problems: [] });
  expect(await backUpSessions(first.service, { archive, encrypt: true })).toMatchObject({ stored: 0, encrypted: true });
  expect(await restoreSessions(second.service, { all: true }, { archive })).toHaveLength(2);
  expect(await shown(second.service)).toEqual(MARKED);
  await markSession(second.service, "c1", { starred: false });
  await markSession(first.service, "c1", { name: "Later" });
  for (const { service } of [second, first, second]) await backUpSessions(service, { archive });
  for (const { service } of [first, second]) expect((await shown(service))[0]).toBe("c1 Later");
  const { sessions, states } = await verifyArchive(first.service, { archive });
  await backUpSessions(first.service, { archive });
  expect([sessions, (await verifyArchive(first.service, { archive })).states]).toEqual([2, states]);
});

it("forgets a name with its session, here and in the archive", async () => {
  const { service, paths } = await marked();
  await backUpSessions(service);
  await forgetSession(service, "c1");
  await backUpSessions(service);
  expect(
    filesUnder(join(service.ownDir, "marks"))
      .map((path) => readFileSync(path, "utf8"))
      .join(),
  ).not.toContain("Retry");
  rmSync(paths[0]);
  expect(await shown(service)).toEqual([MARKED[1]]);
});

it.each(["{", '{"version":2}'])(
  "names marks that read %s, keeps their session hidden, and does not write over them",
  async (text) => {
    const { service } = await marked();
    const folder = join(service.ownDir, "marks");
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), text);
    expect(await findSessions(service)).toMatchObject({ rows: [], problems: [{}, {}] });
    await expect(markSession(service, "c1", { starred: true })).rejects.toMatchObject({ code: "damaged-marks" });
  },
);
