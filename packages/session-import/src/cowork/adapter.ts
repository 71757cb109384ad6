import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import type { RawFile } from "../adapter.ts";
import { besideTranscript, claudeCode } from "../claude-code/adapter.ts";
import { APP_DATA_VARIABLES } from "../files/app-data.ts";
import { stampOf } from "../files/file-system.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import { reportUnlessAbsent } from "../files/walk.ts";
import type { Places } from "../places.ts";
import type { Discovery, OpenOptions } from "../source.ts";
import { type Metadata, NO_METADATA, readMetadata } from "./metadata.ts";
import { metadataOf, STORE, storesIn, taskOf, tasksIn } from "./places.ts";

const adapterWith = (metadata: Metadata): TranscriptAdapter =>
  transcriptAdapter({
    name: "cowork",
    label: "Claude Cowork",
    variables: [...APP_DATA_VARIABLES, "LOCALAPPDATA"],
    version: claudeCode.version + 1,
    reader: async () => (await import("./reader.ts")).coworkReader(metadata),
    folders: () => [],
    detect: () => false,
    related: besideTranscript,
  });

export const cowork: TranscriptAdapter = {
  ...adapterWith(NO_METADATA),
  // So no restore writes to the app's store: it lists a task only by its whole metadata, and runs what lies beside it.
  folders: undefined,
  stores: storesIn,
  locates: (path) => taskOf(path) !== undefined,
  discover,
  open: (path, options) => adapterWith(metadataFor(path, options)).open(path, options),
  rawFiles,
  storage: async () => (await import("./storage.ts")).coworkStorage,
};

/** The places of the Claude Code that ran for a task. */
const within = (task: string, places: Places): Places => ({
  ...places,
  env: { CLAUDE_CONFIG_DIR: join(task, ".claude") },
});

async function discover(places: Places): Promise<Discovery> {
  const found: Discovery = { sessions: [], problems: [] };
  const listings = new Map<string, unknown>();
  for (const task of tasksIn(places, (problem) => found.problems.push(problem))) {
    const { sessions, problems } = await claudeCode.discover(within(task, places));
    // A new title or folder changes only the metadata.
    const path = metadataOf(task, listings);
    const stats = unlessFailing(() => statSync(path));
    const more = stats ? stampOf(path, stats) : "-";
    found.sessions.push(...sessions.map((one) => ({ ...one, stamp: one.stamp && more && `${one.stamp} ${more}` })));
    found.problems.push(...problems);
  }
  return found;
}

function metadataFor(transcript: string, { onPath, onProblem }: OpenOptions): Metadata {
  const task = taskOf(transcript);
  if (!task) return NO_METADATA;
  const path = metadataOf(task);
  onPath?.(path);
  try {
    return readMetadata(path);
  } catch (error) {
    reportUnlessAbsent(path, error, onProblem);
    return NO_METADATA;
  }
}

/** The names leave out the folders of the account and the organization. */
async function rawFiles(locator: string, places: Places, listings?: Map<string, unknown>): Promise<RawFile[]> {
  const task = taskOf(locator);
  if (!task) return claudeCode.rawFiles(locator, places);
  const files = await claudeCode.rawFiles(locator, within(task, places), listings);
  const own = files.map((file) => ({ ...file, name: `${STORE}/${basename(task)}/.claude/${file.name}` }));
  const path = metadataOf(task, listings);
  if (!statSync(path, { throwIfNoEntry: false })) return own;
  function* read(): Generator<Uint8Array> {
    yield Buffer.from(`${JSON.stringify(readMetadata(path))}\n`);
  }
  return [...own, { name: `${STORE}/${basename(path)}`, read }];
}
