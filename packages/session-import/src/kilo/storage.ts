import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { statOf, writeWholeFile } from "@baton/session-store";
import type { SessionImporter, StorageRules } from "../adapter.ts";
import { SessionImportError } from "../errors.ts";
import { objectOf, objectsOf } from "../loose-json.ts";
import { forVersion1 } from "../opencode/importable.ts";
import { importer as opencodeImporter } from "../opencode/importer.ts";
import { dataFolder, isOlderFile, mainDatabase } from "../opencode/places.ts";
import { opencodeStorage, otherCopiesOf, SESSION_TABLES } from "../opencode/storage.ts";
import { KILO, rowAt } from "./places.ts";

/** A board has a session's first prompt, and what its subagents told each other. */
const TABLES = new RegExp(`${SESSION_TABLES.source}|^kilo_board(_message)?$`);

const importer: SessionImporter = {
  messagesIn: opencodeImporter.messagesIn,
  whyNoUpdate: async () => undefined,
  async has(locator, places) {
    const row = rowAt(locator);
    return row !== undefined && !(isOlderFile(row.path) && statOf(mainDatabase(places, KILO)));
  },
  async prepare(restored) {
    const { info, messages } = JSON.parse(await readFile(restored, "utf8"));
    const document = { info: objectOf(info), messages: objectsOf(messages) };
    if (document.messages.some((message) => !message.info))
      throw new SessionImportError("agent-failed", "Kilo imports no messages of this form. Baton can open the file");
    // Under another name, so that a second restore finds nothing in its way.
    const path = restored.replace(/(\.json)?$/, "-import.json");
    await writeWholeFile(path, [JSON.stringify(forVersion1(document))], { leaveNothing: true });
    await rm(restored);
    return { path, command: ["kilo", "import", path] };
  },
};

export const kiloStorage: StorageRules = {
  ...opencodeStorage,
  importer,
  otherCopies: (places) => [
    ...otherCopiesOf(places, KILO, TABLES),
    {
      path: join(dataFolder(places, KILO), "session-export.db"),
      remedy: "Kilo queues copies of sessions here, to upload them. Quit Kilo, and delete the file.",
    },
  ],
};
