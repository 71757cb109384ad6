import type { Hit } from "../hit.ts";
import type { Rule } from "../rule.ts";
import { SHORTEST } from "../thresholds.ts";

const MARKER = /-{4,5} ?(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const BASE64_RUN = /(?<!\\)[A-Za-z0-9+/]{16}[A-Za-z0-9+/=]*/g;
const LONGEST_KEY = 32_768;
/** Room between two lines of a key for a line number, a diff sign, quotes or a file name. */
const LINE_GAP = 80;
/** Room after the first marker for headers such as `DEK-Info`. */
const HEADER_GAP = 240;
const LAST_LINE = /^(?:\r?\n|\\n)[A-Za-z0-9+/]{1,15}={0,2}(?=$|[\r\n\\])/;

interface Run {
  start: number;
  end: number;
}

/** PEM, OpenSSH and PGP private keys, also when `head` or `tail` cut off one end. */
export const PRIVATE_KEYS: Rule = { cues: ["private key"], find: findPrivateKeys };

function* findPrivateKeys(text: string): Generator<Hit> {
  const markers = Array.from(text.matchAll(MARKER), (match) => ({
    opens: match[1] === "BEGIN",
    start: match.index,
    end: match.index + match[0].length,
  }));
  const hit = (start: number, end: number, lines: Run[]): Hit => ({
    kind: "private-key",
    start,
    end,
    values: lines.map((line) => text.slice(line.start, line.end)),
  });

  for (let at = 0; at < markers.length; at++) {
    const marker = markers[at] as (typeof markers)[number];
    if (!marker.opens) {
      const from = Math.max(markers[at - 1]?.end ?? 0, marker.start - LONGEST_KEY);
      const lines = adjoining(keyLines(text, from, marker.start).reverse(), marker, LINE_GAP);
      if (lines.length > 0) yield hit((lines.at(-1) as Run).start, marker.end, lines);
      continue;
    }
    const next = markers[at + 1];
    const limit = Math.min(next?.start ?? text.length, marker.end + LONGEST_KEY);
    const all = keyLines(text, marker.end, limit);
    const lines = adjoining(all, marker, HEADER_GAP);
    if (lines.length === 0) continue;
    if (next && !next.opens && next.start === limit) {
      yield hit(marker.start, next.end, all);
      at++;
    } else {
      const { end } = lines.at(-1) as Run;
      yield hit(marker.start, end + (LAST_LINE.exec(text.slice(end, end + 24))?.[0].length ?? 0), lines);
    }
  }
}

/** Base64 runs, leaving out the long identifiers of code that only mentions a marker. */
function keyLines(text: string, from: number, to: number): Run[] {
  return Array.from(text.slice(from, to).matchAll(BASE64_RUN))
    .filter(([run]) => run.length >= SHORTEST.pemLine || /\d.*\d|[A-Z]{4}|=$/.test(run))
    .map((match) => ({ start: from + match.index, end: from + match.index + match[0].length }));
}

/** The runs that follow on from `marker` without a break, in either direction. */
function adjoining(runs: Run[], marker: Run, firstGap: number): Run[] {
  const stop = runs.findIndex((run, at) => {
    const near = runs[at - 1] ?? marker;
    return Math.max(run.start - near.end, near.start - run.end) > (at === 0 ? firstGap : LINE_GAP);
  });
  return stop === -1 ? runs : runs.slice(0, stop);
}
