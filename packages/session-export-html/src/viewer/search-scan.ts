import { entriesOf, entryRows, isShown, type Row } from "../model/rows.ts";
import { renderHeader } from "../render/header.ts";
import { renderRow } from "../render/row.ts";
import { parse } from "./dom.ts";
import type { Reader } from "./reader.ts";
import { countMatches, patternOf, sieveOf } from "./text-matches.ts";

export const HEADER = -1;

/** The matches in one row, or in the header. */
export interface Hit {
  at: number;
  count: number;
}

/**
 * Counts matches in the header, the branch on show, then every other branch. Rows are drawn off the page and whole,
 * so the count is of what a reader can be shown. It yields after each row, with or without matches.
 */
export function* scan(reader: Reader, query: string, chosen = reader.state.filter): Generator<Hit> {
  const { transcript, data } = reader;
  const pattern = patternOf(query);
  const mayMatch = sieveOf(query);
  const filter = chosen === "all" ? "everything" : chosen;
  const context = { ...reader.context(filter), textOnly: true };
  if (filter === "everything") {
    yield { at: HEADER, count: countMatches(parse(renderHeader(transcript, data.header, [], context)), pattern) };
  }
  const elsewhere = transcript.tree.chains.map((chain) => chain.filter((at) => reader.stepOf(at) === -1));
  const rows: Row[] = reader.rows.concat(elsewhere.flatMap((chain) => entryRows(transcript.facts, chain)));
  for (const row of rows) {
    const entries = entriesOf(row);
    if (entries.length === 0 || !isShown(transcript, row, filter) || !entries.every((at) => data.has(at))) continue;
    let count = 0;
    try {
      const likely = entries.some((at) => mayMatch(data.json(at)) || mayMatch(transcript.label(at) ?? ""));
      if (likely) count = countMatches(parse(renderRow(transcript, row, undefined, context)), pattern);
    } catch {
      // A row with damaged data says so where it is drawn, and must not end the search of the others.
    }
    yield { at: row.at, count };
  }
}
