import { isJsonObject } from "./json-line.ts";
import type { Message } from "./schema/message.ts";

export interface Todo {
  content: string;
  status: "pending" | "in_progress" | "completed";
}

/** The readable items of a todo list or plan as any agent stores it. Each status is that agent's own word. */
export function planSteps(list: readonly unknown[]): { text: string; status: string }[] {
  return list.filter(isJsonObject).flatMap(({ content, step, description, status }) => {
    const text = content ?? step ?? description;
    return typeof text === "string" ? { text, status: typeof status === "string" ? status : "pending" } : [];
  });
}

/** The work in a stored list, without what was given up. Undefined if it is no list. */
export function readTodos(list: unknown): Todo[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return planSteps(list)
    .filter(({ status }) => status !== "abandoned" && status !== "cancelled")
    .map(({ text, status }) => ({
      content: text,
      status: status === "in_progress" || status === "completed" ? status : "pending",
    }));
}

/** Claude Code's, opencode's, Codex's, Gemini's and Copilot's tools, whose call holds the list. */
const PLAN_TOOLS = new Set(["TodoWrite", "todowrite", "update_plan", "write_todos", "update_todo"]);

/** The list that a message sets, if it sets one. */
export function todosSetBy(message: Message): Todo[] | undefined {
  if (message.role === "assistant") {
    const call = message.content.findLast((block) => block.type === "toolCall" && PLAN_TOOLS.has(block.name));
    return call?.type === "toolCall" ? readTodos(call.arguments.todos ?? call.arguments.plan) : undefined;
  }
  if (message.role !== "toolResult" || message.isError || !/^todo(_write)?$/.test(message.toolName)) return undefined;
  const { todos, phases } = isJsonObject(message.details) ? message.details : ({} as Record<string, unknown>);
  return readTodos(Array.isArray(phases) ? phases.flatMap((phase) => phase?.tasks) : todos);
}
