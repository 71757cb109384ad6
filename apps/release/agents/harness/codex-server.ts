import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Machine } from "./machine.ts";
import type { Json } from "./protocols/protocol.ts";

export interface CodexServer {
  ask(method: string, params: object): Promise<Json>;
  /** Asks for what starts a turn, and waits for that turn's end. */
  turn(method: string, params: object): Promise<void>;
  /** How each hook ended, as the screen would be told. */
  hookRuns: Json[];
}

/** Runs the server behind Codex's own screen, for what `codex exec` cannot do: trusting hooks, and /compact. */
export async function withCodexServer<T>(machine: Machine, use: (server: CodexServer) => Promise<T>): Promise<T> {
  const child = spawn("codex", ["app-server"], {
    cwd: machine.project,
    env: machine.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const hookRuns: Json[] = [];
  let serial = 0;

  async function until(isIt: (message: Json) => boolean): Promise<Json> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (message.error || (message.method && "id" in message)) throw new Error(`Codex failed or asked: ${line.value}`);
      if (message.method === "hook/completed") hookRuns.push(message.params.run);
      if (isIt(message)) return message.result;
    }
    throw new Error("Codex's server ended.");
  }
  function ask(method: string, params: object): Promise<Json> {
    child.stdin.write(`${JSON.stringify({ id: ++serial, method, params })}\n`);
    return until(({ id }) => id === serial);
  }
  async function turn(method: string, params: object): Promise<void> {
    await ask(method, params);
    await until((message) => message.method === "turn/completed");
  }

  try {
    await ask("initialize", { clientInfo: { name: "test", version: "1" } });
    return await use({ ask, turn, hookRuns });
  } finally {
    child.stdin.end();
    await closed;
  }
}
