// Adds a table to a TOML file and takes it out again, leaving every other character as it is.
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";

type Table = Record<string, unknown>;

/** Throws, naming the line. The parser's own message would quote the file, keys included. */
function parsed(text: string): Table {
  try {
    return parse(text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw new Error(`it is not valid TOML${error instanceof TomlError ? ` (line ${error.line})` : ""}`);
  }
}

const valueAt = (table: Table, at: string[]): unknown =>
  at.reduce<unknown>((inner, key) => (inner as Table)?.[key], table);

export const tableAt = (text: string, at: string[]): unknown => valueAt(parsed(text), at);

const tableText = (at: string[], value: object): string => `[${at.join(".")}]\n${stringify(value).trim()}\n`;

export function withTable(original: string, at: string[], value: object): { text: string; gap: string } {
  const newline = original.includes("\r\n") ? "\r\n" : "\n";
  const gap = original === "" ? "" : original.endsWith("\n") ? newline : newline + newline;
  const text = original + gap + tableText(at, value).replaceAll("\n", newline);
  try {
    parsed(text);
  } catch {
    throw new Error(`its ${at[0]} is one inline table, and Baton can only add to tables such as [${at[0]}.NAME]`);
  }
  return { text, gap };
}

/** With the tables under it, which the agent may have added. Comments stay. */
export function withoutTable(original: string, at: string[], gap = ""): string {
  const header = new RegExp(`^[ \\t]*\\[\\s*${at.map((key) => `["']?${key}["']?`).join("\\s*\\.\\s*")}\\s*[.\\]]`);
  let text = "";
  for (const section of original.split(/^(?=[ \t]*\[[^\n]*\][ \t]*(?:#.*)?\r?$)/m)) {
    if (!header.test(section)) text += section;
    else {
      const lines = section.split(/(?<=\n)/);
      const rest = lines.slice(lines.findLastIndex((line) => !/^\s*(?:#.*)?\s*$/.test(line)) + 1).join("");
      // What follows still needs its own line.
      const isLast = !rest && original.endsWith(section);
      const cut = isLast ? gap : (/(?<=\n)\r?\n$/.exec(text)?.[0] ?? "");
      text = (text.endsWith(cut) ? text.slice(0, text.length - cut.length) : text) + rest;
    }
  }
  const [before, after] = [parsed(original), parsed(text)];
  for (const table of [before, after]) {
    const holder = valueAt(table, at.slice(0, -1)) as Table | undefined;
    if (table === before) delete holder?.[at.at(-1) as string];
    if (holder && Object.keys(holder).length === 0) delete table[at[0] as string];
  }
  if (!isDeepStrictEqual(before, after)) throw new Error(`its ${at.join(".")} was rewritten in another form`);
  return text;
}
