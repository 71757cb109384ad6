import { text } from "node:stream/consumers";
import { afterTurn, briefAfterCompaction } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "<EVENT> [AGENT]",
  examples: [
    ["hook turn", "Back up and index what is new"],
    ["hook compacted codex", "Print the brief of the session that the JSON on stdin names"],
  ],
  async run(host, [event, agent]) {
    if (event === "turn") return afterTurn(host);
    if (event === "compacted") return printBrief(host, agent);
    throw new CliError("The events are turn and compacted.");
  },
} satisfies Subcommand;

async function printBrief(host: Host, agent = ""): Promise<void> {
  const rules = await host.agents.find(({ name }) => name === agent)?.setup?.();
  if (!rules) throw new CliError("Name the agent that was compacted, as in: baton hook compacted codex");
  const { session_id: id, transcript_path: path, agent_id: subagent } = inputIn(await text(process.stdin));
  // The transcript that a subagent's hook names is its parent's.
  if (subagent) return;
  if (!path && !id) throw new CliError(`${agent} named no session.`);
  const brief = await briefAfterCompaction(host, path || { agent, id: id as string });
  if (brief) process.stdout.write(rules.briefOutput?.(brief) ?? brief);
}

/** The parser's own message would quote it. */
function inputIn(json: string): Record<string, string | undefined> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    throw new CliError("The hook's input is not JSON.");
  }
}
