import type { JsonObject, ToolMeaning } from "@baton/session-format";
import type { Result } from "../bodies.ts";
import { objectsOf, textOf } from "../loose-json.ts";

export interface Call {
  id: string;
  name: string;
  args: JsonObject;
  /** Set where the name does not tell it. */
  meaning?: ToolMeaning;
  result?: Result;
  /** What a subagent that it started did. */
  inner?: Call[];
}

/** One reply of the model, with the results of its calls. */
export interface Round {
  id?: string;
  time?: unknown;
  thinking: string;
  text: string;
  calls: Call[];
}

/** The editor shows an edit as its new text and a range, so the text that it replaced is unknown. */
export const SHOWN_EDIT: ToolMeaning = { kind: "other", inserted: "newText" };

export const MEANINGS = new Map<string, ToolMeaning>([
  ["run_in_terminal", { kind: "shell" }],
  ["read_file", { kind: "read", firstLine: "startLine", lastLine: "endLine" }],
  ["create_file", { kind: "write" }],
  ["replace_string_in_file", { kind: "edit" }],
  ["multi_replace_string_in_file", { kind: "edit", edits: "replacements" }],
  ["insert_edit_into_file", { kind: "other", inserted: "code" }],
  ["edit_notebook_file", { kind: "other", inserted: "newCode" }],
  ["apply_patch", { kind: "patch" }],
  ["list_dir", { kind: "list" }],
  ["file_search", { kind: "glob", pattern: "query" }],
  ["grep_search", { kind: "grep", pattern: "query", glob: "includePattern" }],
  ["manage_todo_list", { kind: "plan", todos: "todoList", step: "title", in_progress: "in-progress" }],
  ["vscode_askQuestions", { kind: "question" }],
  ["ask_questions", { kind: "question" }],
  ["runSubagent", { kind: "report" }],
  ["search_subagent", { kind: "report" }],
  ["execution_subagent", { kind: "report" }],
]);

/** The tools whose id in the editor is more than another spelling of the name that the model uses. */
const NAMES = new Map([
  ["copilot_replaceString", "replace_string_in_file"],
  ["copilot_multiReplaceString", "multi_replace_string_in_file"],
  ["copilot_insertEdit", "insert_edit_into_file"],
  ["copilot_editNotebook", "edit_notebook_file"],
  ["copilot_listDirectory", "list_dir"],
  ["copilot_findFiles", "file_search"],
  ["copilot_findTextInFiles", "grep_search"],
  ["copilot_searchCodebase", "semantic_search"],
  ["copilot_fetchWebPage", "fetch_webpage"],
]);

/** An agent that only runs in the chat view, such as Copilot CLI, has labels for ids: "Edit File". */
export function nameOf(toolId: string): string {
  const name = toolId.startsWith("copilot_")
    ? toolId.slice("copilot_".length).replace(/(?<=[a-z])[A-Z]/g, "_$&")
    : toolId.replace(/\s+/g, "_");
  return NAMES.get(toolId) ?? (name === toolId ? name : name.toLowerCase());
}

export const editsFiles = (name: string): boolean => /edit|replace|patch|^create_file$|^write$/i.test(name);

/** Baton's edits name one file each, so a call that replaces text in several becomes one call for each. */
export function onePerFile(call: Call): Call[] {
  const replacements = call.name === "multi_replace_string_in_file" ? objectsOf(call.args.replacements) : [];
  const files = [...new Set(replacements.map(({ filePath }) => textOf(filePath)))];
  if (files.length === 0) return [call];
  return files.map((filePath, at) => ({
    ...call,
    id: at === 0 ? call.id : `${at}_${call.id}`,
    args: { ...call.args, filePath, replacements: replacements.filter((one) => textOf(one.filePath) === filePath) },
  }));
}
