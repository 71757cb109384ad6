import {
  type Cost,
  costNotes,
  costText,
  counted,
  grouped,
  printable,
  recordedTime,
  type Session,
  sessionTitle,
  sumTotals,
} from "@baton/session-format";
import { containedMarkdown } from "../contained-markdown.ts";
import { codeSpan, escapeLineStarts, literal, prefixLines } from "../markdown-syntax.ts";
import { type ChangedFile, type Command, type Digest, digestOf } from "./digest.ts";

export interface SummaryOptions {
  /** By default, what the session recorded. */
  cost?: Cost;
}

/** Characters for each part as it is written. With the fixed text they stay under a GitHub comment's 65,536. */
const ROOM = { goal: 3000, outcome: 6000, commits: 2500, files: 9000, prompts: 26_000, commands: 12_000 };
const FILES_IN_SIGHT = 12;
/** Commands that only look, of which a session has hundreds. */
const LOOKS =
  /^(?:cd \S+ && )?(?:ls|cat|head|tail|find|fd|rg|grep|wc|pwd|nl|tree|which|echo|sed -n|git (?:status|diff|log|show))\b(?!.*(?:&&|;| >|<<))/;

/**
 * What was asked, changed and run on the active branch, as Markdown that fits a pull request comment. It masks nothing:
 * give it a masked session, since a secret that has been cut short may no longer be known for one.
 */
