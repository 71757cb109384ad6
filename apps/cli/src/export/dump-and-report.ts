import { dumpSession } from "@baton/session-service";
import type { Host } from "../host.ts";

export async function dumpAndReport(host: Host, source: Parameters<typeof dumpSession>[1]): Promise<void> {
  if (!(await dumpSession(host, source, (pieces) => host.ui.copy(pieces)))) host.ui.print("No messages to dump yet.");
}
