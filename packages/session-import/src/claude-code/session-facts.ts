import type { JsonObject, SessionHeader } from "@baton/session-format";
import { countOf, textOf, timeOf } from "../loose-json.ts";

/** What the records say about the session as a whole. Noting the latest records a second time changes nothing. */
export interface SessionFacts {
  timestamp?: string;
  cwd?: string;
  /** `/cd` moves a session to another project. Any other change of folder is the shell's. */
  relocatedCwd?: string;
  customTitle?: string;
  aiTitle?: string;
  summary?: string;
  gitBranches?: string[];
  pullRequests?: SessionHeader["pullRequests"];
}

export function noteTreeRecord(facts: SessionFacts, record: JsonObject): void {
  facts.timestamp ??= timeOf(record.timestamp);
  facts.cwd ??= textOf(record.cwd);
  const branch = textOf(record.gitBranch);
  // "HEAD" stands for no branch: a detached head, or no repository.
  if (branch && branch !== "HEAD" && !facts.gitBranches?.includes(branch)) {
    facts.gitBranches = [...(facts.gitBranches ?? []), branch].slice(0, 100);
  }
}

export function noteBookkeeping(facts: SessionFacts, record: JsonObject): void {
  for (const field of ["relocatedCwd", "customTitle", "aiTitle"] as const) {
    facts[field] = textOf(record[field]) ?? facts[field];
  }
  const number = record.type === "pr-link" && countOf(record.prNumber);
  const url = textOf(record.prUrl);
  if (number && !facts.pullRequests?.some((known) => known.number === number && known.url === url)) {
    facts.pullRequests = [...(facts.pullRequests ?? []), { number, url }].slice(0, 100);
  }
}

/** A resumed session starts with records of the one before it. */
export function chooseSessionId(counts: Map<string, number>, path = ""): string | undefined {
  const name = /([^/\\.]*)[^/\\]*$/.exec(path)?.[1] ?? "";
  return counts.has(name) ? name : [...counts].sort((a, b) => a[1] - b[1]).at(-1)?.[0];
}
