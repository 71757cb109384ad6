import { relativePath } from "@baton/session-format";
import type { Row } from "./rows.ts";
import type { Transcript } from "./transcript.ts";

/** The files that the rows changed, each with the anchors of the calls and subagents that changed it. */
export function changedFiles(transcript: Transcript, rows: readonly Row[], cwd: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  function add(at: number, anchor = (): string => transcript.anchor(at)): void {
    for (const path of transcript.fact(at).files ?? []) {
      const name = relativePath(path, cwd);
      if (!files.get(name)?.push(anchor())) files.set(name, [anchor()]);
    }
  }
  for (const { kind, at, outcomes = [] } of rows) {
    if (kind === "entry") add(at);
    for (const [call, { result, subagents = [] }] of outcomes.entries()) {
      if (result !== undefined) add(result, () => `${transcript.anchor(at)}/${call}`);
      for (const subagent of subagents) add(subagent);
    }
  }
  return files;
}
