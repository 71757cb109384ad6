import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { codeBlock, codeSpan, escapeInline, escapeLineStarts, prefixLines } from "./markdown-syntax.ts";

/** Without these there is no HTML, link, image or definition, and no fence to leave open. */
const RISKY = /[<[]|```|~~~/;
const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;
/** No scheme, no host, and no entity or escape that could spell one. */
const FILE_PATH = /^(?!\/\/)(?![^/]*:)[^\\&]+$/;

const MAX_LENGTH = 100_000;
const TOO_DEEP_OR_BLANK = /^([ \t]*(>|[-+*][ \t]|\d{1,9}[.)][ \t])){24}|(?<!\s)\s{2000}/m;
const MAX_INLINE_WORK = 8_000_000;

/**
 * A message's Markdown, made unable to reach past its own end or into the reader's browser. A block that could is
 * written again from its tokens, in a form on which parsers agree; every other block stays as it was typed.
 */
export function containedMarkdown(source: string): string {
  if (!RISKY.test(source)) return source;
  if (source.length > MAX_LENGTH || TOO_DEEP_OR_BLANK.test(source)) return codeBlock(source);
  try {
    const tokens = new MessageLexer({ gfm: true, tokenizer: new TextOnlyTokenizer() }).lex(source);
    return withoutSpace(tokens)
      .map((token) => (RISKY.test(token.raw) || token.type === "code" ? block(token) : token.raw.trimEnd()))
      .join("\n\n");
  } catch {
    return codeBlock(source);
  }
}

/** Finds no HTML, so tags are text like any other. */
class TextOnlyTokenizer extends Tokenizer {
  override html = (): undefined => undefined;
  override tag = (): undefined => undefined;

  /** A definition holds for a whole document. As a paragraph it is seen, and links nothing in other messages. */
  override def = (): undefined => undefined;
}

class MessageLexer extends Lexer {
  #work = 0;

  /** marked may scan to the end of a paragraph from each mark in it. */
  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    this.#work += source.length * source.replace(/[^*_~`[\]<\\@&!]+/g, "").length;
    if (this.#work > MAX_INLINE_WORK) throw new RangeError("Markdown is too slow to parse");
    return super.inlineTokens(source, tokens);
  }
}

const withoutSpace = (tokens: Token[]): MarkedToken[] =>
  (tokens as MarkedToken[]).filter(({ type }) => type !== "space" && type !== "checkbox");

function block(token: MarkedToken): string {
  switch (token.type) {
    case "code":
      return codeBlock(token.text, token.lang);
    case "heading":
      return `${"#".repeat(token.depth)} ${inline(token.tokens).replaceAll("\n", " ")}`;
    case "hr":
      return "___";
    case "blockquote":
      return prefixLines(withoutSpace(token.tokens).map(block).join("\n\n"), "> ");
    case "list":
      return token.items.map((item, at) => listItem(token, item, at)).join(token.loose ? "\n\n" : "\n");
    case "table":
      return table(token);
    default:
      return escapeLineStarts(inline([token]).trim());
  }
}

function listItem(list: Tokens.List, item: Tokens.ListItem, position: number): string {
  const [, bullet, dot] = /^\s*(?:([-+*])|\d+([.)]))/.exec(list.raw) ?? [];
  const marker = `${bullet ?? `${Number(list.start) + position}${dot}`} `;
  const blocks = withoutSpace(item.tokens).map(block);
  // Only these may follow a paragraph without a blank line, which would space the whole list out.
  const gapBefore = (text: string): string => (!list.loose && /^(```|([-+*]|1[.)]) \S)/.test(text) ? "\n" : "\n\n");
  const body = blocks.map((text, at) => (at === 0 ? text : gapBefore(text) + text)).join("");
  const box = item.task ? `[${item.checked ? "x" : " "}] ` : "";
  return prefixLines(box + body, marker, " ".repeat(marker.length));
}

const RULES = { left: ":--", center: ":-:", right: "--:" };

function table({ header, rows, align, raw }: Tokens.Table): string {
  // A parser drops the cells past the header's last, which a bare `|` in a command makes.
  const cellCount = (line: string): number => line.trim().split(/(?<!^|\\)\|(?!$)|(?<=\\\\)\|(?!$)/).length;
  if (raw.split("\n").some((line) => cellCount(line) > header.length)) return codeBlock(raw.trimEnd());
  const [names = [], ...cells] = [header, ...rows].map((row) =>
    row.map(({ tokens }) => inline(tokens).replaceAll("|", "\\|")),
  );
  const rule = align.map((side) => (side ? RULES[side] : "---"));
  return [names, rule, ...cells].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function inline(tokens: Token[], inLink = false): string {
  return (tokens as MarkedToken[]).map((token) => span(token, inLink)).join("");
}

function span(token: MarkedToken, inLink: boolean): string {
  switch (token.type) {
    case "paragraph":
    case "text":
      return token.tokens ? inline(token.tokens, inLink) : escapeInline(token.raw);
    case "escape":
      return token.raw;
    case "checkbox":
      return "";
    case "codespan":
      return codeSpan(token.text);
    case "br":
      return "  \n";
    case "em":
    case "strong":
    case "del": {
      const marks = token.raw.slice(0, token.type === "strong" || token.raw.startsWith("~~") ? 2 : 1);
      return marks + inline(token.tokens, inLink) + marks;
    }
    case "link":
    case "image":
      return link(token, inLink);
    default:
      return escapeInline(token.raw);
  }
}

/** An image is only linked to, so that opening the document fetches nothing. */
function link(token: Tokens.Link | Tokens.Image, inLink: boolean): string {
  const { type, href, title, raw, text, tokens } = token;
  const isBare = !/^!?\[/.test(raw);
  if (inLink || !(WEB_ADDRESS.test(href) || FILE_PATH.test(href))) return escapeInline(raw);
  const address = href.replace(/[\s<>()`\\|]/g, (char) =>
    char === "(" || char === ")" ? `\\${char}` : encodeURIComponent(char),
  );
  if (isBare && address === text) return `<${address}>`;
  const words = isBare ? escapeInline(text) : inline(tokens, true);
  const tooltip = title ? ` "${title.replace(/[\\"`<[\]]/g, "\\$&").replaceAll("\n", " ")}"` : "";
  return `[${type === "image" ? "Image: " : ""}${words}](${address}${tooltip})`;
}
