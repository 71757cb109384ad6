import type { BlamedEdit } from "@baton/session-catalog";
import type { Blame, BlameRow } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { shortIds } from "./session-rows.ts";
import { age, counted, grouped, unbroken } from "./wording.ts";

const PROMPTS_SHOWN = 4;
const FILES_SHOWN = 4;
const RANGES_SHOWN = 6;
const PROMPT_LINES = 3;

/** Each session, and under it each prompt with the lines that it led to and the command that opens the edit. */
export function blameReport({ rows, lines }: Blame, columns = 100): string {
  const shortId = shortIds(rows);
  const width = Math.max(Math.min(columns, 100) - 8, 20);
  const session = ({ id, source, title, edits, lines: written }: BlameRow): string => {
    const turns = new Map<string, [BlamedEdit, ...BlamedEdit[]]>();
    for (const edit of edits) if (!turns.get(edit.prompt)?.push(edit)) turns.set(edit.prompt, [edit]);
    const share = written > 0 && lines > 1 ? `${grouped(written)} of ${counted(lines, "line")}` : "";
    const when = edits[0]?.time && age(edits[0].time).replace(/^\d.*/, "$& ago");
    const head = [shortId(id), source, when, share].filter(Boolean).join("  ");
    const shown = [...turns.values()].slice(0, PROMPTS_SHOWN).flatMap((turn) => {
      const [{ prompt, earlierPrompt, entryId }] = turn;
      return [
        ...placesOf(turn).map((place) => `  ${place}`),
        ...[earlierPrompt, prompt].flatMap((text) => (text ? wrapped(text, width) : [])).map((line) => `    > ${line}`),
        `    baton show ${platform.shellWord(id)} --at ${platform.shellWord(entryId)}`,
      ];
    });
    const more =
      turns.size > PROMPTS_SHOWN ? [`  and ${counted(turns.size - PROMPTS_SHOWN, "more prompt")}; see --json`] : [];
    const name = wrapped(title || "(untitled)", Math.max(width + 6 - head.length, 20), 1);
    return [`${head}  ${name}`, ...shown, ...more].map(unbroken).join("\n");
  };
  return rows.map(session).join("\n\n");
}

function placesOf(edits: BlamedEdit[]): string[] {
  const places = [...new Set(edits.map(({ file }) => file))].map((file) => {
    const own = edits.filter((edit) => edit.file === file);
    const ranges: [number, number][] = [];
    for (const [first, last] of own.flatMap(({ ranges }) => ranges).sort(([a], [b]) => a - b)) {
      const previous = ranges.at(-1);
      if (previous?.[1] === first - 1) previous[1] = last;
      else ranges.push([first, last]);
    }
    const named = ranges.slice(0, RANGES_SHOWN).map(([first, last]) => (first === last ? first : `${first}-${last}`));
    const removed = own.reduce((sum, edit) => sum + edit.removed, 0);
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
