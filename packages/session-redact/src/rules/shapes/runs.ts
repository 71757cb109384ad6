/** An unbroken stretch of the characters that tokens are made of, or the lines of one wrapped base64 text. */
export interface Run {
  start: number;
  end: number;
  /** Without line breaks. */
  text: string;
  wrapped: boolean;
}

const RUN = /(?<![\w+/.~-])[\w+/.~-]{16}[\w+/.~-]*(?:={1,2}(?![\w/$"'{(=]))?/g;
const BASE64_LINE = /^[A-Za-z0-9+/]+={0,2}$/;
/** Where base64, openssl, ssh-keygen and mail programs break their lines. */
const LINE_WIDTHS = new Set([60, 64, 70, 72, 76]);
const NEXT_LINE =
  /["',; +]{0,4}(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n)["', +\n]{0,4}[ \t]{0,24}(?:\d{1,6}[→\t][ \t]{0,24})?["'+-]??([A-Za-z0-9+/]{2,77}={0,2})(?![\w+/.~-])/y;

export function* findRuns(text: string): Generator<Run> {
  for (let from = 0; ; ) {
    RUN.lastIndex = from;
    const match = RUN.exec(text);
    if (!match) return;
    let end = match.index + match[0].length;
    from = end;
    const start = match.index + leadLength(text, match.index);
    while (text[end - 1] === ".") end--;
    const line = text.slice(start, end);
    const block = LINE_WIDTHS.has(line.length) && BASE64_LINE.test(line) && wrappedFrom(text, start, line);
    if (block) from = block.end;
    yield block || { start, end, text: line, wrapped: false };
  }
}

/** How much of a run's start is the rest of an escape, the sign of a diff, or dots. */
function leadLength(text: string, start: number): number {
  const before = text[start - 1];
  const first = text[start];
  if (before === "\\") return first === "u" ? 5 : Number(first === "n" || first === "r" || first === "t");
  if (before === "%") return /^[0-9A-F]{2}/.test(text.slice(start, start + 2)) ? 2 : 0;
  if (first === "." || first === "-") return text.slice(start, start + 4).search(/[^.-]|$/);
  return Number(first === "+" && (start === 0 || before === "\n"));
}

function wrappedFrom(text: string, start: number, first: string): Run | undefined {
  const lines = [first];
  let end = start + first.length;
  while ((lines.at(-1) as string).length >= first.length) {
    NEXT_LINE.lastIndex = end;
    const line = NEXT_LINE.exec(text)?.[1];
    if (!line) break;
    lines.push(line.length > first.length ? line.slice(1) : line);
    end = NEXT_LINE.lastIndex;
  }
  return lines.length > 1 ? { start, end, text: lines.join(""), wrapped: true } : undefined;
}
