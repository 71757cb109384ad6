// What an addition does to a file's text, and how it is undone. A file that is absent has the text `undefined`.
import { isDeepStrictEqual } from "node:util";
import type { Addition } from "@baton/session-import";
import { getNodeValue, type Node } from "jsonc-parser";
import { insideOf, jsonTree, nodeAt, textOf, withEntry, withInside, withoutEntry } from "./json-text.ts";
import { LAUNCHER, NOTICE } from "./kit.ts";
import { tableAt, withoutTable, withTable } from "./toml-text.ts";

type Text = string | undefined;
type JsonAddition = Extract<Addition, { kind: "json" }>;

/**
 * "outdated" is what setup wrote for another Baton. "handmade" is the user's own version of the same, and "taken"
 * something else under that name.
 */
export type Presence = "absent" | "present" | "outdated" | "handmade" | "taken";

/** What stood where an addition went. It holds none of the user's values. */
export interface Before {
  /** How many of the steps to a JSON entry were there. */
  depth?: number;
  /** The spaces in a JSON object or list that was empty. */
  blank?: string;
  /** Set if the file was absent, or had nothing but these spaces. */
  file?: string | null;
  /** What had to be put between a TOML file's end and the new table. */
  gap?: string;
}

/** Throws if the file does not parse. `launcher` is as a command names it. */
export function presenceOf(text: Text, addition: Addition, launcher: string): Presence {
  if (text === undefined || (!text.trim() && addition.kind !== "file")) return "absent";
  if (addition.kind === "file")
    return text === addition.text ? "present" : text.includes(NOTICE) ? "outdated" : "handmade";
  const node = addition.kind === "json" ? entryIn(text, addition) : undefined;
  const value = addition.kind === "toml" ? tableAt(text, addition.at) : node && getNodeValue(node);
  if (value === undefined) return "absent";
  const json = JSON.stringify(value);
  // An agent may have added to the entry, and its user may have changed an option.
  if (json.includes(JSON.stringify(launcher).slice(1, -1)) || json === JSON.stringify(addition.value)) return "present";
  return json.includes(LAUNCHER) ? "outdated" : /baton.*\bmcp\b/.test(json) ? "handmade" : "taken";
}

/** Whether an entry that is there can be told for Baton's with no record of having added it. */
export const isSelfEvident = (addition: Addition): boolean =>
  addition.kind === "file" || JSON.stringify(addition.value).includes(LAUNCHER);

export function added(original: Text, addition: Addition): { text: string; before: Before } {
  const file = original === undefined ? null : original.trim() ? undefined : original;
  if (addition.kind === "file") return { text: addition.text, before: { file } };
  if (addition.kind === "toml") {
    const { text, gap } = withTable(original ?? "", addition.at, addition.value);
    return { text, before: { file, gap } };
  }
  const { at, value, isItem } = addition;
  const text = file === undefined ? (original as string) : "{}\n";
  const tree = jsonTree(text);
  let depth = isItem ? at.length : at.length - 1;
  while (!nodeAt(tree, at.slice(0, depth))) depth--;
  const holder = nodeAt(tree, at.slice(0, depth)) as Node;
  const wanted = depth === at.length ? "array" : "object";
  if (holder.type !== wanted) throw new Error(`its ${at.slice(0, depth).join(".")} is no ${wanted}`);
  const nested = at
    .slice(depth + 1)
    .reduceRight((inner, key) => ({ [key]: inner }), isItem && depth < at.length ? [value] : value);
  const inside = insideOf(text, holder);
  return {
    text: withEntry(text, holder, at[depth], nested),
    before: { file, depth, blank: inside.trim() ? undefined : inside },
  };
}

/** What was made to hold the entry goes with it, unless something else is in there by now. */
export function removed(text: string, addition: Addition, before: Before = {}): Text {
  if (addition.kind === "file") return undefined;
  const rest =
    addition.kind === "toml" ? withoutTable(text, addition.at, before.gap) : withoutJson(text, addition, before);
  const isEmpty = /^\s*(?:\{\s*\}\s*)?$/.test(rest);
  return isEmpty && before.file !== undefined ? (before.file ?? undefined) : rest;
}

function withoutJson(original: string, addition: JsonAddition, { depth = 0, blank }: Before): string {
  const entry = entryIn(original, addition);
  if (!entry) return original;
  let text = withoutEntry(original, addition.isItem ? ownPart(original, entry) : entry);
  for (let level = addition.at.length - Number(!addition.isItem); level >= depth; level--) {
    const holder = nodeAt(jsonTree(text), addition.at.slice(0, level));
    if (!holder || insideOf(text, holder).trim()) break;
    text = level > depth ? withoutEntry(text, holder) : withInside(text, holder, blank ?? "");
  }
  return text;
}

function entryIn(text: string, addition: JsonAddition): Node | undefined {
  const node = nodeAt(jsonTree(text), addition.at);
  if (!addition.isItem) return node;
  const isIt = (item: Node): boolean =>
    isSelfEvident(addition) ? isOwn(text, item) : isDeepStrictEqual(getNodeValue(item), addition.value);
  return node?.type === "array" ? node.children?.find(isIt) : undefined;
}

const isOwn = (text: string, node: Node): boolean => textOf(text, node).replaceAll("\\/", "/").includes(LAUNCHER);

/** An agent's own editor puts a user's new hook into the group that is there, which may be Baton's. */
function ownPart(text: string, item: Node): Node {
  const hooks = nodeAt(item, ["hooks"])?.children ?? [];
  return (hooks.length > 1 && hooks.find((hook) => isOwn(text, hook))) || item;
}
