import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Case, Measured } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { RARE_WORD, type SessionFile } from "../workload/files.ts";

type Row = { path: string; messageCount: number };

/** pi lists and searches only inside its picker, so it is given the call behind that picker and nothing else to load. */
function piScript(programs: Programs, agentDir: string, word: string): string {
  const manager = pathToFileURL(join(programs.piPackage, "dist/core/session-manager.js")).href;
  return `process.env.PI_CODING_AGENT_DIR = ${JSON.stringify(agentDir)};
    const { SessionManager } = await import(${JSON.stringify(manager)});
    const word = ${JSON.stringify(word)};
    const rows = (await SessionManager.listAll()).filter((row) => !word || row.allMessagesText.toLowerCase().includes(word));
    console.log(JSON.stringify(rows.map(({ path, messageCount }) => ({ path, messageCount }))));`;
}

export function findCase(
  programs: Programs,
  agentDir: string,
  sessions: (SessionFile & { rare: boolean })[],
  how: "first list" | "list" | "search",
): Pick<Case, "baton" | "pi"> {
  const word = how === "search" ? RARE_WORD : "";
  const expected = sessions.filter(({ rare }) => rare || !word).map(({ path, messages }) => `${path} ${messages}`);
  const find = async (args: string[]): Promise<Measured> => {
    const run = await programs.run(args);
    const found = (JSON.parse(run.stdout) as Row[]).map(({ path, messageCount }) => `${path} ${messageCount}`);
    assert.deepEqual(found.sort(), expected.sort());
    return run;
  };
  return {
    baton() {
      if (how === "first list") rmSync(join(agentDir, "baton"), { recursive: true, force: true });
      const action = word ? ["--search", word] : ["--list"];
      return find([programs.baton, "--agent-dir", agentDir, ...action, "--all", "--json"]);
    },
    pi: () => find(["--input-type=module", "--eval", piScript(programs, agentDir, word)]),
  };
}
