import { printable } from "@baton/session-format";
import { Marked, type Token, type Tokens } from "marked";
import markedCjkFriendly from "marked-cjk-friendly";
import type { RenderContext } from "./context.ts";
import { canHighlight } from "./highlight.ts";
import { aside, escapeText, Html, html } from "./html.ts";
import { BoundedLexer } from "./markdown-lexer.ts";
import { codeBlock, plainText } from "./text-blocks.ts";

const MAX_LENGTH = 100_000;
const ENDLESS_BLANK = /(?<!\s)\s{2000}/;
const LIVE_LINK = /^(https?:\/\/|mailto:)/i;
/** A path with a folder or an extension, and perhaps a line. `items[0](x)` is no link to a file. */
const FILE_LINK = /^(?!\/\/)(?=[^:]*[./\\])([a-z]:[\\/])?[^:]+(:\d+){0,2}(-\d+)?$/i;

/** marked gives a renderer no argument of the caller's, and parsing is synchronous. */
let current: RenderContext;

// A renderer that returns false leaves the token to marked's own. `__init__` and `3~5 or 10~20` are no emphasis.
const marked = new Marked(markedCjkFriendly(), {
  gfm: true,
  breaks: true,
  renderer: {
    html: ({ raw, block }) => (block ? asTyped(raw) : escapeText(raw)),
    text(token) {
      if ("tokens" in token && token.tokens) return this.parser.parseInline(token.tokens);
      return escapeText(token.type === "escape" ? token.text : token.raw);
    },
    link({ href, raw, text, title, tokens }) {
      if (LIVE_LINK.test(href)) return link(href, this.parser.parseInline(tokens));
      const isFile = raw.startsWith("[") && !title && (text === href || FILE_LINK.test(href));
      return isFile ? fileLink(href, text, this.parser.parseInline(tokens)) : escapeText(raw);
    },
    // marked prints nothing for a link definition, which a log line such as `[error]: timeout` also is.
    def: ({ raw }) => asTyped(raw),
    table: (token) => dropsCells(token) && asTyped(token.raw),
    strong: ({ raw }) => /^__\w+__$/.test(raw) && escapeText(raw),
    del({ raw, tokens }) {
      return !raw.startsWith("~~") && `~${this.parser.parseInline(tokens)}~`;
    },
    image: ({ href, raw, text }) =>
      LIVE_LINK.test(href) ? link(href, `${aside("", "Image: ")}${escapeText(text || href)}`) : escapeText(raw),
    code({ text, lang = "" }) {
      // What follows the fence may be a file's name, or the first words of a paste.
      const info = lang.toLowerCase();
      const caption = !canHighlight(info) && !/^(text|txt|)$/.test(info) && html`<p class="caption">${lang}</p>`;
      return `${html`${caption}${codeBlock(text, /^[\w+]*/.exec(info)?.[0] ?? "", current)}`}`;
    },
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    // The page's own headings are the first two levels.
    heading({ depth, tokens }) {
      const tag = `h${Math.min(depth + 2, 6)}`;
      return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
    },
  },
});

const asTyped = (raw: string): string => `<p class="plain">${escapeText(raw.trimEnd())}</p>`;

/** A row with more cells than the header loses the rest, as with a bare `|` in a command. */
function dropsCells({ raw, header }: Tokens.Table): boolean {
  const cellsIn = (row: string): number =>
    row
      .trim()
      .replace(/\\./g, "x")
      .replace(/^\||\|$/g, "")
      .split("|").length;
  return raw.split("\n").some((row) => cellsIn(row) > header.length);
}

function link(href: string, markup: string): string {
  const address = escapeText(href);
  // A remote image is a link too, and may be inside this one.
  const words = markup.replace(/<\/?a\b[^>]*>/g, "");
  return `<a href="${address}" title="${address}" target="_blank" rel="noopener noreferrer">${words || address}</a>`;
}

/** The page has none of the project's files, so a link to one shows the path, unless its words already name it. */
function fileLink(path: string, text: string, markup: string): string {
  const name = path.replace(/[#:].*$|^.*[/\\]/g, "");
  const words = markup.replace(/<\/?code>/g, "");
  if (name !== "" && text.includes(name)) return `<code title="${escapeText(path)}">${words}</code>`;
  return `${markup} (<code>${escapeText(path)}</code>)`;
}

/** Raw HTML stays text, and so does Markdown that is too large or too intricate to parse quickly. */
export function renderMarkdown(source: string, context: RenderContext): Html {
  const tokens = source.length <= MAX_LENGTH && !ENDLESS_BLANK.test(source) && lex(printable(source));
  if (!tokens) return html`<div class="prose">${plainText(source, context)}</div>`;
  current = context;
  // A wide table scrolls on its own, so the keyboard has to reach it.
  const markup = marked.parser(tokens).replaceAll("<table>", '<table tabindex="0">');
  return html`<div class="prose">${new Html(markup)}</div>`;
}

function lex(source: string): Token[] | undefined {
  try {
    return new BoundedLexer(marked.defaults).lex(source);
  } catch {
    return undefined;
  }
}
