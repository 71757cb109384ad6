import { TODO_STATUSES, type Todo, todoLines } from "../todos.ts";
import { type Tool, textOutput } from "./tool.ts";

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
