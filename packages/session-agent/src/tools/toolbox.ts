import type { MessageOf } from "@baton/session-format";
import type { AgentTool } from "@earendil-works/pi-agent-core";
import type { AssistantMessage, ToolCall } from "@earendil-works/pi-ai";
import { SessionAgentError } from "../errors.ts";
import { refusal } from "./approval.ts";
import { bashTool } from "./bash.ts";
import { editTool } from "./edit.ts";
import { readTool } from "./read.ts";
import { todoTool } from "./todo.ts";
import type { Tool, ToolContext, ToolOutput } from "./tool.ts";
import { writeTool } from "./write.ts";

const BUILT_IN: readonly Tool[] = [readTool, writeTool, editTool, bashTool, todoTool];

/** The built-in tools, which an extension's tool of the same name replaces, cut down to `allowed`. */
export function selectTools(added: readonly Tool[], allowed: readonly string[] | undefined): Tool[] {
  const tools = new Map([...BUILT_IN, ...added].map((tool) => [tool.name, tool]));
  const unknown = allowed?.find((name) => !tools.has(name));
  if (unknown !== undefined) {
    throw new SessionAgentError(
      "unknown-tool",
      `Unknown tool: ${unknown}\nThe tools are ${[...tools.keys()].join(", ")}.`,
    );
  }
  return [...tools.values()].filter((tool) => allowed?.includes(tool.name) ?? true);
}

/** Checks the arguments and runs the tool. Whatever goes wrong is in the result, for the model to act on. */
export async function callTool(
  tools: readonly Tool[],
  call: ToolCall,
  reply: AssistantMessage,
  context: ToolContext,
): Promise<MessageOf<"toolResult">> {
  const answer = ({ content, details }: ToolOutput, isError: boolean): MessageOf<"toolResult"> => {
    return {
      role: "toolResult",
      toolCallId: call.id,
      toolName: call.name,
      content,
      details,
      isError,
      timestamp: Date.now(),
    };
  };
  if (reply.stopReason === "length") {
    const text = "Not run: the reply reached its length limit, so the arguments may be cut. Send less at a time.";
    return answer({ content: [{ type: "text", text }] }, true);
  }
  const { runToolCall } = await import("@earendil-works/pi-agent-core");
  const { result, isError } = await runToolCall(call, {
    tools: tools.map((tool) => agentTool(tool, context)),
    assistantMessage: reply,
    context: { messages: [] },
    signal: context.signal,
  });
  return answer(result, isError);
}

function agentTool(tool: Tool, context: ToolContext): AgentTool {
  const { name, description, parameters, prepare } = tool;
  return {
    name,
    label: name,
    description,
    parameters,
    prepareArguments: prepare as AgentTool["prepareArguments"],
    async execute(_id, args) {
      const request = context.approve && tool.asks?.(args as never, context);
      const answer = request ? await context.approve?.(request, context.signal) : true;
      if (context.signal.aborted) throw new Error("Aborted");
      if (request && answer !== true) throw refusal(request, answer ?? false);
      return { details: undefined, ...(await tool.run(args as never, context)) };
    },
  };
}
