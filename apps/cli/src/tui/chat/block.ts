import { counted } from "../../ui/wording.ts";
import { clip, safe, wrap } from "../layout.ts";
import { dim, plain, type Style } from "../style.ts";

export interface Frame {
  width: number;
  /** Whether the user has unfolded long output. */
  expanded: boolean;
  /** How to unfold it, if not with Ctrl+O. */
  unfold?: string;
}

/** One thing in the chat. It is drawn again only when it or the frame changes. */
export class Block {
  readonly #draw: (frame: Frame) => readonly string[];
  #drawn: { frame: Frame; lines: string[] } | undefined;

  constructor(draw: (frame: Frame) => readonly string[]) {
    this.#draw = draw;
  }

  lines(frame: Frame): string[] {
    if (this.#drawn?.frame !== frame) {
      this.#drawn = { frame, lines: this.#draw(frame).map((line) => clip(line, frame.width)) };
    }
    return this.#drawn.lines;
  }

  changed(): void {
    this.#drawn = undefined;
  }
}

/** The most of one text that is ever drawn. */
export const MAX_SHOWN = 100_000;

export interface Fold {
  /** How many lines show while folded. */
  lines: number;
  keep?: "start" | "end";
  /** Prose is wrapped even while folded; other lines are cut at the edge. */
  prose?: boolean;
  style?: Style;
}

export function folded(text: string, { width, expanded, unfold = "Ctrl+O" }: Frame, fold: Fold): string[] {
  const { keep = "start", style = plain } = fold;
  const take = <Part extends { slice(from: number, to?: number): Part }>(whole: Part, count: number): Part =>
    keep === "start" || count === 0 ? whole.slice(0, count) : whole.slice(-count);
  const withNote = (lines: string[], note: string): string[] =>
    keep === "start" ? [...lines, dim(note)] : [dim(note), ...lines];

  const part = safe(take(text, MAX_SHOWN)).replace(/^\n+/, "").trimEnd();
  if (!part) return [];
  const isCut = text.length > MAX_SHOWN;
  if (expanded) {
    const lines = wrap(part, width, style);
    return isCut ? withNote(lines, "… too long to show here; /export has all of it") : lines;
  }
  const all = fold.prose ? wrap(part, width) : part.split("\n");
  // A note that hides one line would take that line's place.
  const count = fold.lines > 0 && all.length === fold.lines + 1 ? all.length : fold.lines;
  const lines = take(all, count).map((line) => style(line.slice(0, 4 * width)));
  const hidden = all.length - lines.length;
  if (hidden === 0) return lines;
  return withNote(lines, `… ${isCut ? "over " : ""}${counted(hidden, count > 0 ? "more line" : "line")} (${unfold})`);
}
