import type { TranscriptAdapter } from "../files/transcript-adapter.ts";
import { opencode } from "../opencode/adapter.ts";
import { mainDatabase } from "../opencode/places.ts";
import { storeAdapter } from "../opencode/store-adapter.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
import { EXPORT_FOLDER, isExport, KILO, marked, rowAt } from "./places.ts";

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

/** The CLI's and the extension's sessions. It must come before opencode, which takes any locator of this form. */
export const kilo: TranscriptAdapter = {
  ...stored,
  async discover(places) {
    const found = await stored.discover(places);
    for (const session of found.sessions) {
      session.locator = marked(session.locator);
      // Two sessions with one stamp would be taken for one file under two names.
      session.stamp &&= `${session.locator} ${session.stamp}`;
    }
    return found;
  },
};

function resume({ id, locator, isMoved, places }: SessionToResume): WayToResume {
  if (rowAt(locator)?.path !== mainDatabase(places, KILO))
    return { obstacle: "This session is not in the database that Kilo uses." };
  // It would open the session, and run each command in the folder that is gone.
  if (isMoved) return { obstacle: "Kilo runs a session only in the folder where it began." };
  return { command: ["kilo", "--session", id] };
}
