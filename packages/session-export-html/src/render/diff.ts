import { type DiffLine, printable } from "@baton/session-format";
import type { RenderContext } from "./context.ts";
import type { FileDiff } from "./diff-lines.ts";
import { highlightLines, languageOf, type Run, renderRuns } from "./highlight.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { inParts } from "./text-blocks.ts";

/** A long diff is cut into parts as text, in which a tab ends a line's sign and number. */
const asText = ({ sign, number, text }: DiffLine): string => `${sign}${number ?? ""}\t${text}`;
const LINE = /^([-+ @])(\d*)\t(.*)$/s;

export function renderDiffs(diffs: FileDiff[], context: RenderContext): Html {
  return html`${diffs.map(({ heading, path, lines }) => [
    heading !== undefined && html`<p class="caption">${heading}</p>`,
    lines.length > 0 &&
      inParts(lines.map(asText).join("\n"), context, (part) =>
        renderLines(part, context.textOnly ? "" : languageOf(path)),
      ),
  ])}`;
}

export function diffStat(diffs: FileDiff[]): Html {
  const count = (sign: string): number =>
    diffs.reduce((sum, { lines }) => sum + lines.filter((line) => line.sign === sign).length, 0);
  return html`<span class="added">+${count("+")}</span> <span class="removed">−${count("-")}</span>`;
}

function renderLines(text: string, language: string): Html {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      // A part may start inside a very long line.
      const [, sign = " ", number = "", code = line] = LINE.exec(line) ?? [];
      return { sign, number, code: printable(code).replaceAll("\n", "") };
    });
  // The old file and the new one are each sound code; their lines mixed are not.
  const [before, after] = ["-", "+"].map((own) => {
    const side = lines.map(({ sign, code }) => (sign === own || sign === " " ? code : ""));
    return highlightLines(side.join("\n"), language);
  }) as [Run[][], Run[][]];
  const signAt = (at: number): string | undefined => lines[at]?.sign;
  const rendered = lines.map(({ sign, number, code }, at) => {
    if (sign === "@") return html`<div class="gap">${aside("gutter", "⋯")}<span>${code}</span></div>`;
    const gutter = aside("gutter", `${number} ${sign === "-" ? "−" : sign}`);
    const runs = (sign === "-" ? before : after)[at] ?? [];
    if (sign === " ") return html`<div>${gutter}<span>${renderRuns(runs)}</span></div>`;
    // Where one line replaces one line, the words that differ stand out.
    const [step, otherSign] = sign === "-" ? [1, "+"] : [-1, "-"];
    const paired = signAt(at + step) === otherSign && signAt(at - step) !== sign && signAt(at + 2 * step) !== otherSign;
    const content = paired ? markChange(code, runs, lines[at + step]?.code ?? "") : renderRuns(runs);
    return sign === "+"
      ? html`<ins>${gutter}<span>${content}</span></ins>`
      : html`<del>${gutter}<span>${content}</span></del>`;
  });
  return html`<div class="panel diff${lines.some((line) => line.number) && " numbered"}">${rendered}</div>`;
}

const wordsOf = (text: string): string[] => text.match(/\w+|\W/gu) ?? [];

function markChange(line: string, runs: Run[], other: string): Part {
  const [words, others] = [wordsOf(line), wordsOf(other)];
  const shortest = Math.min(words.length, others.length);
  let start = 0;
  let tail = 0;
  while (start < shortest && words[start] === others[start]) start++;
  while (tail < shortest - start && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const end = words.length - tail;
  const [before, after] = [words.slice(0, start).join(""), words.slice(end).join("")];
  if (!/\S/.test(before + after)) return renderRuns(runs);
  const [from, to] = [before.length, line.length - after.length];
  return [renderRuns(runs, 0, from), html`<b>${line.slice(from, to)}</b>`, renderRuns(runs, to)];
}
