import type { AgentAdapter } from "../adapter.ts";
import type { TranscriptAdapter } from "./transcript-adapter.ts";

/** A second place in which an agent keeps sessions. */
type SecondStore = Pick<AgentAdapter, "locates" | "stores" | "folders" | "discover" | "open" | "rawFiles"> &
  Partial<Pick<TranscriptAdapter, "convert">>;

/** One adapter for two stores, of which at most one has `folders`. `first` gets all that `second` does not locate. */
export function joinedAdapter(first: TranscriptAdapter, second: SecondStore): TranscriptAdapter {
  const holderOf = (locator: string): SecondStore => (second.locates?.(locator) ? second : first);
  const folders = first.folders ?? second.folders;
  return {
    ...first,
    folders,
    stores: (places) => [
      ...[first, second].flatMap((one) => one.stores?.(places) ?? []),
      ...(folders?.(places) ?? []).map(({ path }) => path),
    ],
    locates: (locator) => [second, first].some((one) => one.locates?.(locator)),
    async discover(places, memo) {
      const [found, more] = [await first.discover(places), await second.discover(places, memo)];
      return {
        ...more,
        sessions: found.sessions.concat(more.sessions),
        problems: found.problems.concat(more.problems),
      };
    },
    peek: async (locator) => (second.locates?.(locator) ? undefined : first.peek?.(locator)),
    open: (locator, options) => holderOf(locator).open(locator, options),
    convert: (chunks, options) => (holderOf(options.path ?? "").convert ?? first.convert)(chunks, options),
    rawFiles: (locator, places, listings) => holderOf(locator).rawFiles(locator, places, listings),
  };
}
