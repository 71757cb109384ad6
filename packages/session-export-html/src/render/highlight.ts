import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import markdown from "highlight.js/lib/languages/markdown";
import python from "highlight.js/lib/languages/python";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { Html, html, type Part } from "./html.ts";

const highlighter = hljs.newInstance();
const grammars = {
  bash,
  c,
  css,
  diff,
  go,
  ini,
  java,
  javascript,
  json,
  markdown,
  python,
  rust,
  sql,
  typescript,
  xml,
  yaml,
};
for (const [name, grammar] of Object.entries(grammars)) highlighter.registerLanguage(name, grammar);
highlighter.registerAliases(["cpp", "cc", "hpp", "c++"], { languageName: "c" });
highlighter.registerAliases(["shell", "console"], { languageName: "bash" });
highlighter.registerAliases(["jsonl"], { languageName: "json" });

/** Some grammars take quadratic time over a long line, or a long run of blank space or bare words. */
const SLOW_TO_HIGHLIGHT = /^.{1000}|\s{200}|(?<![\w\s.-])[\w\s.-]{2000}/m;

export const canHighlight = (language: string): boolean =>
  /^[a-z+]+$/.test(language) && !!highlighter.getLanguage(language);

/** `language` is a name or a file extension. Code in any other language stays plain. */
export function highlight(code: string, language: string): Html {
  const known = canHighlight(language) && !SLOW_TO_HIGHLIGHT.test(code);
  return known ? new Html(highlighter.highlight(code, { language, ignoreIllegals: true }).value) : html`${code}`;
}

/** Text of one colour. */
export interface Run {
  text: string;
  className?: string;
}

const CHARACTERS: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'", "#39": "'" };

/** The runs on each line. The code is highlighted whole, so a comment or string may span lines. */
export function highlightLines(code: string, language: string): Run[][] {
  const lines: Run[][] = [[]];
  const open: string[] = [];
  for (const [piece, className] of `${highlight(code, language)}`.matchAll(
    /<span class="([^"]*)">|<\/span>|\n|[^<\n]+/g,
  )) {
    if (className !== undefined) open.push(className);
    else if (piece === "</span>") open.pop();
    else if (piece === "\n") lines.push([]);
    else {
      const text = piece.replace(/&([#\w]+);/g, (_, name) => CHARACTERS[name] as string);
      lines.at(-1)?.push({ text, className: open.at(-1) });
    }
  }
  return lines;
}

/** The runs' characters from `start` up to `end`. */
export function renderRuns(runs: Run[], start = 0, end = Number.POSITIVE_INFINITY): Part {
  let at = 0;
  return runs.map(({ text, className }) => {
    const piece = text.slice(Math.max(start - at, 0), Math.max(end - at, 0));
    at += text.length;
    return className && piece ? html`<span class="${className}">${piece}</span>` : piece;
  });
}

export const languageOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1).toLowerCase();
