import type { Todo } from "@baton/session-format";
import { type Tool, textOutput } from "./tool.ts";

const TODO_STATUSES: Todo["status"][] = ["pending", "in_progress", "completed"];

export function todoLines(todos: readonly Todo[]): string {
  return todos.map(({ content, status }) => `- [${status}] ${content}`).join("\n");
}

/** The tool holds no state: the list is whatever the last result on the active branch says. */
export const todoTool: Tool<{ todos: Todo[] }> = {
  name: "todo",
  description: "Replace the todo list that the user sees. Use it for work of several steps, and keep it current.",
  parameters: {
    type: "object",
    properties: {
      todos: {
        type: "array",
        items: {
          type: "object",
          properties: { content: { type: "string" }, status: { type: "string", enum: TODO_STATUSES } },
          required: ["content", "status"],
        },
      },
    },
    required: ["todos"],
  },
  run: async ({ todos }) => ({ ...textOutput(todoLines(todos) || "The list is empty."), details: { todos } }),
};
