import { posix } from "node:path";
import {
  type FinishedCall,
  type JsonObject,
  type MessageOf,
  namedPaths,
  type ToolCall,
  todosSetBy,
  toolAction,
} from "@baton/session-format";
import { platform } from "@baton/session-store";
import { textOf } from "../loose-json.ts";
import { patchActions } from "./patch.ts";
import type { Action } from "./writer.ts";

/** Absolute, under the home folder, on a drive, or a URL. */
const NOT_RELATIVE = /^([/\\~]|[A-Za-z][\w+.-]*:[/\\])/;

/** What a call of any agent did in the folder `cwd`. Empty for a tool that other agents have nothing like. */
export function actionsOf(call: ToolCall, result: MessageOf<"toolResult"> | undefined, cwd: string): Action[] {
  const args = call.arguments;
  const todos = todosSetBy({ role: "assistant", content: [call] }) ?? (result && todosSetBy(result));
  if (todos) return [{ kind: "plan", todos }];

  const named = textOf(args.workdir ?? args.dir_path ?? args.cwd);
  const folder = named ? within(cwd, named) : cwd;
  const action = toolAction(call);
  switch (action.kind) {
    case "shell": {
      const move = folder === cwd ? "" : `cd ${platform.shellWord(folder)} && `;
      return [{ kind: "shell", command: move + action.command }];
    }
    case "read":
      return [{ kind: "read", path: within(cwd, action.path), ...lineRange(args) }];
    case "write":
      return [{ ...action, path: within(cwd, action.path) }];
    case "edit": {
      const everywhere = (args.replace_all ?? args.replaceAll ?? args.allow_multiple) === true || undefined;
      return [{ ...action, path: within(cwd, action.path), everywhere }];
    }
    case "patch":
      return patchActions(action.patch, (path) => within(folder, path));
    default: {
      const words = searchCommand(call.name.toLowerCase(), args);
      return words ? [{ kind: "shell", command: words.map(platform.shellWord).join(" ") }] : [];
    }
  }
}

/** The files that a call in the folder `cwd` changed. */
export function changedPaths(finished: FinishedCall<unknown>, cwd: string): string[] {
  const folder = within(cwd, textOf(finished.call.arguments.workdir) ?? ".");
  return namedPaths(finished).map((path) => within(folder, path.trim()));
}

function within(folder: string, path: string): string {
  return NOT_RELATIVE.test(path) || !folder.startsWith("/") ? path : posix.resolve(folder, path);
}

function lineRange({ offset, limit, start_line, end_line }: JsonObject): { firstLine?: number; lines?: number } {
  const firstLine = positive(offset ?? start_line);
  return { firstLine, lines: positive(limit ?? (positive(end_line) ?? 0) - (firstLine ?? 1) + 1) };
}

const positive = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : undefined;

/** Which search tools an agent offers changes with its version and model. Every agent has a shell. */
function searchCommand(name: string, args: JsonObject): string[] | undefined {
  const pattern = textOf(args.pattern);
  const place = textOf(args.path ?? args.dir_path) ?? ".";
  if (name === "ls" || name === "list" || name === "list_directory") return ["ls", place];
  if (!pattern) return undefined;
  if (name === "glob" || name === "find") return ["rg", "--files", "-g", pattern, place];
  if (name !== "grep" && name !== "grep_search" && name !== "rg") return undefined;
  const files = textOf(args.glob ?? args.include ?? args.include_pattern);
  const anyCase = (args["-i"] ?? args.ignoreCase) === true;
  return ["rg", ...(anyCase ? ["-i"] : []), ...(files ? ["-g", files] : []), "-e", pattern, place];
}
