import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPlainName } from "../files/file-system.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import type { TranscriptAgent } from "../files/transcript-agent.ts";
import { filesUnder } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";
import type { SourceProblem } from "../problem.ts";
import type { Discovery } from "../source.ts";
import { databasesIn, dataFolder, mainDatabase, type Product } from "./places.ts";
import type { StoreDiscovery } from "./store.ts";
import type { StoreAgent } from "./store-agent.ts";

export function storeAdapter(agent: StoreAgent): TranscriptAdapter {
  const { product, rowAt } = agent;
  const variables = ["XDG_DATA_HOME", "XDG_STATE_HOME", product.variable];
  // The files that it exports lie in no particular place.
  const exported = transcriptAdapter({ ...agent, variables, folders: () => [], related: besideExport });
  return {
    ...exported,
    folders: undefined,
    stores: (places) => [mainDatabase(places, product)],
    discover: (places) => discover(places, product),
    async open(locator, options) {
      const row = rowAt(locator);
      return row ? (await import("./stored.ts")).openStored(agent, row, options) : exported.open(locator, options);
    },
    async rawFiles(locator, places, listings) {
      const row = rowAt(locator);
      return row
        ? (await import("./stored.ts")).exportStored(agent, row, listings)
        : exported.rawFiles(locator, places);
    },
  };
}

const besideExport: TranscriptAgent["related"] = (path, { onPath, onProblem }, sideFiles) => ({
  subagents(sessionId, agentIds) {
    // A backup puts all of them in a folder, whether or not a call names them.
    const folder = join(dirname(path), sessionId);
    const inFolder =
      isPlainName(sessionId) && folder !== path ? filesUnder(folder, { onFolder: onPath, onProblem }) : [];
    const beside = agentIds.filter(isPlainName).map((id) => join(dirname(path), `${id}.json`));
    const files = [...inFolder.filter((file) => file.endsWith(".json")).sort(), ...beside];
    return sideFiles.subagents(files.map((file) => [basename(file, ".json"), file] as const));
  },
});

async function discover(places: Places, product: Product): Promise<Discovery> {
  const problems: SourceProblem[] = [];
  const databases = databasesIn(places, product, (problem) => problems.push(problem));
  const found: StoreDiscovery[] = [];
  for (const path of databases) found.push(await (await import("./activity.ts")).discoverIn(path, product));
  const folder = dataFolder(places, product);
  const mayHaveOlder = !folderFromEnv(places, product.variable) && existsSync(folder);
  // Only a database that can be read tells which of the older files were migrated.
  if (mayHaveOlder && problems.length === 0 && found.every(({ ids }) => ids)) {
    const migrated = new Set(found.flatMap(({ ids = [] }) => ids));
    found.push((await import("./older-files.ts")).discoverOlder(folder, migrated));
  } else if (mayHaveOlder) {
    const place = ["storage/session", "project"].map((name) => join(folder, name)).find(existsSync);
    const cause = "only the database tells which of these older sessions are out of date";
    if (place) problems.push({ place, cause, remedy: "They list again once it can be read." });
  }
  return {
    sessions: found.flatMap((one) => one.sessions),
    problems: problems.concat(found.flatMap((one) => one.problems)),
  };
}
