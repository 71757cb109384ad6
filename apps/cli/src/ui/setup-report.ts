import type { Addition, Feature } from "@baton/session-import";
import type { SetupPlan } from "@baton/session-service";
import { fromHome } from "./wording.ts";

const FEATURES: Record<Feature, string> = {
  recall: "a search of past sessions",
  brief: "your instructions back after a compaction",
  backup: "a backup after each turn",
};

const nameOf = (entry: Addition): string => (entry.kind === "file" ? "file" : entry.at.join("."));
const purposeOf = ({ gives }: Addition): string =>
  gives.length > 0
    ? `for ${gives.map((feature) => FEATURES[feature]).join(", and ")}`
    : "which starts Baton for the agents";

/** Each file, with the entries that go in or come out. */
export function describeChanges({ changes, remove }: SetupPlan, home: string): string {
  const lines = changes.flatMap(({ path, action, entries }) => {
    const heading = `${action[0]?.toUpperCase()}${action.slice(1)} ${fromHome(path, home)}`;
    return entries.flatMap((entry, at) => {
      if (entry.kind === "file") return `${heading}, ${purposeOf(entry)}`;
      const line = `  ${remove ? "-" : "+"} ${nameOf(entry)}${remove ? "" : `: ${JSON.stringify(entry.value)}`}`;
      return at === 0 ? [heading, line] : line;
    });
  });
  return `${lines.join("\n")}\n`;
}

/** What each agent got, what it cannot get, and what the user must still do. */
export function describeAgents(
  { agents, kept, changes, remove, problems }: SetupPlan,
  home: string,
  isDry: boolean,
): string {
  const isSame = changes.length === 0;
  if (remove) {
    const done = problems.length > 0 ? "Removed the rest." : "Removed what setup added. Your backups stay.";
    return isSame ? "Nothing to remove" : isDry ? "Nothing was changed" : done;
  }
  const lines = agents.flatMap(({ label, gets, lacks = {}, steps = [], notes = [] }) => [
    `${label} ${isDry && !isSame ? "would get" : "has"}${gets.length > 0 ? ":" : " nothing yet."}`,
    ...gets.map((feature) => `  + ${FEATURES[feature]}`),
    ...Object.entries(lacks).map(([feature, why]) => `  It cannot get ${FEATURES[feature as Feature]}: ${why}.`),
    ...notes.map((note) => `  ${note}`),
    ...steps.map((step) => `  To do: ${step}`),
  ]);
  const own = kept.map((entry) => `Kept your own ${nameOf(entry)} in ${entry.path}.`.replace("file in ", ""));
  const closing =
    isSame || isDry
      ? "Nothing was changed."
      : "Restart any agent that is running. baton doctor says whether all works.";
  return fromHome([...lines, ...own, closing].join("\n"), home);
}
