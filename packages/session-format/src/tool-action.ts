import { isJsonObject, type JsonObject } from "./json-line.ts";
import type { ToolCall } from "./schema/content.ts";

export interface Replacement {
  oldText: string;
  newText: string;
}

/** What a tool call does, whichever agent's tool it is. */
export type ToolAction =
  | { kind: "shell"; command: string }
  | { kind: "read"; path: string }
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; replacements: Replacement[] }
  /** `patch` is in Codex's `*** Begin Patch` form. */
  | { kind: "patch"; paths: string[]; patch: string }
  | { kind: "other" };

const SHELL_TOOLS = new Set(["bash", "shell", "shell_command", "exec_command", "local_shell"]);
const PATCH = /^\*\*\* Begin Patch\r?\n/m;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const SCRIPT_CALL = /\btools\.(exec_command|apply_patch)\(\s*(?:\{\s*"?cmd"?\s*:\s*)?("(?:[^"\\]|\\.)*")\s*[,})]/;
const LONGEST_SCRIPT = 200_000;

export function toolAction(call: Pick<ToolCall, "name" | "arguments">): ToolAction {
  const name = call.name.toLowerCase();
  const args = call.arguments;
  if (name === "apply_patch") return patchAction(textOf(args, "input", "patch") ?? "") ?? { kind: "other" };
  if (name === "exec") return scriptAction(textOf(args, "input") ?? "") ?? { kind: "other" };
  if (SHELL_TOOLS.has(name)) {
    const command = shellCommand(args.command ?? args.cmd);
    if (command === undefined) return { kind: "other" };
    const patch = /^\s*apply_?patch\b/.test(command) && patchAction(command.replace(/^\s*\w+ +'?(?=\*)/, ""));
    return patch || { kind: "shell", command };
  }
  const path = textOf(args, "path", "file_path");
  if (path === undefined) return { kind: "other" };
  if (name === "read") return { kind: "read", path };
  if (name === "write" && typeof args.content === "string") return { kind: "write", path, content: args.content };
  if (name === "edit" || name === "multiedit") {
    const replacements = (Array.isArray(args.edits) ? args.edits : [args]).flatMap(replacementOf);
    if (replacements.length > 0) return { kind: "edit", path, replacements };
  }
  return { kind: "other" };
}

/** Codex passes an argument list, usually a shell and the script it runs. */
function shellCommand(command: unknown): string | undefined {
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  if (!command.every((word) => typeof word === "string")) return undefined;
  return command.length === 3 && /^-(l?c|Command)$/.test(command[1] as string) ? command[2] : command.join(" ");
}

/** Codex's `exec` takes JavaScript. A script that makes one call, with its text spelled out, is that call. */
function scriptAction(script: string): ToolAction | undefined {
  if (script.length > LONGEST_SCRIPT || script.split(/\btools\.\w+\(/, 3).length !== 2) return undefined;
  const [, tool, literal] = SCRIPT_CALL.exec(script) ?? [];
  try {
    const text: string = JSON.parse(literal ?? "");
    return tool === "apply_patch" ? patchAction(text) : { kind: "shell", command: text };
  } catch {
    return undefined;
  }
}

function patchAction(text: string): ToolAction | undefined {
  const start = text.search(PATCH);
  if (start === -1) return undefined;
  const end = text.lastIndexOf("*** End Patch");
  const patch = text.slice(start, end > start ? end + "*** End Patch".length : undefined);
  return { kind: "patch", patch, paths: Array.from(patch.matchAll(PATCHED_FILE), (match) => match[1] as string) };
}

function replacementOf(edit: unknown): Replacement[] {
  if (!isJsonObject(edit)) return [];
  const oldText = textOf(edit, "oldText", "old_string", "old_text");
  const newText = textOf(edit, "newText", "new_string", "new_text");
  return oldText === undefined || newText === undefined ? [] : [{ oldText, newText }];
}

function textOf(args: JsonObject, ...names: string[]): string | undefined {
  return names.map((name) => args[name]).find((value) => typeof value === "string");
}
