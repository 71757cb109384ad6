import type { CatalogRow } from "@baton/session-catalog";
import { relativePath } from "@baton/session-format";
import { localDay } from "../local-time.ts";
import { PARTS, type Service } from "../service.ts";
import { findSessions } from "./list-sessions.ts";
import { type Filters, sessionFilter } from "./session-filter.ts";

const TRAITS = { model: "model", gitBranch: "branch", pr: "pull-request", file: "file" } as const;
export const CHOOSABLE = ["project", "month", "model", "gitBranch", "pr", "file"] as const;
export type Choosable = (typeof CHOOSABLE)[number];

/** What one filter can be set to, given the others: the values that hold what it has now, those of the latest sessions first. */
export async function filterChoices(service: Service, name: Choosable, filters: Filters): Promise<string[]> {
  if (name === "project" || name === "month") {
    const open = name === "project" ? { project: undefined } : { since: undefined, until: undefined };
    const { rows } = await findSessions(service, { ...filters, ...open, allowStale: true });
    const values = new Set(name === "project" ? rows.map(({ project }) => project) : rows.flatMap(monthsOf));
    values.delete("");
    return name === "project" ? [...values] : [...values].sort().reverse();
  }
  const others = sessionFilter(service, { ...filters, [name]: undefined });
  const found = await service[PARTS].catalog.traits(TRAITS[name], String(filters[name] ?? ""), others);
  return [...new Set(found.map(([{ cwd }, value]) => (name === "file" ? relativePath(value, cwd) : value)))];
}

/** From its last entry back to its start, of which a wrong clock may say anything. */
function monthsOf({ created, modified }: CatalogRow): string[] {
  const starts = Array.from({ length: 24 }, (_, back) => new Date(modified.getFullYear(), modified.getMonth() - back));
  const first = Date.parse(created) || +modified;
  return starts
    .filter((_, back) => back === 0 || +(starts[back - 1] as Date) > first)
    .map((start) => localDay(start).slice(0, -3));
}
