import { Markdown } from "@earendil-works/pi-tui";
import { LONGEST_LINE, safe } from "../layout.ts";
import { markdownTheme } from "../style.ts";
import { folded, MAX_SHOWN } from "./block.ts";

/** The parser may scan to the end of a paragraph from each of these. */
const DELIMITERS = /[*_~`[\]<\\@&!$|>]/g;
const WORK_BUDGET = 10_000_000;
const DEEP_NESTING = /^(?: *(?:>|[-+*] |\d+[.)] )){16}|^ {64,}[-+*\d>]/m;

/** Draws a reply that may grow between calls. What would be slow to parse is shown as plain text. */
export function markdownDrawer(): (text: string, width: number) => string[] {
  const markdown = new Markdown("", 0, 0, markdownTheme, undefined, { renderLatex: false });
  return (text, width) => {
    const source = text.length <= MAX_SHOWN ? safe(text).trim() : undefined;
    const asPlainText = (): string[] => folded(text, { width, expanded: true }, { lines: 0 });
    if (source === undefined || isSlow(source)) return asPlainText();
    markdown.setText(source);
    try {
      return markdown.render(width).map((line) => line.trimEnd());
    } catch {
      // One reply that the parser chokes on would otherwise end every resume of its session.
      return asPlainText();
    }
  };
}

function isSlow(source: string): boolean {
  let work = 0;
  for (const paragraph of source.split("\n\n")) work += paragraph.length * (paragraph.match(DELIMITERS)?.length ?? 0);
  const hasLongLine = source.split("\n").some((line) => line.length > LONGEST_LINE);
  return work > WORK_BUDGET || hasLongLine || DEEP_NESTING.test(source);
}
