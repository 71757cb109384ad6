import { isJsonObject, type JsonObject, type ToolCall, type ToolMeaning } from "@baton/session-format";
import { callBlock } from "../bodies.ts";

/** The editor, the CLI and each model have their own names for the same tools. */
const KINDS: [RegExp, ToolMeaning["kind"]][] = [
  [/^(run_terminal_(cmd|command(_v2)?)|Shell)$/, "shell"],
  [/^(read_file(_v2)?|Read(File)?)$/, "read"],
  [/^(write|Write)$/, "write"],
  [/^(edit_file(_v2)?|search_replace|StrReplace|MultiEdit|MultiStrReplace)$/, "edit"],
  [/^(apply_patch|ApplyPatch)$/, "patch"],
  [/^(list_dir(_v2)?|LS)$/, "list"],
  [/^(glob_file_search|Glob)$/, "glob"],
  [/^(grep(_search)?|ripgrep_raw_search|Grep|rg)$/, "grep"],
  [/^(todo_write|TodoWrite)$/, "plan"],
  [/^(ask_question|AskQuestion)$/, "question"],
  [/^(create_plan|CreatePlan)$/, "proposal"],
  [/^(task(_v2)?|Task|Subagent|web_search|WebSearch)$/, "report"],
];

/** Their names for arguments that no other agent uses. */
const ARGUMENTS = {
  path: [
    ...["target_file", "targetFile", "relativeWorkspacePath", "relative_workspace_path"],
    ...["target_directory", "targetDirectory", "directoryPath"],
  ],
  folder: ["working_directory"],
  content: ["contents"],
  firstLine: ["start_line_one_indexed"],
  lastLine: ["end_line_one_indexed_inclusive"],
  pattern: ["glob_pattern", "globPattern", "query"],
};

export function callOf(id: string, name: unknown, given: unknown): ToolCall {
  const args: JsonObject = isJsonObject(given) ? given : given ? { input: given } : {};
  const call = callBlock(id, name, args);
  const kind = KINDS.find(([names]) => names.test(call.name))?.[1];
  if (!kind) return call;
  const words = Object.entries(ARGUMENTS).flatMap(([role, names]) => {
    const own = names.find((name) => Object.hasOwn(args, name));
    return own ? [[role, own]] : [];
  });
  // With `merge`, the call holds only the steps that changed.
  const isPartial = kind === "plan" && args.merge === true;
  return { ...call, meaning: { ...Object.fromEntries(words), kind: isPartial ? "other" : kind } };
}
