import { readFileSync, rmSync } from "node:fs";
import { jsonl } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import {
  bubble,
  cliStore,
  editorDatabase,
  FORMATS,
  query,
  TRANSCRIPT,
} from "../../session-import/test/formats/cursor.ts";
import { ID } from "../../session-import/test/transcripts.ts";
import {
  applyScrub,
  backUpSessions,
  findSessions,
  findStoredSecrets,
  planScrub,
  reportUsage,
  restoreSessions,
  searchSessions,
} from "../src/index.ts";
import { scratchService } from "./scratch-service.ts";

const ALL = { all: true };
const KEY = `ghp_${"a1B2c3D4e5".repeat(3)}x9Y8z7`;

function withChat(prompt) {
  const box = scratchService();
  const { path, database, addChat } = editorDatabase(box.home);
  const locator = addChat(ID, [bubble.prompt("p", prompt), bubble.reply("r", "Done.")]);
  database.close();
  return { ...box, path, locator };
}

it("leaves in the archive a session that its database cannot take back, and says so", async () => {
  const { service, path, locator } = withChat("Keep this");
  await backUpSessions(service);
  expect(await restoreSessions(service, ALL)).toMatchObject([{ files: [{ path: locator, outcome: "same" }] }]);
  rmSync(path);
  const reason = expect.stringContaining("still opens from the archive");
  expect(await restoreSessions(service, ALL)).toMatchObject([{ files: [{ outcome: "failed", reason }] }]);
  expect((await findSessions(service, ALL)).rows).toMatchObject([{ source: "cursor", title: "Keep this" }]);
});

it("scrubs a chat's transcript, and names its database, which stays as it is", async () => {
  const { service, write, path, locator } = withChat(`Use ${KEY}`);
  const transcript = write(TRANSCRIPT, jsonl(FORMATS["cursor/transcript"].write([{ prompt: `Use ${KEY}` }])));
  const before = readFileSync(path);
  expect((await findStoredSecrets(service, ALL)).secrets).toHaveLength(1);
  const { cleaned, left } = await applyScrub(service, await planScrub(service, ALL));
  expect([cleaned, left]).toMatchObject([
    [{ place: transcript }],
    [{ place: locator, remedy: expect.stringContaining("Delete that chat") }],
  ]);
  expect([readFileSync(transcript, "utf8").includes(KEY), readFileSync(path).equals(before)]).toEqual([false, true]);
});

it("says which agent recorded no usage, and counts none", async () => {
  const { service } = withChat("Go");
  expect(await reportUsage(service)).toMatchObject({
    rows: [],
    unrecorded: ["Cursor recorded no usage for 1 session."],
  });
  expect((await reportUsage(service, { source: "codex" })).unrecorded).toEqual([]);
});

describe("a chat in several stores", () => {
  const transcriptOf = (...prompts) =>
    jsonl(FORMATS["cursor/transcript"].write(prompts.flatMap((prompt) => [{ prompt }, { text: "Done." }])));
  const paths = async (service, words) => (await searchSessions(service, words, ALL)).rows.map(({ path }) => path);

  it("is read from the fuller one, also once only an archive has that", async () => {
    const { service, write, path, locator, notices, text } = withChat("Walrus");
    write(TRANSCRIPT, transcriptOf("Walrus"));
    expect(await paths(service, "walrus")).toEqual([locator]);
    await text(ID);
    expect(notices).toEqual([]);
    await backUpSessions(service);
    expect((await restoreSessions(service, ALL)).map(({ files }) => files[0].outcome)).toEqual(["same", "same"]);
    rmSync(path);
    write(TRANSCRIPT, `${transcriptOf("Walrus")}{"type":"turn_ended"}\n`);
    await backUpSessions(service);
    expect(await paths(service, "walrus")).toEqual([expect.stringMatching(/^archive:/)]);
    expect((await findSessions(service, ALL)).rows).toMatchObject([{ cwd: "" }]);
  });

  it("is searched and scanned in each that has more of it", async () => {
    const { service, home, write } = withChat("Walrus");
    write(TRANSCRIPT, transcriptOf("Walrus", "Narwhal"));
    cliStore(home, [{ role: "user", content: query(`Otter ${KEY}`) }]);
    for (const word of ["narwhal", "otter"]) expect(await paths(service, word)).toHaveLength(1);
    expect((await findStoredSecrets(service, ALL)).secrets).toHaveLength(1);
  });

  it("is listed as damaged, and not left out, if its rows are garbled", async () => {
    const { service, home } = withChat("Walrus");
    const { set, database } = editorDatabase(home);
    for (const name of ["p", "r"]) set(`bubbleId:${ID}:${name}`, "{garbled");
    database.close();
    expect(await findSessions(service, ALL)).toMatchObject({ rows: [{ id: ID }], damaged: 1 });
  });
});
