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

/** Each agent's names for its tools, in lower case. */
const TOOL_NAMES = {
  shell: "bash powershell shell shell_command exec_command local_shell run_shell_command",
  read: "read read_file view",
  write: "write write_file create",
  edit: "edit multiedit replace str_replace",
  patch: "apply_patch patch",
  script: "exec",
};
const TOOLS = new Map(
  Object.entries(TOOL_NAMES).flatMap(([kind, names]) => names.split(" ").map((name) => [name, kind] as const)),
);
const PATCH = /^\*\*\* Begin Patch\r?\n/m;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const SCRIPT_CALL = /\btools\.(exec_command|apply_patch)\(\s*(?:\{\s*"?cmd"?\s*:\s*)?("(?:[^"\\]|\\.)*")\s*[,})]/;
/** A patch is as often put in a variable first. */
const SCRIPT_PATCH = /\b(\w+) = ("\*\*\* Begin Patch(?:[^"\\]|\\.)*");?\s+[^"]{0,80}\btools\.apply_patch\(\1\)/;
const LONGEST_SCRIPT = 200_000;

export function toolAction(call: Pick<ToolCall, "name" | "arguments">): ToolAction {
  const args = call.arguments;
  // This one tool of Copilot CLI is several, chosen by an argument.
  const name = call.name === "str_replace_editor" ? textOf(args, "command") : call.name.toLowerCase();
  const tool = TOOLS.get(name ?? "");
  if (tool === "patch") return patchAction(textOf(args, "input", "patch", "patchText") ?? "") ?? { kind: "other" };
  if (tool === "script") return scriptAction(textOf(args, "input") ?? "") ?? { kind: "other" };
  if (tool === "shell") {
    const command = shellCommand(args.command ?? args.cmd);
    if (command === undefined) return { kind: "other" };
    const patch = /^\s*apply_?patch\b/.test(command) && patchAction(command.replace(/^\s*\w+ +'?(?=\*)/, ""));
    return patch || { kind: "shell", command };
  }
  const path = textOf(args, "path", "file_path", "filePath", "absolute_path");
  if (path === undefined) return { kind: "other" };
  if (tool === "read") return { kind: "read", path };
  const content = textOf(args, "content", "file_text");
  if (tool === "write" && content !== undefined) return { kind: "write", path, content };
  if (tool === "edit") {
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
  const [, tool = "apply_patch", literal = SCRIPT_PATCH.exec(script)?.[2]] = SCRIPT_CALL.exec(script) ?? [];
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
  const oldText = textOf(edit, "oldText", "old_string", "old_text", "oldString", "old_str");
  const newText = textOf(edit, "newText", "new_string", "new_text", "newString", "new_str");
  return oldText === undefined || newText === undefined ? [] : [{ oldText, newText }];
}

function textOf(args: JsonObject, ...names: string[]): string | undefined {
  return names.map((name) => args[name]).find((value) => typeof value === "string");
}
