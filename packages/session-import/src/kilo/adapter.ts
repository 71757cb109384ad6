import type { TranscriptAdapter } from "../files/transcript-adapter.ts";
import { opencode } from "../opencode/adapter.ts";
import { mainDatabase } from "../opencode/places.ts";
import { storeAdapter } from "../opencode/store-adapter.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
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
  resume,
  storage: async () => (await import("./storage.ts")).kiloStorage,
});

const isTask = (locator: string): boolean => kiloTasks.locates?.(locator) ?? false;
const partFor = (locator: string): TranscriptAdapter => (isTask(locator) ? kiloTasks : stored);

/** The database that the CLI and the extension share, and the extension's older tasks. */
export const kilo: TranscriptAdapter = {
  ...stored,
  version: stored.version + kiloTasks.version,
  variables: [...(stored.variables ?? []), ...(kiloTasks.variables ?? [])],
  folders: kiloTasks.folders,
  stores: (places) => [
    ...(stored.stores?.(places) ?? []),
    ...(kiloTasks.folders?.(places) ?? []).map(({ path }) => path),
  ],
  locates: (locator) => isTask(locator) || isExport(locator) || rowAt(locator) !== undefined,
  async discover(places) {
    const [found, tasks] = [await stored.discover(places), await kiloTasks.discover(places)];
    for (const session of found.sessions) session.locator = marked(session.locator);
    return { sessions: found.sessions.concat(tasks.sessions), problems: found.problems.concat(tasks.problems) };
  },
  peek: undefined,
  open: (locator, options) => partFor(locator).open(locator, options),
  convert: (chunks, options) => partFor(options.path ?? "").convert(chunks, options),
  rawFiles: (locator, places, listings) => partFor(locator).rawFiles(locator, places, listings),
};

function resume({ id, locator, isMoved, places }: SessionToResume): WayToResume {
  if (isTask(locator)) return { obstacle: "This is a task of Kilo's older extension, which no command resumes." };
  if (rowAt(locator)?.path !== mainDatabase(places, KILO))
    return { obstacle: "This session is not in the database that Kilo uses." };
  // It would open the session, and run each command in the folder that is gone.
  if (isMoved) return { obstacle: "Kilo runs a session only in the folder where it began." };
  return { command: ["kilo", "--session", id] };
}
