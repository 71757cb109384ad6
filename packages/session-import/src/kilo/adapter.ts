import { joinedAdapter } from "../files/joined-adapter.ts";
import type { TranscriptAdapter } from "../files/transcript-adapter.ts";
import { opencode } from "../opencode/adapter.ts";
import { mainDatabase } from "../opencode/places.ts";
import { storeAdapter } from "../opencode/store-adapter.ts";
import type { Places } from "../places.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
import type { Discovery } from "../source.ts";
import { EXPORT_FOLDER, isExport, KILO, marked, rowAt } from "./places.ts";
import { kiloTasks } from "./tasks.ts";

const stored = storeAdapter({
  name: "kilo",
  label: "Kilo",
  product: KILO,
  exportFolder: EXPORT_FOLDER,
  version: opencode.version + 1,
  reader: async () => (await import("./reader.ts")).readKilo,
  detect: () => false,
  rowAt,
  locates: (locator) => isExport(locator) || rowAt(locator) !== undefined,
  resume,
  storage: async () => (await import("./storage.ts")).kiloStorage,
});

async function discover(places: Places): Promise<Discovery> {
  const found = await stored.discover(places);
  for (const session of found.sessions) session.locator = marked(session.locator);
  return found;
}

/** The database that the CLI and the extension share, and the extension's older tasks. */
export const kilo: TranscriptAdapter = {
  ...joinedAdapter({ ...stored, discover }, kiloTasks),
  version: stored.version + kiloTasks.version,
  variables: [...(stored.variables ?? []), ...(kiloTasks.variables ?? [])],
};

function resume({ id, locator, isMoved, places }: SessionToResume): WayToResume {
  if (kiloTasks.locates?.(locator))
    return { obstacle: "This is a task of Kilo's older extension, which no command resumes." };
  if (rowAt(locator)?.path !== mainDatabase(places, KILO))
    return { obstacle: "This session is not in the database that Kilo uses." };
  // It would open the session, and run each command in the folder that is gone.
  if (isMoved) return { obstacle: "Kilo runs a session only in the folder where it began." };
  return { command: ["kilo", "--session", id] };
}
