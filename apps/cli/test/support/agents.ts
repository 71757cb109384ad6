import { utimesSync } from "node:fs";
import { join } from "node:path";
import { assistant, jsonl, sessionText, toolCall, toolResult, user } from "@baton/test-support";
import { expect } from "vitest";
import { codex, ompTitle } from "../../../../packages/session-import/test/transcripts.ts";
import { sandbox } from "./sandbox.ts";

export const AGENTS = ["claude-code", "codex", "omp", "pi"];

const ROOTS = { "claude-code": ".claude", codex: ".codex", omp: ".omp/agent", pi: ".pi/agent", baton: ".xcsh/agent" };

/** A chain of Claude Code records from pairs of a role and content, after `before` earlier ones. */
export const claudeLines = (sessionId, cwd, messages, before = 0) =>
  jsonl(
    messages.map(([type, content], index) => {
      const at = before + index;
      const message = { id: `m${at}`, role: type, model: "claude-test", content };
      return { parentUuid: at > 0 ? `u${at - 1}` : null, cwd, sessionId, type, message, uuid: `u${at}` };
    }),
  );

/** A prompt, a shell call, its result and a reply, as `source` stores them: a path under its folder, and the text. */
function transcript(source, id, cwd, prompt) {
  const args = { command: "npm test" };
  if (source === "claude-code") {
    const messages = [
      ["user", prompt],
      ["assistant", [{ type: "tool_use", id: "c1", name: "Bash", input: args }]],
      ["user", [{ type: "tool_result", tool_use_id: "c1", content: "3 passed" }]],
      ["assistant", "Fixed."],
    ];
    return [`projects/${cwd.replace(/[^A-Za-z\d]/g, "-")}/${id}.jsonl`, claudeLines(id, cwd, messages)];
  }
  if (source === "codex") {
    const work = [codex.call("c1", "shell", args), codex.output("c1", "3 passed"), ...codex.reply("Fixed.")];
    const records = [codex.meta({ id, cwd }), codex.settings(), ...codex.prompt(prompt), ...work];
    return [`sessions/2026/03/01/rollout-2026-03-01T09-00-00-${id}.jsonl`, jsonl(records)];
  }
  const work = [assistant([toolCall("c1", "bash", args)]), toolResult("c1", "bash", "3 passed"), assistant("Fixed.")];
  const text = sessionText([user(prompt), ...work], { id, cwd });
  return [
    `sessions/bucket/2026-03-01T09-00-00-000Z_${id}.jsonl`,
    source === "omp" ? jsonl([ompTitle("")]) + text : text,
  ];
}

/** A sandbox in which any agent's store can be filled. */
export function agentsSandbox() {
  const box = sandbox();
  let written = 0;
  return {
    ...box,
    /** Each session is newer than the one before. Returns its path. */
    session(source, id, prompt, { cwd = box.cwd, root = join(box.home, ROOTS[source]) } = {}) {
      const [name, text] = transcript(source, id, cwd, prompt);
      const path = box.write(join(root, name), text);
      utimesSync(path, 1000, 1000 + written++);
      return path;
    },
    async rows(...args) {
      const { status, stdout, stderr } = await box.run([...args, "--json"]);
      expect([status, stderr]).toEqual([0, ""]);
      return JSON.parse(stdout);
    },
  };
}
