import type { JsonObject } from "@baton/session-format";
import { textBlock } from "../bodies.ts";
import { jsonIn, textOf } from "../loose-json.ts";
import { HEADING } from "./results.ts";
import { isSpeech } from "./tools.ts";
import { isEnvironment } from "./typed-text.ts";

/** The editor's names for the tools. */
const TOOLS = new Map<unknown, string>([
  ["readFile", "read_file"],
  ["newFileCreated", "write_to_file"],
  ["editedExistingFile", "replace_in_file"],
  ["appliedDiff", "apply_diff"],
  ["listFilesTopLevel", "list_files"],
  ["listFilesRecursive", "list_files"],
  ["searchFiles", "search_files"],
]);
/** Rows that repeat a result or a count, or only tell of progress. */
const BOOKKEEPING =
  /^(?:api_req_|auto_approval_|checkpoint_|error_retry|task_progress|deleted_api_reqs|subagent_usage|mcp_server_)|_(?:output|result)$/;
/** Where the blocks of a request begin, which the editor shows as one text. */
const BLOCK_START =
  /\n\n(?=\[\w+(?: [^\n]*)?\] Result:|\[\w+ for '|\[TASK RESUMPTION|<environment_details>|The user (?:has )?provided|\s{0,8}# (?:task_progress|TODO LIST|Todo List))/;

export const isRow = (record: JsonObject): boolean => "ts" in record && ("say" in record || "ask" in record);

/** The messages of a task whose history is gone, made from the rows that the editor showed. */
export function messagesIn(rows: JsonObject[]): JsonObject[] {
  const messages: JsonObject[] = [];
  const unknown: JsonObject[] = [];
  for (const [at, row] of rows.entries()) {
    const kind = at === 0 && row.say === "text" ? "task" : (row.say ?? row.ask);
    const isInput = kind === "task" || kind === "user_feedback" || kind === "api_req_started";
    const role = isInput ? "user" : "assistant";
    const content = blocksOf(kind, textOf(row.text) ?? "", row);
    const last = messages.at(-1);
    if (!content) unknown.push(row);
    else if (last?.role === role) (last.content as object[]).push(...content);
    else if (content.length > 0 || isInput) messages.push({ role, content, ts: row.ts });
  }
  // Among the others, one would part a call from its result.
  return [...messages, ...unknown];
}

function blocksOf(kind: unknown, text: string, { ts }: JsonObject): object[] | undefined {
  const call = (name: string, input: JsonObject): object[] => [{ type: "tool_use", id: `row_${ts}`, name, input }];
  if (kind === "load_mcp_documentation") return call(kind, {});
  if (kind && !text) return [];
  switch (kind) {
    case "task":
    case "user_feedback":
      return [textBlock(`<feedback>\n${text}\n</feedback>`)];
    case "api_req_started":
      return (textOf(jsonIn(text).request) ?? "")
        .replace(/^\[Tool\]\n/gm, "")
        .split(BLOCK_START)
        .flatMap(resultIn);
    case "reasoning":
      return [{ type: "reasoning", text }];
    case "text":
    case "completion_result":
      return [textBlock(text.replace(/HAS_CHANGES$/, ""))];
    case "followup":
      return call("ask_followup_question", { question: text, ...jsonIn(text) });
    case "plan_mode_respond":
      return call(kind, { response: text, ...jsonIn(text) });
    case "command":
      return call("execute_command", { command: text.replace(/REQ_APP$/, "") });
    case "use_mcp_server":
      return call("use_mcp_tool", jsonIn(text));
    case "browser_action_launch":
      return call("browser_action", { action: "launch", url: text });
    case "browser_action":
      return call(kind, jsonIn(text));
    case "tool": {
      const { tool, path, regex, content, diff = content } = jsonIn(text);
      const name = TOOLS.get(tool) ?? textOf(tool) ?? "unknown";
      if (!/^(?:write|replace|apply)/.test(name)) return call(name, { path, regex });
      const isWhole = name === "write_to_file" || !/^[-<]{3,} SEARCH/m.test(textOf(diff) ?? "");
      return isWhole && textOf(content) ? call("write_to_file", { path, content }) : call(name, { path, diff });
    }
    default:
      return BOOKKEEPING.test(`${kind}`) ? [] : undefined;
  }
}

/** What the user typed has rows of its own, so it is not taken from here too. */
function resultIn(text: string): object[] {
  const [heading, name] = HEADING.exec(text) ?? [];
  if (!heading || isSpeech(name)) return isEnvironment(text) ? [textBlock(text)] : [];
  const [result = ""] = text
    .slice(heading.length)
    .replace(/^\n/, "")
    .split(/(?<=provided the following \w+:)\n<feedback>/);
  return [textBlock(heading + result)];
}
