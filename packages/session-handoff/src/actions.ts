import {
  argument,
  diffLines,
  hunksIn,
  type MessageOf,
  patchFiles,
  pathFrom,
  type ToolCall,
  textArgument,
  todosSetBy,
  toolAction,
  toolKind,
} from "@baton/session-format";
import type { Action, ShellWord } from "./parts.ts";

/** Where a session's commands run. */
export interface Shell {
  cwd: string;
  shellWord: ShellWord;
}

/** What a call of any agent did. Empty for a tool that other agents have nothing like. */
export function actionsOf(
  call: ToolCall,
  result: MessageOf<"toolResult"> | undefined,
  { cwd, shellWord }: Shell,
): Action[] {
  const todos = todosSetBy({ role: "assistant", content: [call] }) ?? (result && todosSetBy(result));
  if (todos) return [{ kind: "plan", todos }];

  const named = textArgument(call, "folder");
  const folder = named ? pathFrom(cwd, named) : cwd;
  const run = (words: string[]): Action => ({ kind: "shell", command: words.map(shellWord).join(" ") });
  const action = toolAction(call);
  switch (action.kind) {
    case "shell":
      return [{ kind: "shell", command: (folder === cwd ? "" : `cd ${shellWord(folder)} && `) + action.command }];
    case "read":
      return [{ kind: "read", path: pathFrom(cwd, action.path), ...lineRange(call) }];
    case "write":
    case "edit":
      return [{ ...action, path: pathFrom(cwd, action.path) }];
    case "patch":
      return patchActions(action.patch, folder, run);
    default: {
      const words = searchCommand(call);
      return words ? [run(words)] : [];
    }
  }
}

/** The writes, edits, moves and removals that a patch stands for. */
function patchActions(patch: string, folder: string, run: (words: string[]) => Action): Action[] {
  return patchFiles(patch).flatMap(({ verb, path: given, movedTo, diff }): Action[] => {
    if (!verb) return [];
    const path = pathFrom(folder, given);
    if (verb === "Delete") return [run(["rm", path])];
    const lines = diffLines(diff);
    if (verb === "Add") return [{ kind: "write", path, content: lines.map(({ text }) => `${text}\n`).join("") }];
    const replacements = hunksIn(lines)
      .map(({ before, after }) => ({ oldText: before.join("\n"), newText: after.join("\n") }))
      .filter(({ oldText, newText }) => oldText !== newText);
    const edits: Action[] = replacements.length > 0 ? [{ kind: "edit", path, replacements }] : [];
    return movedTo ? [...edits, run(["mv", path, pathFrom(folder, movedTo)])] : edits;
  });
}

function lineRange(call: ToolCall): { firstLine?: number; lines?: number } {
  const firstLine = positive(argument(call, "firstLine"));
  const lastLine = positive(argument(call, "lastLine")) ?? 0;
  return { firstLine, lines: positive(argument(call, "lineCount") ?? lastLine - (firstLine ?? 1) + 1) };
}

const positive = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : undefined;

/** Which search tools an agent offers changes with its version and model. Every agent has a shell. */
function searchCommand(call: ToolCall): string[] | undefined {
  const kind = toolKind(call);
  const pattern = textArgument(call, "pattern");
  const place = textArgument(call, "path") || textArgument(call, "folder") || ".";
  if (kind === "list") return ["ls", place];
  if (!pattern) return undefined;
  if (kind === "glob") return ["rg", "--files", "-g", pattern, place];
  if (kind !== "grep") return undefined;
  const files = textArgument(call, "glob");
  const anyCase = argument(call, "ignoreCase") === true;
  return ["rg", ...(anyCase ? ["-i"] : []), ...(files ? ["-g", files] : []), "-e", pattern, place];
}
