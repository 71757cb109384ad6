import { SessionServiceError } from "../errors.ts";
import type { FindOptions } from "../find/list-sessions.ts";
import type { Service } from "../service.ts";
import { type Group, USAGE_GROUPS, type UsageReport } from "./usage-report.ts";
import { usageReporter } from "./usage-reporter.ts";

/** Every project counts, unless `here` is set or `all` is false. `limit` keeps the latest periods, or the costliest rows. */
export interface UsageOptions extends FindOptions<never> {
  /** By default "day". */
  by?: Group;
}

/** Tokens and cost over every agent's sessions. */
export async function reportUsage(service: Service, options: UsageOptions = {}): Promise<UsageReport> {
  const { by = "day", limit } = options;
  if (!USAGE_GROUPS.includes(by)) {
    throw new SessionServiceError("bad-options", `Usage can be grouped by ${USAGE_GROUPS.join(", ")}, not by ${by}.`);
  }
  if (by === "author" && service.author === undefined)
    throw new SessionServiceError("bad-options", "Only a team's sessions have authors. Add --team.");
  return (await usageReporter(service, options)).report(by, limit);
}
