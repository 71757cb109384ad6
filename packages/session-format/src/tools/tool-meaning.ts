import { ARGUMENTS, TOOLS } from "../agent-words.ts";
import type { JsonObject } from "../json-line.ts";

export type ToolKind = keyof typeof TOOLS | "other";
export type ArgumentRole = keyof typeof ARGUMENTS;

/**
 * What a tool is, and its agent's word for each argument and for a step's status. It is stored on the call, so that it
 * reaches a page or a copy, where there is no adapter to ask. A word that is left out is looked for under the known ones.
 */
export type ToolMeaning = { kind: ToolKind } & {
  [Word in ArgumentRole | "in_progress" | "completed" | "cancelled"]?: string;
};

/** As much of a call as tells what it does. `meaning` comes unchecked from a file. */
export interface CallWords {
  name: string;
  arguments: JsonObject;
  meaning?: ToolMeaning;
}

const KINDS = new Map<unknown, ToolKind>(
  Object.entries(TOOLS).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind])),
);

export function toolKind({ name, arguments: args, meaning }: CallWords): ToolKind {
  // This one tool of Copilot CLI is several, chosen by an argument.
  return meaning?.kind ?? KINDS.get(name === "str_replace_editor" ? args.command : name.toLowerCase()) ?? "other";
}

/** The name under which `fields`, the call's arguments or an item in them, has the value for `role`. */
export function argumentName(call: CallWords, role: ArgumentRole, fields = call.arguments): string | undefined {
  const own = call.meaning?.[role];
  const names: readonly string[] = typeof own === "string" ? [own] : ARGUMENTS[role];
  return names.find((name) => Object.hasOwn(fields, name) && fields[name] !== undefined && fields[name] !== null);
}

export function argument(call: CallWords, role: ArgumentRole, fields = call.arguments): unknown {
  const name = argumentName(call, role, fields);
  return name === undefined ? undefined : fields[name];
}

export function textArgument(call: CallWords, role: ArgumentRole, fields = call.arguments): string | undefined {
  const value = argument(call, role, fields);
  return typeof value === "string" ? value : undefined;
}

/** Whether a tool's result is a model's own words, such as a subagent's report. Takes the call, or else the tool's name. */
export function reportsInMarkdown(tool: CallWords | string): boolean {
  const kind = toolKind(typeof tool === "string" ? { name: tool, arguments: {} } : tool);
  return kind === "report" || kind === "proposal";
}
