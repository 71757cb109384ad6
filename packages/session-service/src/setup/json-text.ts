// Adds one entry to a JSON file and takes it out again, leaving every other character as it is. jsonc-parser's own
// `modify` lays the neighbouring lines out anew, and drops their comments.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export type JsonPath = (string | number)[];

/** Throws, naming the line, unless it is an object. Comments and trailing commas are fine. */
export function jsonTree(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} in line ${line})`);
  }
  if (tree?.type !== "object") throw new Error("it is not a JSON object");
  return tree;
}

/** Of a key that stands twice, the later counts. */
export const nodeAt = (tree: Node, path: JsonPath): Node | undefined =>
  path.reduce<Node | undefined>((node, step) => {
    if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
    const members = node?.type === "object" ? node.children : undefined;
    return members?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  }, tree);

const endOf = ({ offset, length }: Node): number => offset + length;
export const textOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));
export const insideOf = (text: string, node: Node): string => textOf(text, node).slice(1, -1);
const indentAt = (text: string, at: number): string =>
  /[ \t]*/.exec(text.slice(text.lastIndexOf("\n", at) + 1))?.[0] ?? "";

/** Where the comma after `node` is, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function followsLineComment(text: string, entry: Node, previous: Node | undefined): boolean {
  const between = text.slice(previous ? endOf(previous) : entry.parent?.offset, entry.offset).trimEnd();
  return (
    between
      .match(/\/\*.*?\*\/|\/\/[^\n]*|\S/gs)
      ?.at(-1)
      ?.startsWith("//") ?? false
  );
}

/** As the last of an object, with a `key`, or of a list, in the file's own style. */
export function withEntry(text: string, holder: Node, key: string | undefined, value: unknown): string {
  const last = holder.children?.at(-1);
  const closing = endOf(holder) - 1;
  const at = text.slice(0, closing).trimEnd().length;
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, holder.offset);
  const isOneLine = !!last && !textOf(text, holder).includes("\n");
  const indent =
    last && text.slice(holder.offset, last.offset).includes("\n") ? indentAt(text, last.offset) : outer + step;
  const start = isOneLine ? " " : newline + indent;
  const json = JSON.stringify(value, null, isOneLine ? undefined : step).replaceAll("\n", start);
  const entry = `${start}${key === undefined ? "" : `${JSON.stringify(key)}: `}${json}`;
  if (!last) return text.slice(0, at) + entry + (text.slice(at, closing) || newline + outer) + text.slice(closing);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${entry},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${entry}${text.slice(at)}`;
}

/** The reverse of `withEntry`. `value` is the entry's. */
export function withoutEntry(text: string, value: Node): string {
  const entry = value.parent?.type === "property" ? value.parent : value;
  const siblings = entry.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const comma = commaAfter(text, entry) ?? (previous && commaAfter(text, previous));
  // A comment on the line above must keep the line break that ends it.
  const needsBreak = followsLineComment(text, entry, previous) && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(entry)));
  const cuts = [[needsBreak ? entry.offset : text.slice(0, entry.offset).trimEnd().length, endOf(entry)]];
  if (comma !== undefined) cuts.push([comma, comma + 1]);
  cuts.sort((a, b) => (b[0] as number) - (a[0] as number));
  return cuts.reduce((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), text);
}

/** With other text between the brackets of `node`. */
export const withInside = (text: string, node: Node, inside: string): string =>
  text.slice(0, node.offset + 1) + inside + text.slice(endOf(node) - 1);
