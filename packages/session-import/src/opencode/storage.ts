import { join } from "node:path";
import { isJsonObject, type JsonObject } from "@baton/session-format";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import type { Places } from "../places.ts";
import { importer } from "./importer.ts";
import { databasesIn, dataFolder, OPENCODE, type Product, stateFolder } from "./places.ts";

/** Never those of accounts, credentials and shares, whose secrets opencode needs. */
export const SESSION_TABLES = /^(session(?!_share$)\w*|message|part|todo|event|blob|instruction_(blob|entry))$/;

export const opencodeStorage: StorageRules = {
  importer,
  otherCopies: (places) => otherCopiesOf(places, OPENCODE, SESSION_TABLES),
  // opencode sends no reasoning that lacks its signature.
  withoutSignature: (part) => (part.type === "reasoning" ? unsigned(part) : undefined),
};

export function otherCopiesOf(places: Places, product: Product, tables: RegExp): OtherCopy[] {
  const state = stateFolder(places, product);
  const data = dataFolder(places, product);
  return [
    ...["prompt-history.jsonl", "prompt-stash.jsonl"].map((name) => ({
      path: join(state, name),
      history: { ownerFields: [] },
    })),
    // Its raw files are made from these. Discovery names a folder that cannot be listed.
    ...databasesIn(places, product, () => {}).map((path) => ({ path, tables })),
    { path: join(data, "tool-output"), isOutput: true },
    ...["storage", "project", "log"].map((name) => ({ path: join(data, name) })),
  ];
}

function unsigned({ signature: _, ...rest }: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(rest).map(([key, one]) => [key, isJsonObject(one) ? unsigned(one) : one]));
}
