import { type CatchUpOptions, type CaughtUp, catchUp, isWritten, type Ref } from "@baton/session-service";
import type { Host } from "../host.ts";
import { describeRestored, reportTrouble } from "../ui/restore-report.ts";

/** Undefined, and said why, if going on would leave out work that an archive has. */
export async function catchUpAndReport(host: Host, ref: Ref, options: CatchUpOptions): Promise<CaughtUp | undefined> {
  const { ui } = host;
  const caughtUp = await catchUp(host, ref, options);
  const { restored, isBehind, apart, notes } = caughtUp;
  const warn = (message: string): void => ui.warn(message);
  for (const session of apart?.isNamed ? [] : restored) {
    reportTrouble(isBehind ? ui : { warn, error: warn }, session);
    if (session.files.some(isWritten))
      for (const line of [...describeRestored(session), ...session.notes]) ui.note(line);
  }
  if (isBehind) return undefined;
  for (const note of notes) warn(note);
  return caughtUp;
}
