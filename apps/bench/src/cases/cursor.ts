import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { createService } from "@baton/session-service";
import Database from "libsql";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { generatedOnce } from "../workload/files.ts";

const CHATS = 2000;
const BUBBLES = 240;
/** A real bubble has some sixty fields, most of them empty. */
const EMPTY_FIELDS = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`attachedContext${at}`, []]));
const TARGET = { seconds: 0.5, absentMs: 10 };

/** Lists the chats in a Cursor database of 2 GB that stays open, as the editor keeps it. */
export async function* cursorLines(programs: Programs, runs: number, data: string): AsyncGenerator<Line> {
  const home = join(data, "cursor");
  const path = join(home, ".config/Cursor/User/globalStorage/state.vscdb");
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  const [chat = ""] = generatedOnce(`${home}.json`, () => fill(database));
  rmSync(join(home, ".xcsh"), { recursive: true, force: true });
  async function list(): Promise<Run> {
    const run = await programs.run([programs.baton, "list", "--all", "--json", "--limit", `${CHATS}`], { HOME: home });
    assert.equal(JSON.parse(run.stdout).length, CHATS);
    return run;
  }
  yield line(`First list of ${(statSync(path).size / 1e9).toFixed(1)} GB of Cursor`, cell(await list()));
  const afterWrite = (): Promise<Run> => {
    writeChat(database, chat);
    return list();
  };
  for (const [work, run] of [
    ["List again", list],
    ["List again, after a chat was written", afterWrite],
  ] as const) {
    const median = await medianRun(runs, run);
    yield line(work, cell(median), "", `under ${TARGET.seconds} s`, median.seconds < TARGET.seconds);
  }
  database.close();

  const service = createService({ home: mkdtempSync(join(programs.dir, "tmp/empty-")), cwd: programs.cwd, env: {} });
  const start = performance.now();
  for (const agent of service.agents) await agent.discover(service);
  const ms = performance.now() - start;
  const work = `Look for all ${service.agents.length} agents where none is installed`;
  yield line(work, `${ms.toFixed(1)} ms`, "", `under ${TARGET.absentMs} ms`, ms < TARGET.absentMs);
}

function fill(database: Database.Database): string[] {
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF");
  for (const table of ["ItemTable", "cursorDiskKV"])
    database.exec(
      `DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)`,
    );
  const chats = Array.from({ length: CHATS }, () => randomUUID());
  for (const id of chats) writeChat(database, id);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  return chats;
}

function writeChat(database: Database.Database, id: string): void {
  const insert = database.prepare("INSERT INTO cursorDiskKV VALUES (?, ?)");
  const headers = Array.from({ length: BUBBLES }, (_, at) => ({
    bubbleId: `${id.slice(0, -3)}${`${at}`.padStart(3, "0")}`,
    type: at % 12 === 0 ? 1 : 2,
  }));
  database.exec("BEGIN");
  for (const [at, header] of headers.entries()) {
    const result = JSON.stringify({ output: `line ${at} of the output\n`.repeat(at % 4 === 1 ? 330 : 40) });
    const call = { name: "run_terminal_cmd", toolCallId: `call${at}`, params: '{"command":"ls"}', result };
    const said = at % 2 === 0 ? { text: `Words ${at}. `.repeat(30) } : { toolFormerData: call };
    insert.run([`bubbleId:${id}:${header.bubbleId}`, JSON.stringify({ ...EMPTY_FIELDS, ...header, ...said })]);
  }
  const workspaceIdentifier = { uri: { fsPath: `/srv/project${id[0]}` } };
  const chat = {
    createdAt: 1.77e12,
    lastUpdatedAt: Date.now(),
    fullConversationHeadersOnly: headers,
    workspaceIdentifier,
  };
  insert.run([`composerData:${id}`, JSON.stringify(chat)]);
  database.exec("COMMIT");
}
