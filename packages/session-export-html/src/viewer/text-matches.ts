const INLINE = /^(A|B|CODE|EM|MARK|SPAN|STRONG|S|I)$/;
/** Between blocks, where no query can match it. */
const BREAK = "\0";
/** One row can match a million times. This many are marked around the current one. */
const MAX_MARKS = 600;
/** How far beside a match its neighbouring letters are looked for. */
const REACH = 80;

interface Piece {
  node: Text;
  start: number;
}

/** A query matches as typed, in any case, across any blank space, and with straight or curly quotes. */
export function patternOf(query: string): RegExp {
  const literal = query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  return new RegExp(literal.replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]'), "giu");
}

/** Any of the words. A short one in small letters is not looked for inside another, as "id" in "valid". */
export function patternOfAny(words: string[]): RegExp {
  const sources = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => (/^[a-z]{1,3}$/.test(word) ? "(?<![a-z])" : "") + patternOf(word).source);
  return new RegExp(sources.join("|"), "giu");
}

/** What may stand between two letters in stored JSON and leave no trace when drawn: Markdown's marks, and colours. */
const UNSEEN = String.raw`(?:[*_~\x60[\]<>!( ]|\\n|\\u001b\[[\d;]*m){0,99}`;
/** Escapes and control characters, which may hide a word in any way. */
const OBSCURE = /\\u(?!001b\[[\d;]*m)|\\[bf]|[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
/** A word may go on after a link, with the link's address in between. */
const LINK = /\][([]/;
const WORD_AFTER_BRACKET = new RegExp(String.raw`[)\]](?! |\\n)${UNSEEN}[\p{L}\p{N}]`, "u");

/** A quick test on stored JSON that is true wherever the drawn entry could match, so most are never drawn. */
export function sieveOf(query: string): (json: string) => boolean {
  const words = (query.match(/[\p{L}\p{N}]{1,20}/gu) ?? []).map((word) => new RegExp([...word].join(UNSEEN), "iu"));
  return (json) =>
    words.every((word) => word.test(json)) || OBSCURE.test(json) || (LINK.test(json) && WORD_AFTER_BRACKET.test(json));
}

/** The session's text under `root`, as a reader sees it, and the nodes it is made of. */
function readText(root: Node): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = [];
  let text = "";
  const visit = (parent: Node): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        pieces.push({ node, start: text.length });
        text += node.data;
      } else if (node.nodeName === "BR") text += "\n";
      else if (node instanceof Element && !node.hasAttribute("data-aside")) {
        const inline = INLINE.test(node.nodeName) && parent.nodeName !== "SUMMARY";
        if (!inline) text += BREAK;
        visit(node);
        if (!inline) text += BREAK;
      }
    }
  };
  visit(root);
  return { text, pieces };
}

export function countMatches(root: Node, pattern: RegExp): number {
  let count = 0;
  for (const _ of readText(root).text.matchAll(pattern)) count++;
  return count;
}

/** The number of the match under `root` that is most like `word` between these letters and digits. -1 without any. */
export function likeliestMatch(root: Node, pattern: RegExp, word: string, before: string, after: string): number {
  const { text } = readText(root);
  const letters = (from: number, to: number): string =>
    text.slice(Math.max(from, 0), to).replace(/[^\p{L}\p{N}]/gu, "");
  const fits = Array.from(text.matchAll(pattern), ({ index, 0: found }) => {
    const end = index + found.length;
    const sides = [letters(index - REACH, index).endsWith(before), letters(end, end + REACH).startsWith(after)];
    return 3 * Number(found === word) + sides.filter(Boolean).length;
  });
  return fits.indexOf(fits.reduce((most, fit) => Math.max(most, fit), 0));
}

export function clearMarks(root: Element): void {
  const marks = root.querySelectorAll("mark");
  for (const mark of marks) mark.replaceWith(...mark.childNodes);
  if (marks.length > 0) root.normalize();
}

/** Marks the matches under `root`. Match number `current`, counted from 0, gets the class `current`. */
export function markMatches(root: Element, pattern: RegExp, current = -1): void {
  clearMarks(root);
  const { text, pieces } = readText(root);
  const matches: { start: number; end: number; nth: number }[] = [];
  let nth = 0;
  for (const { index, 0: found } of text.matchAll(pattern)) {
    if (nth >= current - MAX_MARKS / 2) matches.push({ start: index, end: index + found.length, nth });
    if (matches.length === MAX_MARKS) break;
    nth++;
  }
  // From the end, so that splitting a node leaves the earlier offsets true.
  let at = pieces.length - 1;
  for (const match of matches.reverse()) {
    for (let piece = pieces[at]; piece; piece = pieces[--at]) {
      const [from, to] = [Math.max(match.start - piece.start, 0), Math.min(match.end - piece.start, piece.node.length)];
      if (from < to) wrap(piece.node, from, to).className = match.nth === current ? "current" : "";
      if (piece.start <= match.start) break;
    }
  }
}

function wrap(node: Text, from: number, to: number): HTMLElement {
  const range = new Range();
  const mark = document.createElement("mark");
  range.setStart(node, from);
  range.setEnd(node, to);
  range.surroundContents(mark);
  return mark;
}
