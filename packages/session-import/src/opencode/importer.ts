import { readFile, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { platform, statOf, writeWholeFile } from "@baton/session-store";
import type { SessionImporter } from "../adapter.ts";
import { SessionImportError } from "../errors.ts";
import { readDatabase } from "../files/sqlite.ts";
import { objectOf, objectsOf } from "../loose-json.ts";
import { layoutOf } from "./database.ts";
import { forVersion1, forVersion2, isVersion2 } from "./importable.ts";
import { isOlderFile, mainDatabase, rowAt } from "./places.ts";
import { importCommand, installedProgram, likelyProgram } from "./program.ts";

const NEEDS_VERSION_2 =
  "opencode 2 wrote it, and opencode 1 is installed. Install version 2 (npm install -g @opencode/cli), and restore again";

export const importer: SessionImporter = {
  messagesIn: (text) => objectsOf(JSON.parse(text).messages).map(({ id, info }) => String(objectOf(info).id ?? id)),

  async whyNoUpdate(id, places) {
    const { name, major } = (await installedProgram(places)) ?? (await likelyProgram(places));
    if (major === 1) return undefined;
    return `opencode 2 imports no session that it has. The archive has all of this one and more, so run ${name} session delete ${platform.shellWord(id)}, and restore again`;
  },

  async has(locator, places) {
    const row = rowAt(locator);
    if (!row) return false;
    if (isOlderFile(row.path)) return !statOf(mainDatabase(places));
    // Version 2 migrates once, and leaves the old rows of a session that it deletes.
    const isLeftBehind = readDatabase(row.path, (query) => {
      const { version2 } = layoutOf(query);
      return version2 !== undefined && query(`SELECT 1 FROM ${version2} WHERE id = ?`, row.id).length === 0;
    });
    return !isLeftBehind || (await installedProgram(places))?.major === 1;
  },

  async prepare(restored, places) {
    const { info, messages } = JSON.parse(await readFile(restored, "utf8"));
    const document = { info: objectOf(info), messages: objectsOf(messages) };
    const needed = isVersion2(document) ? 2 : 1;
    const program =
      (await installedProgram(places, needed)) ??
      (needed === 2 ? ({ name: "opencode", major: 2 } as const) : await likelyProgram(places));
    if (program.major < needed) throw new SessionImportError("agent-failed", NEEDS_VERSION_2);
    const importable = program.major === 1 ? forVersion1(document) : forVersion2(document);
    // Version 2 refuses a subagent whose parent it lacks, and one that was stored alone had lost its parent.
    if (program.major === 2 && basename(dirname(restored)) === "exports") importable.info.parentID = undefined;
    const path = restored.replace(/(\.json)?$/, `.v${program.major}.json`);
    await writeWholeFile(path, [JSON.stringify(importable)], { leaveNothing: true });
    await rm(restored);
    return { path, command: importCommand(program, path) };
  },
};
