import { contentText, modelOf, namedPaths, type SessionHeader } from "@baton/session-format";
import { type FactCollector, type FactRow, IN_HEADER } from "./fact-collector.ts";

/** What the filters ask about. A file's path is as the call gave it. */
export type TraitName = "model" | "branch" | "pull-request" | "file";

const CREATES_PULL_REQUEST = /\bgh pr create\b/;
const PULL_REQUEST_URL = /^https:\/\/\S+\/pull\/(\d+)\s*$/m;
const COMMITS = /\bgit\b.{0,200} commit\b/;
const COMMIT_REPORT = /^\[(\S+) (?:\(root-commit\) )?[\da-f]{7,}\] /m;

export function collectTraits(header: SessionHeader): FactCollector {
  const rows = new Map<string, FactRow>();
  const note = (position: number, name: TraitName, value: string | number | undefined): void => {
    // The first mention is kept: it is the last to be dropped when a grown session's end is read again.
    if (value && !rows.has(`${name} ${value}`)) rows.set(`${name} ${value}`, [position, name, String(value)]);
  };
  // Agents that record no branch or pull request still show them in what git and gh print.
  const noteOutput = (position: number, command: string, output: () => string): void => {
    if (CREATES_PULL_REQUEST.test(command)) note(position, "pull-request", PULL_REQUEST_URL.exec(output())?.[1]);
    if (COMMITS.test(command)) note(position, "branch", COMMIT_REPORT.exec(output())?.[1]);
  };

  return {
    add({ entry, position }, finished) {
      if (finished) {
        const { place, action, result } = finished;
        for (const path of namedPaths(finished)) note(place.position, "file", path.normalize());
        if (action.kind === "shell") noteOutput(position, action.command, () => contentText(result.content));
      }
      if (entry.type !== "message") return;
      const { message } = entry;
      if (message.role === "bashExecution") noteOutput(position, message.command, () => message.output);
      const model = message.role === "assistant" ? modelOf(entry) : undefined;
      note(position, "model", model && `${model.provider}/${model.modelId}`);
    },
    finish() {
      const branches = (header.gitBranches ?? []).map((name): FactRow => [IN_HEADER, "branch", name]);
      const requests = (header.pullRequests ?? []).map(
        ({ number }): FactRow => [IN_HEADER, "pull-request", `${number}`],
      );
      return [...rows.values(), ...branches, ...requests];
    },
  };
}
