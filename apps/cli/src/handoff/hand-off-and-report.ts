import { describeOmitted } from "@baton/session-import";
import { findProgram, handOff, handoffTargets } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { printJson } from "../ui/json.ts";
import type { HandoffOptions } from "./handoff-options.ts";

/** Hands a session off, says how to resume it, and offers to, or with `run` does. Without `to`, a person chooses the agent. */
export async function handOffAndReport(
  host: Host,
  source: Parameters<typeof handOff>[1],
  { to: given, maxTokens, redact, json, run }: HandoffOptions & { run?: boolean } = {},
): Promise<void> {
  const { ui } = host;
  const to = given ?? (await chooseTarget(host));
  const result =
    to !== undefined &&
    (await ui.busy(undefined, (signal) =>
      handOff(host, source, { to, maxTokens, redact, signal }).catch((error) => {
        if (!signal.aborted) throw error;
      }),
    ));
  if (!result) return ui.note("Hand-off cancelled");

  const { id, cwd, command, commands, omitted, hasMasks } = result;
  if (hasMasks && redact !== false) ui.note("Secrets in it are masked. --no-redact keeps them.");
  const loss = describeOmitted(omitted);
  ui.note(`Handed off to ${to}${loss ? `, with ${loss}` : " whole"}.${json ? "" : " Resume it with:"}`);
  if (json) return printJson(ui, { id, source: to, cwd, command, omitted });
  ui.print(command);

  const program = commands[0]?.[0] as string;
  if (!findProgram(host, program)) return ui.note(`${program} is not on PATH. Install it first.`);
  // The agent needs the screen.
  if (!ui.interactive || !(run || (await ui.confirm(`Run ${program} now? [y/N]`)))) return;
  host.quitting = true;
  host.lastly = async () => (await import("../run-in-terminal.ts")).runInTerminal(commands, cwd);
}

function chooseTarget(host: Host): Promise<string | undefined> {
  const targets = handoffTargets(host);
  if (!host.ui.canAsk) throw new CliError(`Name the agent to hand off to: ${targets.join(", ")}.`);
  return host.ui.choose(
    "Hand off to:",
    targets.map((value) => ({ label: value, value })),
  );
}
