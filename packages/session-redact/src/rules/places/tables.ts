import type { Hit } from "../hit.ts";
import type { Rule } from "../rule.ts";
import { NAME_HINTS, type SecretName, secretName } from "../secret-names.ts";
import { SAMPLE } from "../thresholds.ts";
import { looksMadeUp } from "../value-looks.ts";
import { isSecretValue } from "./assigned-value.ts";

interface Cell {
  text: string;
  start: number;
}

const BAR = "[|│┃║]";
const cellsBetween = (delimiter: string): RegExp =>
  new RegExp(`(?<=^|${delimiter})(?: *"(?:[^"]|"")*" *(?=$|${delimiter})|(?:(?!${delimiter}).)*)`, "g");
const TABBED = /[^\t]+/g;
const SPACED = /\S+(?: \S+)*/g;
/** Drawn tables, TSV, CSV, and columns lined up with spaces. */
const LAYOUTS: [present: RegExp, cell: RegExp][] = [
  [new RegExp(BAR), cellsBetween(BAR)],
  [/\S\t+\S/, TABBED],
  [/\S,\S/, cellsBetween(",")],
  [/\S;\S/, cellsBetween(";")],
  [/\S {2,}\S|^[A-Z_ ]+$|^ ?\w+ *$/, SPACED],
];
const CELL_END = new RegExp(String.raw`\w{1,30}(?: key| id)?["*\x60]{0,2}(?: ?(?:${BAR}|[,;]\S|\t|  )| ?\r?\n)`, "iy");
const LINE_NUMBER = /^ *\d+(?:→|\t)/;
const HEADING = /^(?:[\p{L}_#][\p{L}\d_ .()/-]{0,40})?$/u;
const RULE = /^[\s|:+=─-╿-]*$/;
const LONGEST_LINE = 1000;
/** What pg_dump writes in place of inserts. */
const COPY = /COPY \S{1,80} \(([^()]{3,600})\) FROM stdin;(?=\n)/g;
const INSERT = /insert into \S{1,80} ?\(([^()]{3,600})\)\s{0,40}values\s{0,40}/gi;
const TUPLE = /\(((?:'[^']{0,400}'|\([^()]{0,200}\)|[^'()]){1,1000})\)(?:,\s{0,40})?/y;
const TUPLE_ITEM = /(?:'[^']*'|\([^()]*\)|[^,])+/g;

/** The cells under a heading such as `password`, or beside one, in tables, CSV and SQL inserts. */
export const TABLES: Rule[] = [
  { cues: NAME_HINTS, find: findInTables },
  { cues: ["from stdin;"], find: findInCopies },
  { cues: ["insert into "], find: findInInserts },
];

function* findInTables(text: string, hints: readonly number[]): Generator<Hit> {
  let done = 0;
  for (const index of hints) {
    CELL_END.lastIndex = index;
    if (index < done || !CELL_END.test(text)) continue;
    const from = Math.max(done, index - LONGEST_LINE);
    const start = from + text.slice(from, index).lastIndexOf("\n") + 1;
    const line = lineAt(text, start);
    done = Math.max(start + line.length, index + 1);
    const bare = line.replace(LINE_NUMBER, "");
    const layout = LAYOUTS.find(([present]) => present.test(bare))?.[1];
    // One bar before a string is a member of a union type.
    if (!layout || /^\s*\| ["'][^|]*$/.test(bare)) continue;
    const cells = cellsOf(line, start, layout);
    const names = cells.map((cell) =>
      HEADING.test(cell.text) ? secretName(cell.text.replace(/^p(?:ass|wd?)$/i, "password")) : undefined,
    );
    if (!names.some(Boolean)) continue;
    const beside = cells.slice(1).flatMap((cell, at) => (looksMadeUp(cell.text) ? secretIn(cell, names[at]) : []));
    if (beside.length > 0) yield* beside;
    else if (cells.every((cell) => HEADING.test(cell.text))) done = yield* columns(text, done, layout, names);
  }
}

/** Returns where the table ends. */
function* columns(
  text: string,
  from: number,
  layout: RegExp,
  names: (SecretName | undefined)[],
): Generator<Hit, number> {
  let end = from;
  // A lone word is a heading only if it is underlined.
  if (names.length === 1 && !/^[-─=]{3}/.test(text.slice(from + 1, from + 4))) return end;
  while (end < text.length) {
    const line = lineAt(text, end + 1);
    if (line.trim() === "") break;
    if (!RULE.test(line.replace(LINE_NUMBER, ""))) {
      // A row's first number may be a line's, a key, or an index with no heading.
      const rows = [
        cellsOf(line, end + 1, layout),
        cellsOf(line, end + 1, layout, /^/),
        cellsOf(line, end + 1, layout, /^\d+ /),
      ];
      const cells = rows.find(({ length }) => length === names.length);
      if (!cells) break;
      // Any text can line up by chance.
      const values = layout === SPACED ? cells.map((cell) => (looksMadeUp(cell.text) ? cell : undefined)) : cells;
      yield* values.flatMap((cell, at) => (cell ? secretIn(cell, names[at]) : []));
    }
    end += line.length + 1;
  }
  return end;
}

function* findInCopies(text: string): Generator<Hit> {
  for (const { 0: whole, 1: list = "", index } of text.matchAll(COPY)) {
    yield* columns(text, index + whole.length, TABBED, namesIn(list));
  }
}

const namesIn = (list: string): (SecretName | undefined)[] => list.split(",").map((name) => secretName(name));

function* findInInserts(text: string): Generator<Hit> {
  for (const match of text.matchAll(INSERT)) {
    const names = namesIn(match[1] as string);
    for (let at = match.index + match[0].length; names.some(Boolean); ) {
      TUPLE.lastIndex = at;
      const tuple = TUPLE.exec(text);
      if (!tuple) break;
      const cells = cellsOf(tuple[1] as string, at + 1, TUPLE_ITEM);
      at += tuple[0].length;
      yield* cells.flatMap((cell, column) => (text[cell.start - 1] === "'" ? secretIn(cell, names[column]) : []));
    }
  }
}

function secretIn({ text, start }: Cell, name: SecretName | undefined): Hit[] {
  if (!name || /\s/.test(text) || !isSecretValue(name, text.slice(0, SAMPLE), "line")) return [];
  return [{ kind: name.kind, start, end: start + text.length }];
}

function lineAt(text: string, start: number): string {
  return text.slice(start, start + LONGEST_LINE).split("\n", 1)[0] as string;
}

function cellsOf(line: string, offset: number, layout: RegExp, lead = LINE_NUMBER): Cell[] {
  const skip = lead.exec(line)?.[0].length ?? 0;
  return Array.from(line.slice(skip).trimEnd().matchAll(layout), ({ 0: cell, index }) => {
    const text = cell.trim().replace(/^(["'`]|\*\*)(.*)\1$/, "$2");
    return { text, start: offset + skip + index + cell.indexOf(text) };
  });
}
