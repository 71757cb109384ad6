import { listSessions } from "@baton/session-service";
import { describeError } from "../errors.ts";
import type { Host } from "../host.ts";
import { asTable } from "../ui/session-rows.ts";

const SHOWN = 5;
const USES = [
  "/resume                          read one here, or carry it on",
  "baton handoff ID --to AGENT      carry it on in another agent",
  "baton search WORDS               find any other",
  "baton export ID, baton share ID  make a page of it",
];

/** For a first screen with no model: what Baton can do here all the same. Empty if the project has no session. */
export async function describeRecentSessions(host: Host): Promise<string> {
  const rows = await listSessions(host, { limit: SHOWN }).catch((error) => {
    host.ui.warn(describeError(error));
    return [];
  });
  if (rows.length === 0) return "";
  return `Recent sessions in this project:\n${asTable(rows)}\n\nNo model is needed for these:\n${USES.join("\n")}`;
}
