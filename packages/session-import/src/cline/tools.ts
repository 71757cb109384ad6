import {
  isJsonObject,
  type JsonObject,
  type Replacement,
  type ToolCall,
  type ToolMeaning,
} from "@baton/session-format";
import { objectsOf, textOf } from "../loose-json.ts";

const BLOCKS: ToolMeaning = { kind: "edit", edits: "diff" };
const REPORT: ToolMeaning = { kind: "report" };

/** The tools of Cline's sessions, of its tasks, and of Kilo Code's. No name has two meanings among them. */
const MEANINGS: Record<string, ToolMeaning> = {
  run_commands: { kind: "shell", command: "commands" },
  execute_command: { kind: "shell" },
  read_files: { kind: "read" },
  read_file: { kind: "read" },
  write_to_file: { kind: "write" },
  new_rule: { kind: "write" },
  replace_in_file: BLOCKS,
  apply_diff: BLOCKS,
  search_and_replace: { kind: "edit", edits: "operations", oldText: "search", newText: "replace" },
  search_replace: { kind: "edit" },
  edit_file: { kind: "edit" },
  insert_content: { kind: "other", inserted: "content" },
  apply_patch: { kind: "patch" },
  list_files: { kind: "list" },
  search_files: { kind: "grep", pattern: "regex", glob: "file_pattern" },
  update_todo_list: { kind: "plan" },
  focus_chain: { kind: "plan", todos: "task_progress" },
  ask_question: { kind: "question" },
  spawn_agent: REPORT,
  use_subagents: REPORT,
  new_task: REPORT,
};

/** The tools through which the model speaks to the user, each with the argument that holds its words. */
const SPEECH = new Map<unknown, string>([
  ["attempt_completion", "result"],
  ["ask_followup_question", "question"],
  ["plan_mode_respond", "response"],
  ["plan_mode_response", "response"],
  ["act_mode_respond", "response"],
  ["submit_and_exit", "summary"],
]);

const OTHER_TOOLS = `access_mcp_resource browser_action codebase_search condense delete_file fast_edit_file
  fetch_instructions generate_explanation generate_image inspect_site list_code_definition_names load_mcp_documentation
  report_bug run_slash_command summarize_task switch_mode use_mcp_tool use_skill web_fetch web_search write_file`;

export const TOOL_NAMES = [...Object.keys(MEANINGS), ...SPEECH.keys(), ...OTHER_TOOLS.split(/\s+/)] as string[];

export const isSpeech = (name: unknown): boolean => SPEECH.has(name);

/** What the user read of a call that speaks, with the answers that it offered. */
export function speechOf({ name, arguments: args }: ToolCall): string {
  const offered = args.options ?? args.follow_up;
  const options = Array.isArray(offered)
    ? offered.map((option) => textOf(option?.text ?? option))
    : Array.from(
        (textOf(offered) ?? "").matchAll(/<suggest[^>]*>([^<]*)|"((?:[^"\\]|\\.)*)"/g),
        (one) => one[1] ?? one[2],
      );
  const list = options.flatMap((option) => (option ? `- ${option.trim()}` : [])).join("\n");
  return [textOf(args[SPEECH.get(name) as string]), list].filter(Boolean).join("\n\n");
}

/** The call with its meaning. One that runs several commands, or reads or edits several files, becomes one for each. */
export function callsOf(call: ToolCall): ToolCall[] {
  const parts = partsOf(call);
  return (parts.length > 0 ? parts : [call.arguments]).map((args, at) => ({
    ...call,
    id: at === 0 ? call.id : `${call.id}_${at + 1}`,
    arguments: withLists(call.name, args),
    meaning: meaningOf(call.name, args),
  }));
}

function partsOf({ name, arguments: args }: ToolCall): JsonObject[] {
  if (name === "run_commands") return [args.commands ?? args.command ?? []].flat().map(commandOf);
  if (name === "read_files") return [args.files ?? args.paths ?? args.file_paths ?? []].flat().map(fileOf);
  const files = textOf(args.args)?.split("<file>").slice(1).map(fileInXml) ?? objectsOf(args.files);
  // Several files that were read have one long result, which cannot be parted.
  return name === "apply_diff" || (name === "read_file" && files.length === 1) ? files : [];
}

const commandOf = (one: unknown): JsonObject => ({
  commands: isJsonObject(one) ? [one.command, one.args ?? []].flat() : [one],
});
const fileOf = (one: unknown): JsonObject => (isJsonObject(one) ? one : { path: one });
const fileInXml = (xml: string): JsonObject => ({
  path: /<path>([^<]*)/.exec(xml)?.[1]?.trim(),
  ...(xml.includes("<diff>") && { diff: xml.replace(/<content>(<!\[CDATA\[)?|(\]\]>)?<\/content>/g, "\n") }),
});

function meaningOf(name: string, args: JsonObject): ToolMeaning | undefined {
  if (name === "editor") {
    if (args.insert_line) return { kind: "other", inserted: "new_text" };
    return typeof args.old_text === "string" ? { kind: "edit" } : { kind: "write", content: "new_text" };
  }
  // Another model works out the edit, so only the new lines are known.
  if ("code_edit" in args) return { kind: "other", path: "target_file", inserted: "code_edit" };
  const meaning = Object.hasOwn(MEANINGS, name) ? MEANINGS[name] : undefined;
  return meaning && !args.path && args.absolutePath ? { ...meaning, path: "absolutePath" } : meaning;
}

/** Edits and todos are written as text. As lists, the rest of Baton understands them. */
function withLists(name: string, args: JsonObject): JsonObject {
  const { edits, todos = "todos", kind } = MEANINGS[name] ?? {};
  const [key, parse] = edits === "diff" ? [edits, replacementsIn] : [todos, todosIn];
  const list = edits === "diff" || kind === "plan" ? parse(textOf(args[key]) ?? "") : [];
  return list.length > 0 ? { ...args, [key]: list } : args;
}

function replacementsIn(diff: string): Replacement[] {
  const blocks = diff.replaceAll("\r\n", "\n").split(/^[-<]{3,} SEARCH>? *\n/m);
  return blocks.slice(1).flatMap((block) => {
    const [body = ""] = block.replace(/^(?::\w+_line: *\d+ *\n)+(?:-{7}\n)?|^-{7}\n/, "").split(/^[+>]{3,} REPLACE/m);
    const divider = /^={3,} *(?:\n|$)/m.exec(body);
    if (!divider) return [];
    return { oldText: body.slice(0, divider.index), newText: body.slice(divider.index + divider[0].length) };
  });
}

function todosIn(checklist: string): JsonObject[] {
  return Array.from(checklist.matchAll(/^[ \t]*(?:[-*] *)?\[([ xX~-])\] *(.+)/gm), ([, mark, content]) => ({
    content,
    status: mark === " " ? "pending" : mark?.toLowerCase() === "x" ? "completed" : "in_progress",
  }));
}
