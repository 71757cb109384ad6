import type { BlamedCommit, BlamedEdit } from "@baton/session-catalog";
import type { Blame, BlameRow } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { shortIds } from "./session-rows.ts";
import { ago, counted, grouped, unbroken } from "./wording.ts";

const PROMPTS_SHOWN = 4;
const COMMITS_SHOWN = 3;
const FILES_SHOWN = 4;
const RANGES_SHOWN = 6;
const PROMPT_LINES = 3;

type Call = BlamedEdit | BlamedCommit;
type Place = Pick<BlamedEdit, "file" | "ranges"> & Partial<Pick<BlamedEdit, "removed" | "commit">>;

/** Each session, and under it each prompt with the lines that it led to and the command that opens the call. */
export function blameReport({ rows, lines, commits: asked }: Blame, columns = 100): string {
  const shortId = shortIds(rows);
  const width = Math.max(Math.min(columns, 100) - 8, 20);
  const session = ({ id, source, title, author, evidence, edits, commits, lines: count }: BlameRow): string => {
    const originOf = ({ prompt, earlierPrompt, entryId }: Call): string[] => [
      ...[earlierPrompt, prompt].flatMap((text) => (text ? wrapped(text, width) : [])).map((line) => `    > ${line}`),
      `    baton show ${platform.shellWord(id)} --at ${platform.shellWord(entryId)}${author === undefined ? "" : " --team"}`,
    ];
    const turns = new Map<string, [BlamedEdit, ...BlamedEdit[]]>();
    for (const edit of edits) if (!turns.get(edit.prompt)?.push(edit)) turns.set(edit.prompt, [edit]);
    const written = [...turns.values()]
      .slice(0, PROMPTS_SHOWN)
      .flatMap((turn) => [...placesOf(turn, asked > 1).map((place) => `  ${place}`), ...originOf(turn[0])]);
    const committed = commits.slice(0, COMMITS_SHOWN).flatMap((commit) => {
      const how = commit.matchedBy === "hash" ? "" : " (by subject and time)";
      const head = `  committed ${commit.hash.slice(0, 8)}${how}`;
      const places = placesOf(commit.unexplained, false).map((place) => `    no recorded edit: ${place}`);
      // Beside its edits, the prompt to commit says little.
      return [titled(head, commit.subject, width), ...places, ...(evidence === "commit" ? originOf(commit) : [])];
    });

    const share = count > 0 && lines > 1 ? `${grouped(count)} of ${counted(lines, "line")}` : "";
    const time = (edits[0] ?? commits[0])?.time;
    const when = time && ago(time);
    const part = evidence === "edit" ? share : `only committed ${share}`.trim();
    return [
      titled([shortId(id), author, source, when, part].filter(Boolean).join("  "), title || "(untitled)", width),
      ...[...written, ...leftOut(turns.size - PROMPTS_SHOWN, "more prompt")],
      ...[...committed, ...leftOut(commits.length - COMMITS_SHOWN, "more commit")],
    ]
      .map(unbroken)
      .join("\n");
  };
  return rows.map(session).join("\n\n");
}

const titled = (head: string, title: string, width: number): string =>
  `${head}  ${wrapped(title, Math.max(width + 6 - head.length, 20), 1)}`;

const leftOut = (count: number, what: string): string[] =>
  count > 0 ? [`  and ${counted(count, what)}; see --json`] : [];

/** In a range, a line's number holds only in its commit. */
function placesOf(all: Place[], withCommit: boolean): string[] {
  const nameOf = ({ file, commit }: Place): string => (withCommit ? `${commit?.slice(0, 8)} ${file}` : file);
  const places = [...new Set(all.map(nameOf))].map((file) => {
    const own = all.filter((place) => nameOf(place) === file);
    const ranges: [number, number][] = [];
    for (const [first, last] of own.flatMap(({ ranges }) => ranges).sort(([a], [b]) => a - b)) {
      const previous = ranges.at(-1);
      if (previous?.[1] === first - 1) previous[1] = last;
      else ranges.push([first, last]);
    }
    const named = ranges.slice(0, RANGES_SHOWN).map(([first, last]) => (first === last ? first : `${first}-${last}`));
    const removed = own.reduce((sum, { removed = 0 }) => sum + removed, 0);
    if (ranges.length === 0) return `${file} (${counted(removed, "line")} removed)`;
    return `${file}:${named.join(", ")}${ranges.length > RANGES_SHOWN ? ", …" : ""}`;
  });
  const left = places.splice(FILES_SHOWN).length;
  return left > 0 ? [...places, `and ${counted(left, "more file")}`] : places;
}

function wrapped(text: string, width: number, most = PROMPT_LINES): string[] {
  const start = unbroken(text.slice(0, width * most * 4)).replace(/\s+/g, " ");
  const lines = start.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, "gu")) ?? [];
  return lines.slice(0, most).map((line, at) => (at === most - 1 && lines.length > most ? `${line}…` : line));
}
