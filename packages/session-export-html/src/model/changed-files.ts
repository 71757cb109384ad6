import { entriesOf, type Row } from "./rows.ts";
import type { Transcript } from "./transcript.ts";

/** The files that the rows changed, each with the anchors of its edits. A failed, declined or unanswered call changed none. */
export function changedFiles(transcript: Transcript, rows: readonly Row[], cwd: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const row of rows) {
    for (const at of row.outcomes || transcript.fact(row.at).edits ? entriesOf(row) : []) {
      for (const [path, call] of transcript.fact(at).edits ?? []) {
        const result = row.outcomes?.[call]?.result;
        const answer = result === undefined ? undefined : transcript.fact(result);
        if (call !== -1 && (!answer || answer.failed || answer.declined)) continue;
        const anchor = call === -1 ? transcript.anchor(at) : `${transcript.anchor(at)}/${call}`;
        const name = relativePath(path, cwd);
        if (!files.get(name)?.push(anchor)) files.set(name, [anchor]);
      }
    }
  }
  return files;
}

export function relativePath(path: string, cwd: string): string {
  const inside = cwd !== "" && path.startsWith(cwd) && /^[\\/]./.test(path.slice(cwd.length));
  return inside ? path.slice(cwd.length + 1) : path.replace(/^\.\//, "");
}
