import type { Fact } from "./facts.ts";
import type { Transcript } from "./transcript.ts";

/** What a tool call led to on this branch. */
export interface Outcome {
  result?: number;
  subagents?: number[];
  /** For a command that outlived its call: the results of later calls that asked after it. */
  later?: number[];
  /** For one of those later calls: the entry with the command, and the command's position among its calls. */
  continues?: [at: number, call: number];
}

/** One block of the reading column. Results are no rows of their own: they show inside their call. */
export interface Row {
  kind: "entry" | "fork" | "damage" | "damaged-end";
  at: number;
  /** One for each of the entry's calls. */
  outcomes?: Outcome[];
}

export const FILTERS = {
  all: "Full transcript",
  conversation: "Conversation only",
  prompts: "Prompts only",
  errors: "Errors",
  labelled: "Labelled",
  everything: "With bookkeeping",
} as const;

export type Filter = keyof typeof FILTERS;

/** Rows for the entries of `path`. Ids may repeat: a result answers the latest message that made such a call. */
export function entryRows(facts: readonly Fact[], path: Iterable<number>): Row[] {
  const rows: Row[] = [];
  const latest = new Map<number, { row: Row; outcomes: Outcome[]; answered: number }>();
  const running = new Map<number | undefined, { start: Outcome; place: [number, number] }>();
  for (const at of path) {
    const { kind, calls, answers, process: number } = facts[at] as Fact;
    const asked = answers === undefined ? undefined : latest.get(answers);
    const open = asked?.outcomes[asked.answered];
    if (asked && kind === "subagent") {
      const outcome = open ?? (asked.outcomes.at(-1) as Outcome);
      outcome.subagents ??= [];
      outcome.subagents.push(at);
    } else if (asked && open) {
      open.result = at;
      asked.answered++;
      const command = running.get(number);
      if (command) {
        command.start.later ??= [];
        command.start.later.push(at);
        open.continues = command.place;
      } else if (number)
        running.set(number, { start: open, place: [asked.row.at, asked.row.outcomes?.indexOf(open) ?? 0] });
    } else {
      const row: Row = { kind: "entry", at };
      row.outcomes = calls?.map((call) => {
        const outcome: Outcome = {};
        const same = latest.get(call);
        if (same?.row === row) same.outcomes.push(outcome);
        else latest.set(call, { row, outcomes: [outcome], answered: 0 });
        return outcome;
      });
      rows.push(row);
    }
  }
  return rows;
}

/** The entries' rows, with markers where branches part and where the file is damaged. */
export function branchRows(transcript: Transcript, path: readonly number[]): Row[] {
  const entries = entryRows(transcript.facts, path);
  const rows: Row[] = [];
  let next = 0;
  for (const at of path) {
    if (transcript.problemsAt(at)) rows.push({ kind: "damage", at });
    if (transcript.tree.startsBranch(at)) rows.push({ kind: "fork", at });
    if (entries[next]?.at === at) rows.push(entries[next++] as Row);
  }
  const last = transcript.facts.length - 1;
  if (path.at(-1) === last && transcript.problemsAt()) rows.push({ kind: "damaged-end", at: last });
  return rows;
}

/** The entries that a row draws. */
export function entriesOf(row: Row): number[] {
  if (row.kind !== "entry") return [];
  const attached = row.outcomes?.flatMap(({ result, subagents = [] }) => subagents.concat(result ?? []));
  return [row.at].concat(attached ?? []);
}

export function isShown(transcript: Transcript, row: Row, filter: Filter): boolean {
  if (row.kind === "fork") return filter !== "errors" && filter !== "labelled";
  if (row.kind !== "entry") return filter !== "prompts" && filter !== "labelled";
  const { kind, failed } = transcript.fact(row.at);
  switch (filter) {
    case "everything":
      return kind !== "move";
    case "all":
      return kind !== "move" && (kind !== "bookkeeping" || transcript.label(row.at) !== undefined);
    case "conversation":
      return kind === "prompt" || kind === "reply";
    case "prompts":
      return kind === "prompt";
    case "errors":
      return failed === true || (row.outcomes ?? []).some((outcome) => wentWrong(transcript, outcome));
    case "labelled":
      return entriesOf(row).some((at) => transcript.label(at) !== undefined);
  }
}

/** A command's failure is its own, and not that of the later call that heard of it. */
function wentWrong(transcript: Transcript, { result, subagents = [], later = [], continues }: Outcome): boolean {
  return (
    result === undefined || (!continues && [result, ...subagents, ...later].some((at) => transcript.fact(at).failed))
  );
}
