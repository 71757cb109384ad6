import type { EditorTheme, MarkdownTheme } from "@earendil-works/pi-tui";

export type Style = (text: string) => string;

export const plain: Style = (text) => text;

/** An inner style that ends with the same code must not end the outer one. */
function attribute(on: number, off: number): Style {
  const [open, close] = [`\x1b[${on}m`, `\x1b[${off}m`];
  return (text) => text && open + text.replaceAll(close, close + open) + close;
}

/** Only the terminal's own palette, so that it suits a light background as well as a dark one. */
const colour = (code: number): Style => (process.env.NO_COLOR ? plain : attribute(code, 39));

export const bold = attribute(1, 22);
export const dim = attribute(2, 22);
export const italic = attribute(3, 23);
export const red = colour(31);
export const green = colour(32);
export const yellow = colour(33);
export const accent = colour(36);

export const markdownTheme: MarkdownTheme = {
  heading: accent,
  link: accent,
  linkUrl: dim,
  code: accent,
  codeBlock: plain,
  codeBlockBorder: dim,
  codeBlockIndent: "",
  quote: plain,
  quoteBorder: dim,
  hr: dim,
  listBullet: accent,
  bold,
  italic,
  strikethrough: attribute(9, 29),
  underline: attribute(4, 24),
};

export const editorTheme: EditorTheme = {
  borderColor: dim,
  selectList: { selectedPrefix: accent, selectedText: accent, description: dim, scrollInfo: dim, noMatch: dim },
};
