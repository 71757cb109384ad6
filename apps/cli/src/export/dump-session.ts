import { type DumpOptions, renderDump } from "@baton/session-export-text";
import type { Session } from "@baton/session-format";
import type { Ui } from "../ui/ui.ts";

export async function dumpSession(ui: Ui, session: Session, live?: DumpOptions): Promise<void> {
  const pieces = renderDump(session, live);
  const first = pieces.next();
  if (first.done) return ui.print("No messages to dump yet.");
  await ui.copy(
    (function* () {
      yield first.value;
      yield* pieces;
    })(),
  );
}
