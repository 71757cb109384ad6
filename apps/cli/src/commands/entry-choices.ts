import { type EntryNode, promptText, type Session, sessionLabels } from "@baton/session-format";
import type { App } from "../app.ts";
import type { Choice } from "../ui/ui.ts";
import { age, unbroken } from "../ui/wording.ts";
import type { SlicedWork } from "./read-in-slices.ts";
import { outlineOf, short, TreeRow } from "./tree-row.ts";

const DEEPEST_INDENT = 24;

/** Refuses up front while the agent works, rather than after the user has chosen. */
export function assertIdle({ runtime }: App, action: string): void {
  if (runtime.session.isStreaming) {
    throw Object.assign(new Error(`Cannot ${action} while the agent is streaming`), { code: "streaming" });
  }
}

/** The prompts of the active branch, oldest first. */
export function* promptChoices(session: Session): SlicedWork<Choice<string>[]> {
  const labels = sessionLabels(session);
  const choices: Choice<string>[] = [];
  for (const node of session.path()) {
    yield;
    if (outlineOf(session, node).kind !== "user") continue;
    const entry = session.entry(node);
    const text = promptText(entry);
    if (text === undefined) continue;
    choices.push({ label: short(text), value: entry.id, tag: labels.get(entry.id), detail: age(entry.timestamp) });
  }
  return choices;
}

/** What was said and done on every branch, each under what it follows. `current` is where the active branch ends. */
export function* treeChoices(session: Session): SlicedWork<{ choices: TreeRow[]; current: string | undefined }> {
  const labels = sessionLabels(session);
  const children = new Map<string | null, EntryNode[]>();
  for (const node of session.nodes) append(children, node.parentId, node);

  const shown = new Map<TreeRow | undefined, TreeRow[]>();
  let current: TreeRow | undefined;
  const roots = children.get(null)?.toReversed() ?? [];
  const pending: { node: EntryNode; parent?: TreeRow; under?: TreeRow }[] = roots.map((node) => ({ node }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield;
    const { node } = next;
    const row = new TreeRow(session, node, next.parent);
    row.tag = labels.get(node.id);
    const under = row.outline.shown || row.tag ? row : next.under;
    if (under === row) append(shown, next.under, row);
    if (node.id === session.leafId) current = under;
    for (const child of children.get(node.id)?.toReversed() ?? []) pending.push({ node: child, parent: row, under });
  }
  if (current) current.detail = "current";
  return { choices: withIndents(shown), current: current?.value };
}

/** Reads each row's label, which filtering and printing need. */
export function* readLabels(rows: TreeRow[]): SlicedWork<true> {
  for (const row of rows) {
    row.read();
    yield;
  }
  return true;
}

export function choiceLines(choices: Choice<string>[], current?: string): string {
  const line = ({ value, indent = "", tag, label }: Choice<string>): string =>
    `${value}  ${indent}${tag ? `[${tag}] ` : ""}${label}${value === current ? "  (current)" : ""}`;
  return choices.map(line).map(unbroken).join("\n");
}

/** Only a parting of ways indents, so a long conversation stays at the left edge. */
function withIndents(shown: Map<TreeRow | undefined, TreeRow[]>): TreeRow[] {
  const ordered: TreeRow[] = [];
  const pending: { row: TreeRow; below: string }[] = [];
  const queue = (parent: TreeRow | undefined, indent: string): void => {
    const siblings = shown.get(parent) ?? [];
    siblings.toReversed().forEach((row, index) => {
      const [own, below] = siblings.length === 1 ? ["", ""] : index === 0 ? ["└ ", "  "] : ["├ ", "│ "];
      row.indent = indent + own;
      pending.push({ row, below: (indent + below).slice(-DEEPEST_INDENT) });
    });
  };
  queue(undefined, "");
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next.row);
    queue(next.row, next.below);
  }
  return ordered;
}

function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
