import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { medianRun } from "../measure.ts";
import type { Programs, Run } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { RARE_WORD } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

const TARGET_SECONDS = 0.5;
/** An agent starts its servers, and then its user types a prompt. */
const FIRST_PROMPT_MS = 20_000;
const QUERIES = [RARE_WORD, "theme loading error", "the and to"];

/** `search_sessions` on an indexed store: at a server's very first start, and at later ones. */
export async function* mcpLines(programs: Programs, runs: number, { home }: History): AsyncGenerator<Line> {
  const agentDir = `${home}-mcp-agent`;
  const everywhere = ["--all", "--agent-dir", agentDir];
  rmSync(agentDir, { recursive: true, force: true });
  await programs.run([programs.baton, "search", RARE_WORD, ...everywhere], { HOME: home });

  async function firstSearch(query: string, waitMs = 0): Promise<Run> {
    const server = spawn(programs.node, [programs.baton, "mcp", ...everywhere], {
      env: { HOME: home },
      cwd: programs.cwd,
    });
    const answers = createInterface({ input: server.stdout });
    const ask = async (method: string, params: object): Promise<string> => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
      return (await once(answers, "line"))[0];
    };
    await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "", version: "" } });
    await sleep(waitMs);
    const start = performance.now();
    const answer = await ask("tools/call", { name: "search_sessions", arguments: { query } });
    const seconds = (performance.now() - start) / 1000;
    assert.ok(JSON.parse(JSON.parse(answer).result.content[0].text).sessions.length > 0, query);
    server.stdin.end();
    await once(server, "close");
    return { seconds };
  }
  const judged = (work: string, run: Run): Line =>
    line(work, cell(run), "", `under ${TARGET_SECONDS} s`, run.seconds < TARGET_SECONDS);

  yield judged("MCP search, the moment that its first server ever starts", await firstSearch("the and to"));
  yield judged(
    `MCP search, ${FIRST_PROMPT_MS / 1000} s later`,
    await firstSearch("fix the failing test", FIRST_PROMPT_MS),
  );
  for (const query of QUERIES)
    yield judged(
      `MCP search for “${query}”, as a later server starts`,
      await medianRun(runs, () => firstSearch(query)),
    );
}
