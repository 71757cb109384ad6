import { hostname } from "node:os";
import { join } from "node:path";
import type { CatalogRow } from "@baton/session-catalog";
import type { AgentAdapter, FoundSession, Places, SessionKey } from "@baton/session-import";
import { SessionServiceError } from "../errors.ts";
import type { ArchiveListing, ListedState } from "./archive-listing.ts";
import { restorePlace } from "./restore-place.ts";

const PREFIX = "archive:";

export const isArchived = (locator: string): boolean => locator.startsWith(PREFIX);
export const locatorOf = ({ agent, id }: ListedState): string => `${PREFIX}${agent}/${id}`;

/** One of Baton's own sessions that was deleted here. It lists, but is not where work left off. */
export const isDeleted = ({ source, archived }: CatalogRow): boolean => source === "baton" && archived === hostname();

export function archivedKey(locator: string): SessionKey {
  const [agent = "", ...id] = locator.slice(PREFIX.length).split("/");
  return { agent, id: id.join("/"), locator };
}

/** The archives as one more source of sessions. Each stays its own agent's, and is read by that agent's adapter. */
export function archivedSessions(listing: ArchiveListing, agents: readonly AgentAdapter[]): AgentAdapter {
  /** As last discovered, so that indexing many sessions does not ask the archives for each. */
  let discovered = new Map<string, ListedState>();
  const discover = async (): Promise<ListedState[]> => {
    discovered = new Map((await listing.states()).map((state) => [locatorOf(state), state]));
    return [...discovered.values()];
  };
  return {
    name: "archive",
    version: 1,
    locates: isArchived,
    rawFiles: () => [],
    async discover(places) {
      // A session folder stands for all stores.
      const states = places.sessionDir ? [] : await discover();
      return states.flatMap(
        (state) =>
          asFound(
            state,
            places,
            agents.find(({ name }) => name === state.agent),
          ) ?? [],
      );
    },
    async open(locator, options) {
      if (!discovered.has(locator)) await discover();
      const state = discovered.get(locator);
      if (!state) throw new SessionServiceError("no-match", `No archive has ${locator.slice(PREFIX.length)}.`);
      const { openArchived } = await import("./open-archived.ts");
      return openArchived(state, [...discovered.values()], locator, options, agents);
    },
  };
}

function asFound(state: ListedState, places: Places, adapter: AgentAdapter | undefined): FoundSession | undefined {
  const { source, locator, size, modified, partOf: _, needs: __, ...row } = state.summary;
  if (!source || !adapter) return undefined;
  const place = restorePlace(adapter, places, state.file);
  return {
    locator: locatorOf(state),
    stamp: state.name,
    size,
    modified: new Date(Date.parse(modified) || 0),
    archived: {
      agent: state.agent,
      source,
      machine: state.machine,
      originals: place ? [locator, join(place.folder, place.name)] : [locator],
      row: { id: state.id, ...row },
    },
  };
}
