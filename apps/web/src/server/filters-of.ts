import type { Filters } from "@baton/session-service";

const TYPED = ["project", "source", "since", "until", "model", "gitBranch", "pr", "file"] as const;

/** The filters in a request's query. Unless a project is named, they take all. */
export const filtersOf = (query: Record<string, string>): Filters => ({
  ...Object.fromEntries(TYPED.map((name) => [name, query[name]?.trim() || undefined])),
  all: true,
  fromAnywhere: true,
  starred: query.marked === "starred",
  hidden: query.marked === "hidden",
});
