import type { Ref } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";

/** The REF that was given, or else what a person picks. Undefined, and said so, if there is none to take. */
export async function refOrPick(...args: Parameters<typeof placeOrPick>): Promise<Ref | undefined> {
  return (await placeOrPick(...args))?.ref;
}

/** As `refOrPick`, with the entry that the picker's search found. */
export async function placeOrPick(
  host: Host,
  given: string | undefined,
  verb: string,
  here = host.cwd,
): Promise<{ ref: Ref; at?: string } | undefined> {
  if (given !== undefined) return { ref: given };
  if (!host.ui.interactive) {
    throw new CliError(
      "The session picker needs a terminal. Pass a REF, a path or an id prefix; baton --list shows them.",
    );
  }
  const picked = await (host.ui.pickSession?.(here, verb) ?? pickInNewScreen(host, here, verb));
  if (typeof picked !== "object") host.ui.print(picked === "none" ? "No sessions found" : "No session selected");
  else if (picked.handOff) await (await import("../handoff/hand-off-and-report.ts")).handOffAndReport(host, picked.key);
  else return { ref: picked.key, at: picked.hit?.entryId };
  return undefined;
}

async function pickInNewScreen(
  host: Host,
  here: string,
  verb: string,
): ReturnType<NonNullable<Host["ui"]["pickSession"]>> {
  const { withTerminalUi } = await import("../tui/questions-only.ts");
  return withTerminalUi(host, (ui) => ui.pickSession(here, verb));
}
