import { appendFile, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { samePath } from "@baton/session-store";
import type { StorageRules } from "../adapter.ts";
import { fileJson, fileText } from "../files/settings.ts";
import { namesIn } from "../files/walk.ts";
import { jsonLine } from "../handoff/add-files.ts";
import { objectOf, textOf } from "../loose-json.ts";
import type { Places } from "../places.ts";
import { OWNER_FILE, retentionDays } from "./home.ts";

const DAY_MS = 86_400_000;
/** A restored session has at least this long to live. */
const MARGIN_MS = 7 * DAY_MS;

export const geminiStorage = (geminiHome: (places: Places) => string): StorageRules => ({
  projectFolder: (cwd, places) => basename(projectFolder(geminiHome(places), cwd)),
  ownerFile: OWNER_FILE,
  isBookkeeping: ({ $set }) => Object.keys(objectOf($set)).join() === "lastUpdated",
  otherCopies(places) {
    const folder = join(geminiHome(places), "tmp");
    return namesIn(folder).flatMap((project) => [
      { path: join(folder, project, "logs.json"), history: { ownerFields: ["sessionId"] } },
      { path: join(folder, project, "shell_history"), history: { ownerFields: [] } },
      { path: join(folder, project, "tool-outputs"), isOutput: true },
    ]);
  },
  program: "gemini",
  // Gemini CLI deletes by the time inside the file, so one line of its own kind is added to move that time.
  async afterRestore(sessions, places) {
    const lifetime = retentionDays(geminiHome(places)) * DAY_MS;
    const notes: string[] = [];
    for (const { path } of sessions.filter(({ modified }) => Date.now() - modified > lifetime - MARGIN_MS)) {
      if (path.endsWith(".jsonl")) {
        const lineBreak = (await readFile(path)).at(-1) === 10 ? "" : "\n";
        await appendFile(path, lineBreak + jsonLine({ $set: { lastUpdated: new Date() } }));
      } else notes.push(`Gemini CLI may delete ${path} for its age. To keep it, turn off general.sessionRetention.`);
    }
    return notes;
  },
});

/** Gemini CLI adopts a folder whose owner file names the project, so its register of projects needs no change. */
export function projectFolder(home: string, cwd: string): string {
  const owners = (name: string): string[] =>
    ["tmp", "history"].flatMap((base) => fileText(join(home, base, name, OWNER_FILE)) ?? []);
  const isOurs = (name: string): boolean => owners(name).every((owner) => samePath(owner, cwd));
  const register = objectOf(fileJson(join(home, "projects.json")).projects);
  const registered = textOf(register[cwd]);
  if (registered && /^[a-z\d-]+$/.test(registered) && isOurs(registered)) return join(home, "tmp", registered);

  const names = namesIn(join(home, "tmp"));
  const claimed = names.find((name) => owners(name).length > 0 && isOurs(name));
  if (claimed) return join(home, "tmp", claimed);

  const slug =
    basename(cwd)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "project";
  let name = slug;
  for (let suffix = 1; Object.values(register).includes(name) || !isOurs(name); suffix++) name = `${slug}-${suffix}`;
  return join(home, "tmp", name);
}
