import { HARNESS } from "./agent-words.ts";

const TAG = new RegExp(`<(/?)(${HARNESS.privateTag.source})>`, "g");
const QUOTES = "\"'`";

/**
 * The text without what an agent's harness put into it, which can be whole instruction files. `keepDoubtful` leaves the
 * elements that a person may as well have written.
 */
export function withoutHarnessText(whole: string, { keepDoubtful = false } = {}): string {
  const request = HARNESS.ideContext.test(whole) && HARNESS.ideRequest.exec(whole);
  const text = request ? whole.slice(request.index + request[0].length) : whole;
  if (!text.includes("<")) return text;
  let kept = "";
  let done = 0;
  let open: { name: string; start: number; depth: number } | undefined;
  const headingAbove = (start: number): number =>
    HARNESS.instructionsHeading.exec(text.slice(Math.max(start - 500, done), start))?.[0].length ?? 0;
  const keepUpTo = (start: number): void => {
    kept += text.slice(done, start - headingAbove(start));
  };
  const lastClosing = new Map<string, number>();
  const tags = Array.from(text.matchAll(TAG)).filter((tag) => !isMention(text, tag));
  for (const { 1: closes, 2: name = "", index } of tags) if (closes) lastClosing.set(name, index);

  for (const { 0: tag, 1: closes, 2: name = "", index } of tags) {
    if (open) {
      if (name !== open.name) continue;
      open.depth += closes ? -1 : 1;
      if (open.depth > 0 && index !== lastClosing.get(name)) continue;
      keepUpTo(open.start);
      done = index + tag.length;
      open = undefined;
    } else if (!closes && (index < (lastClosing.get(name) ?? 0) || isCutOff(text, index, tag))) {
      const stays = keepDoubtful && HARNESS.doubtfulTag.test(name) && headingAbove(index) === 0;
      if (!stays) open = { name, start: index, depth: 1 };
    }
  }
  keepUpTo(open?.start ?? text.length);
  return open || done === text.length ? kept.trimEnd() : kept;
}

/** Code and prose about a tag put it in quotes. */
function isMention(text: string, { 0: tag, index }: RegExpExecArray): boolean {
  const before = text[index - 1];
  return before !== undefined && QUOTES.includes(before) && text[index + tag.length] === before;
}

/** A tag on a line of its own that is never closed: the output was cut. */
function isCutOff(text: string, at: number, tag: string): boolean {
  return (at === 0 || text[at - 1] === "\n") && text[at + tag.length] === "\n";
}