export function renderSummary(session: Session, options: SummaryOptions = {}): string {
  const { turns, files, commands, commits, unfinished } = digestOf(session);
  const totals = sumTotals(session.entries());
  const recorded = { cost: totals.costUnknown ? null : totals.cost, estimated: false, unpriced: [] };
  const { cost = recorded } = options;
  const { origin, timestamp, id } = session.header;
  const models = totals.models.map((name) => name.replace(/^[^/]*\//, "")).join(", ");
  const facts = [
    origin?.source,
    models,
    recordedTime(timestamp) && timestamp.slice(0, 10),
    counted(turns.length, "prompt"),
    costText(cost),
  ];
  const goal = turns.find(({ prompt }) => !/^\/\S*$/.test(prompt)) ?? turns[0];
  const outcome = turns.findLast(({ reply }) => reply)?.reply;
  const { input, output, cacheRead, cacheWrite } = totals.tokens;
  const tokens = `${grouped(input)} tokens in, ${grouped(output)} out, ${grouped(cacheRead + cacheWrite)} cached`;
  const commitLines = commits.map(
    ({ hash, subject }) => `- ${hash ? `${hash.slice(0, 12)} ` : ""}${line(subject, 120)}`,
  );
  const parts = [
    `## ${line(sessionTitle(session) ?? "Untitled session", 100)}`,
    facts.flatMap((fact) => (fact && fact !== "unknown" ? line(fact, 150) : [])).join(" · "),
    goal && `### Goal\n\n${quoted(goal.prompt, ROOM.goal)}`,
    "### Outcome",
    unfinished && `*${unfinished}${outcome ? " This is the last thing that the agent said." : ""}*`,
    outcome ? quoted(outcome, ROOM.outcome) : !unfinished && "*The agent said nothing.*",
    commits.length > 0 && `### Commits\n\n${fitted(commitLines, ROOM.commits, "commit", "- ")}`,
    ...fileParts(files),
    "### Prompts and commands",
    folded(counted(turns.length, "prompt"), promptList(turns)),
    commandPart(commands),
    `### Cost\n\n${literal(costText(cost))} for ${tokens}. ${line(costNotes(cost).join(" "), 400)}`.trimEnd(),
    `<sub>Summarised by Baton from session ${line(id, 60)}</sub>`,
  ];
  // Posted as a comment, `@name` would notify a stranger. A word joiner stops that, and is not needed in code.
  const text = parts.filter(Boolean).join("\n\n");
  return `${text.replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)|(?<![\w/])@(?=\w)/gs, (found) => (found === "@" ? "@\u2060" : found))}\n`;
}

function fileParts(files: ChangedFile[]): string[] {
  if (files.length === 0) return ["### Files changed\n\nNone by a recorded edit."];
  const rows = files
    .toSorted((a, b) => b.added + b.removed - (a.added + a.removed))
    .map(({ path, added, removed, edits, deleted }) => {
      const name = codeSpan(cut(printable(path), 100)).replace(/\\(?=\\*\|)|\|/g, "\\$&");
      return `| ${name} | ${deleted ? "deleted" : `+${grouped(added)} −${grouped(removed)}`} | ${edits} |`;
    });
  const head = "| File | Lines | Edits |\n| --- | ---: | ---: |\n";
  const rest = rows.splice(FILES_IN_SIGHT);
  return [
    `### Files changed\n\n${head}${fitted(rows, ROOM.files / 3, "file", "| ")}`,
    rest.length > 0
      ? folded(counted(rest.length, "more file"), head + fitted(rest, (ROOM.files * 2) / 3, "file", "| "))
      : "",
  ];
}

function promptList(turns: Digest["turns"]): string {
  const each = Math.min(Math.max(ROOM.prompts / turns.length - 40, 160), 900);
  const items = turns.map(({ prompt, reply }, at) => {
    const asked = `- **${at + 1}.** ${line(prompt, each * 0.6)}`;
    const plain = reply.slice(0, 2000).replace(/\*\*|`|^#+ /gm, "");
    return reply ? `${asked}<br><sub>↳ ${line(plain, Math.min(each * 0.4, 200))}</sub>` : asked;
  });
  return fitted(items, ROOM.prompts, "prompt", "- ");
}

function commandPart(all: Command[]): string {
  const commands = all.filter(({ text }) => !LOOKS.test(text));
  const items = commands.map(({ text, runs, state }) => {
    const notes = [runs > 1 && `${runs} times`, state !== "done" && `**${state}**${runs > 1 ? " the last time" : ""}`];
    const command = codeSpan(cut(printable(text).replace(/\s+/g, " "), 140) || " ");
    return `- ${command} ${notes.filter(Boolean).join(", ")}`.trimEnd();
  });
  const looks = all.length - commands.length;
  const body = [fitted(items, ROOM.commands, "command", "- "), looks > 0 && `Not listed: ${looks} that only read.`];
  const failed = commands.filter(({ state }) => state === "failed").length;
  const summary = counted(all.length, "command") + (failed > 0 ? `, of which ${failed} failed when last run` : "");
  return folded(summary, body.filter(Boolean).join("\n\n"));
}

/** As many lines as fit, from both ends, and one that counts the rest. */
function fitted(lines: string[], room: number, noun: string, mark: string): string {
  let [start, end, left] = [0, lines.length, room];
  while (start < end) {
    const fromStart = start <= lines.length - end;
    left -= sizeOf(lines[fromStart ? start : end - 1] ?? "") + 1;
    if (left < 0) break;
    if (fromStart) start++;
    else end--;
  }
  const gap = start < end ? [`${mark}*${counted(end - start, noun)} left out*`] : [];
  return [...lines.slice(0, start), ...gap, ...lines.slice(end)].join("\n");
}

/** Escaping can make a text several times as long, so it is cut until what is written fits. */
function quoted(text: string, room: number): string {
  for (let length = room * 0.6; ; length /= 2) {
    const written = prefixLines(containedMarkdown(cut(printable(text), length)).replace(/^#{1,3} /gm, "#### "), "> ");
    if (sizeOf(written) <= room) return written;
  }
}

/** With room for the joiner after each `@`. */
const sizeOf = (text: string): number => text.length + text.split("@").length - 1;

const folded = (summary: string, body: string): string =>
  body && `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;

const line = (text: string, length: number): string =>
  escapeLineStarts(literal(cut(text.slice(0, length * 8).replace(/\s+/g, " "), length)));

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/\s\S{0,20}$|\p{Surrogate}$/u, "")}…` : text;
