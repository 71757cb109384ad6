import { isJsonObject, type Message } from "@baton/session-format";

export const TODO_STATUSES = ["pending", "in_progress", "completed"] as const;

export interface Todo {
  content: string;
  status: (typeof TODO_STATUSES)[number];
}

/** The todos in a list as Baton, Claude Code, Codex or xcsh stores it. Undefined if it is no list. */
export function readTodos(list: unknown): Todo[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return list.filter(isJsonObject).flatMap((item) => {
    const content = item.content ?? item.step;
    const status = TODO_STATUSES.find((known) => known === item.status) ?? "pending";
    return typeof content === "string" && item.status !== "abandoned" ? [{ content, status }] : [];
  });
}

/** The list that a message sets, if it sets one. */
export function todosSetBy(message: Message): Todo[] | undefined {
  if (message.role === "assistant") {
    const call = message.content.findLast(
      (block) => block.type === "toolCall" && (block.name === "TodoWrite" || block.name === "update_plan"),
    );
    return call?.type === "toolCall" ? readTodos(call.arguments.todos ?? call.arguments.plan) : undefined;
  }
  if (message.role !== "toolResult" || message.isError || !/^todo(_write)?$/.test(message.toolName)) return undefined;
  const { todos, phases } = isJsonObject(message.details) ? message.details : ({} as Record<string, unknown>);
  return readTodos(Array.isArray(phases) ? phases.flatMap((phase) => phase?.tasks) : todos);
}

export function todoLines(todos: readonly Todo[]): string {
  return todos.map(({ content, status }) => `- [${status}] ${content}`).join("\n");
}
