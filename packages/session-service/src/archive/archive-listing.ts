import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Archive, SessionState } from "@baton/session-archive";
import { writeWholeFile } from "@baton/session-store";
import { codeOf } from "../errors.ts";
import type { Locations } from "../locations.ts";
import { type ArchivedSummary, summaryOf } from "./archived-summary.ts";
import { defaultArchive, isDatabase, knownArchives, withArchive } from "./archives.ts";

const CONNECT_TIMEOUT_MS = 2000;
/** A database is not asked on every scan, and one that is out of reach must not slow each command. */
const ASK_AGAIN_MS = { answered: 1000, failed: 10 * 60_000 };

/** A session's current state in one archive. */
export interface ListedState {
  archive: string;
  /** The state's name. */
  name: string;
  agent: string;
  id: string;
  machine: string;
  storedAt: string;
  /** The name of its first file. */
  file: string;
  summary: ArchivedSummary;
}

interface Listing {
  revision?: string;
  failedAt?: number;
  states: ListedState[];
}

/**
 * What the known archives hold. A disposable file has the last answer of each, so a list reads no state twice, and
 * still works while a database is out of reach.
 */
export class ArchiveListing {
  readonly #locations: Locations;
  readonly #path: string;
  readonly #askedAt = new Map<string, number>();
  #listings: Record<string, Listing | undefined> | undefined;

  constructor(locations: Locations) {
    this.#locations = locations;
    this.#path = join(locations.ownDir, "catalog", "archives.json");
  }

  /** One for each session. Never fails. */
  async states(): Promise<ListedState[]> {
    const states: ListedState[][] = [];
    for (const archive of this.#archives()) states.push(await this.#statesIn(archive));
    return furthestStates(states.flat());
  }

  async #statesIn(archive: string): Promise<ListedState[]> {
    if (!isDatabase(archive) && !existsSync(archive)) return [];
    const listing = this.#read()[archive];
    const isRecent = (time = 0, limit: number): boolean => isDatabase(archive) && Date.now() - time < limit;
    if (
      isRecent(listing?.failedAt, ASK_AGAIN_MS.failed) ||
      isRecent(this.#askedAt.get(archive), ASK_AGAIN_MS.answered)
    ) {
      return listing?.states ?? [];
    }
    try {
      await withArchive(archive, { connectTimeoutMs: CONNECT_TIMEOUT_MS }, (opened) => this.refresh(opened));
    } catch (error) {
      if (codeOf(error) === "no-archive") return [];
      if (isDatabase(archive)) await this.#save(archive, { states: [], ...listing, failedAt: Date.now() });
    }
    return this.#read()[archive]?.states ?? [];
  }

  async refresh(archive: Archive): Promise<void> {
    const { location } = archive;
    const revision = await archive.revision();
    this.#askedAt.set(location, Date.now());
    const known = this.#read()[location];
    if (known?.revision === revision && !known.failedAt) return;
    const states =
      known?.revision === revision ? known.states : (await archive.sessions()).map((state) => asListed(archive, state));
    await this.#save(location, { revision, states });
  }

  #archives(): string[] {
    try {
      return knownArchives(this.#locations);
    } catch {
      // Broken settings are reported by the commands that depend on them. A list does not.
      return [defaultArchive(this.#locations)];
    }
  }

  #read(): Record<string, Listing | undefined> {
    try {
      this.#listings ??= Object(JSON.parse(readFileSync(this.#path, "utf8")));
    } catch {
      this.#listings = {};
    }
    return this.#listings as Record<string, Listing>;
  }

  async #save(archive: string, listing: Listing): Promise<void> {
    // Read again, so that a long-running process does not write back what another has since had forgotten.
    this.#listings = undefined;
    const listings = Object.assign(this.#read(), { [archive]: listing });
    const known = this.#archives();
    for (const location of Object.keys(listings)) if (!known.includes(location)) delete listings[location];
    // Everything works without the file.
    await writeWholeFile(this.#path, [JSON.stringify(listings)]).catch(() => {});
  }
}

export function asListed({ location }: Archive, state: SessionState): ListedState {
  const { name, agent, id, machine, storedAt, files } = state;
  return {
    archive: location,
    name,
    agent,
    id,
    machine,
    storedAt,
    file: files[0]?.name ?? "",
    summary: summaryOf(state),
  };
}

/** Of several archives' states of a session, the one that got furthest. */
export function furthestStates<State extends ListedState>(states: readonly State[]): State[] {
  const furthest = new Map<string, State>();
  for (const state of states) {
    const rival = furthest.get(`${state.agent}/${state.id}`);
    if (!rival || state.summary.modified > rival.summary.modified) furthest.set(`${state.agent}/${state.id}`, state);
  }
  return [...furthest.values()];
}
