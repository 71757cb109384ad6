import type { Hit } from "@baton/session-catalog";
import { listSessions, type Ref } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import type { PickedSession } from "../ui/ui.ts";

const NUMBERED_ROWS = 20;

type Picked = PickedSession | "none" | undefined;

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
): Promise<{ ref: Ref; hit?: Hit } | undefined> {
  if (given !== undefined) return { ref: given };
  if (!host.ui.canAsk) {
    throw new CliError(
      "The session picker needs a terminal. Pass a REF, a path or an id prefix; baton --list shows them.",
    );
  }
  const { ui } = host;
  const picked = await (ui.pickSession?.(here, verb) ??
    (ui.interactive ? pickInNewScreen : pickByNumber)(host, here, verb));
  if (typeof picked !== "object")
    ui[ui.interactive ? "print" : "note"](picked === "none" ? "No sessions found" : "No session selected");
  else if (picked.handOffTo) {
    const { handOffAndReport } = await import("../handoff/hand-off-and-report.ts");
    await handOffAndReport(host, picked.key, { to: picked.handOffTo });
  } else return { ref: picked.key, hit: picked.hit };
  return undefined;
}

/** Where the output goes into a pipe, which leaves no screen to draw the picker on. */
async function pickByNumber(host: Host, cwd: string, verb: string): Promise<Picked> {
  const rows = await listSessions(host, { cwd, limit: NUMBERED_ROWS });
  const choices = rows.map(({ id, title, key }) => ({ label: `${id.slice(0, 8)}  ${title}`, value: { key } }));
  return rows.length === 0 ? "none" : host.ui.choose(`${verb} a session:`, choices);
}

async function pickInNewScreen(host: Host, cwd: string, verb: string): Promise<Picked> {
  const { withScreen } = await import("../tui/questions-only.ts");
  const { pickSession } = await import("../tui/sessions/session-picker.ts");
  return withScreen((screen) => pickSession(screen, { host, cwd, verb }));
}
