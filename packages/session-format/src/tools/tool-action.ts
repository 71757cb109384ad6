import { patchFiles } from "../changes/diffs.ts";
import { isJsonObject } from "../json-line.ts";
import { argument, type CallWords, textArgument, toolKind } from "./tool-meaning.ts";

export interface Replacement {
  oldText: string;
  newText: string;
}

/** What a tool call does, whichever agent's tool it is. */
export type ToolAction =
  | { kind: "shell"; command: string }
  | { kind: "read"; path: string }
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; replacements: Replacement[]; everywhere?: boolean }
  /** `patch` is in Codex's `*** Begin Patch` form. */
  | { kind: "patch"; paths: string[]; patch: string }
  | { kind: "other" };

const PATCH = /^\*\*\* Begin Patch\r?\n/m;
const SCRIPT_CALL = /\btools\.(exec_command|apply_patch)\(\s*(?:\{\s*"?cmd"?\s*:\s*)?("(?:[^"\\]|\\.)*")\s*[,})]/;
/** A patch is as often put in a variable first. */
const SCRIPT_PATCH = /\b(\w+) = ("\*\*\* Begin Patch(?:[^"\\]|\\.)*");?\s+[^"]{0,80}\btools\.apply_patch\(\1\)/;
const LONGEST_SCRIPT = 200_000;

export function toolAction(call: CallWords): ToolAction {
  const kind = toolKind(call);
  if (kind === "patch") return patchAction(textArgument(call, "input") ?? "") ?? { kind: "other" };
  if (kind === "script") return scriptAction(textArgument(call, "input") ?? "") ?? { kind: "other" };
  if (kind === "shell") {
    const command = shellCommand(argument(call, "command"));
    if (command === undefined) return { kind: "other" };
    const patch = /^\s*apply_?patch\b/.test(command) && patchAction(command.replace(/^\s*\w+ +'?(?=\*)/, ""));
    return patch || { kind, command };
  }
  const path = textArgument(call, "path");
  if (path === undefined) return { kind: "other" };
  if (kind === "read") return { kind, path };
  const content = textArgument(call, "content");
  if (kind === "write" && content !== undefined) return { kind, path, content };
  const replacements = kind === "edit" ? replacementsOf(call) : [];
  if (replacements.length === 0) return { kind: "other" };
  return { kind: "edit", path, replacements, everywhere: argument(call, "everywhere") === true || undefined };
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
  const paths = patchFiles(patch).flatMap(({ path, movedTo }) => [path, movedTo ?? ""].filter(Boolean));
  return { kind: "patch", patch, paths };
}

function replacementsOf(call: CallWords): Replacement[] {
  const edits = argument(call, "edits");
  return (Array.isArray(edits) ? edits.filter(isJsonObject) : [call.arguments]).flatMap((edit) => {
    const [oldText, newText] = [textArgument(call, "oldText", edit), textArgument(call, "newText", edit)];
    return oldText === undefined || newText === undefined ? [] : { oldText, newText };
  });
}
