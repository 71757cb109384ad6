import { isJsonObject } from "../json-line.ts";
import type { Message } from "../schema/message.ts";
import { argument, type CallWords, textArgument, toolKind } from "./tool-meaning.ts";

export interface Todo {
  content: string;
  status: "pending" | "in_progress" | "completed";
}

const STATUSES = ["in_progress", "completed", "cancelled"] as const;
const KNOWN_WORDS: CallWords = { name: "", arguments: {} };

/** The status in a call's arguments, or in an item of them. One that Baton has no word for stays as it is. */
export function stepStatus(call: CallWords, fields = call.arguments): string | undefined {
  const own = textArgument(call, "status", fields);
  return own && (STATUSES.find((status) => call.meaning?.[status] === own) ?? own);
}

/** The readable items of a todo list or plan, in the words of the call that holds it. */
export function planSteps(list: readonly unknown[], call = KNOWN_WORDS): { text: string; status: string }[] {
  return list.filter(isJsonObject).flatMap((item) => {
    const text = textArgument(call, "step", item);
    return text === undefined ? [] : { text, status: stepStatus(call, item) ?? "pending" };
  });
}

/** The work in a stored list, without what was given up. Undefined if it is no list. */
export function readTodos(list: unknown, call = KNOWN_WORDS): Todo[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return planSteps(list, call)
    .filter(({ status }) => status !== "abandoned" && status !== "cancelled")
    .map(({ text, status }) => ({
      content: text,
      status: status === "in_progress" || status === "completed" ? status : "pending",
    }));
}

/** The list that a message sets, if it sets one. */
export function todosSetBy(message: Message): Todo[] | undefined {
  if (message.role === "assistant") {
    const call = message.content.findLast((block) => block.type === "toolCall" && toolKind(block) === "plan");
    return call?.type === "toolCall" ? readTodos(argument(call, "todos"), call) : undefined;
  }
  if (message.role !== "toolResult" || message.isError || !isJsonObject(message.details)) return undefined;
  if (toolKind({ name: message.toolName, arguments: {} }) !== "planInResult") return undefined;
  const { todos, phases } = message.details;
  return readTodos(Array.isArray(phases) ? phases.flatMap((phase) => phase?.tasks) : todos);
}
