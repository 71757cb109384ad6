import assert from "node:assert/strict";
import { closeSync, copyFileSync, fsyncSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readSession } from "@baton/session-store";
import type { Case, Measured } from "../measure.ts";
import { type MockModel, REPLY } from "../mock-model.ts";
import type { Programs } from "../programs.ts";
import type { SessionFile } from "../workload/files.ts";
import { MODEL, promptMark } from "../workload/session-lines.ts";

/** Wide enough that neither program compacts first. */
const WINDOW = 1_000_000;
const PROMPT = "Carry on from here.";

/** Resumes or forks a fresh copy of the session, and gets one reply. */
export function carryOnCase(
  programs: Programs,
  session: SessionFile,
  mock: MockModel,
  how: "resume" | "fork",
): Pick<Case, "baton" | "pi"> {
  const agentDir = join(programs.dir, "agent");
  // pi moves away any session that lies directly in its agent folder.
  const copy = join(agentDir, "source/session.jsonl");

  async function carryOn(args: string[]): Promise<Measured> {
    rmSync(agentDir, { recursive: true, force: true });
    mkdirSync(dirname(copy), { recursive: true });
    copyToDisk(session.path, copy);
    const models = [{ id: MODEL.id, contextWindow: WINDOW }];
    const provider = { baseUrl: mock.baseUrl, api: "openai-completions", apiKey: "none", models };
    writeFileSync(join(agentDir, "models.json"), JSON.stringify({ providers: { [MODEL.provider]: provider } }));
    const run = await programs.run([...args, "--agent-dir", agentDir, "-p", PROMPT]);
    assert.equal(run.stdout.trim(), REPLY);
    checkRequests(mock.takeRequests(), session);
    await checkStored(how === "resume" ? copy : onlySession(join(agentDir, "sessions")), session);
    return run;
  }

  const server = ["--base-url", mock.baseUrl, "--model", MODEL.id, "--context-window", String(WINDOW)];
  const piFlag = how === "resume" ? "--session" : "--fork";
  return {
    baton: () => carryOn([programs.baton, `--${how}`, copy, ...server]),
    pi: () => carryOn([programs.pi, piFlag, copy, "--model", `${MODEL.provider}/${MODEL.id}`]),
  };
}

/** Synced, as a session from yesterday is. Otherwise the first program to fsync would pay for this copy. */
export function copyToDisk(from: string, to: string): void {
  copyFileSync(from, to);
  const fd = openSync(to, "r+");
  fsyncSync(fd);
  closeSync(fd);
}

function checkRequests(requests: string[], { firstKeptTurn, turns }: SessionFile): void {
  const [request = ""] = requests;
  assert.equal(requests.length, 1);
  for (let turn = firstKeptTurn - 1; turn <= turns; turn++) {
    assert.equal(request.includes(promptMark(turn)), turn >= firstKeptTurn, `turn ${turn} in the request`);
  }
  assert(request.includes(PROMPT), "the request lacks the prompt");
}

async function checkStored(path: string, before: SessionFile): Promise<void> {
  const file = await readSession(path);
  const { session } = file;
  const last = session.entries(session.path().slice(before.entries));
  assert(JSON.stringify([...last]).includes(REPLY), `${path} lacks the reply or the history`);
  assert.deepEqual(session.problems, []);
  file.close();
}

function onlySession(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  assert.equal(names.length, 1);
  return join(folder, names[0] as string);
}
