import { join } from "node:path";
import { isJsonObject, type JsonObject } from "@baton/session-format";
import type { StorageRules } from "../adapter.ts";
import { folderFromEnv } from "../files/session-files.ts";
import { importer } from "./importer.ts";
import { databasesIn, dataFolder } from "./places.ts";

/** Never those of accounts, credentials and shares, whose secrets opencode needs. */
const SESSION_TABLES = /^(session(?!_share$)\w*|message|part|todo|event|blob|instruction_(blob|entry))$/;

export const opencodeStorage: StorageRules = {
  importer,
  otherCopies(places) {
    const state = join(folderFromEnv(places, "XDG_STATE_HOME") ?? join(places.home, ".local", "state"), "opencode");
    return [
      ...["prompt-history.jsonl", "prompt-stash.jsonl"].map((name) => ({
        path: join(state, name),
        history: { ownerFields: [] },
      })),
      // Its raw files are made from these. Discovery names a folder that cannot be listed.
      ...databasesIn(places, () => {}).map((path) => ({ path, tables: SESSION_TABLES })),
      { path: join(dataFolder(places), "tool-output"), isOutput: true },
      ...["storage", "project", "log"].map((name) => ({ path: join(dataFolder(places), name) })),
    ];
  },
  // opencode sends no reasoning that lacks its signature.
  withoutSignature: (part) => (part.type === "reasoning" ? unsigned(part) : undefined),
};

function unsigned({ signature: _, ...rest }: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(rest).map(([key, one]) => [key, isJsonObject(one) ? unsigned(one) : one]));
}
