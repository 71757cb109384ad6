import {
  argumentName,
  type MessageOf,
  readableData,
  reportsInMarkdown,
  type ToolCall,
  toolAction,
  toolOutcome,
  typedCommand,
} from "@baton/session-format";
import type { Layout } from "./conversation.ts";
import {
  assistantSections,
  callParts,
  code,
  contentParts,
  messageSections,
  note,
  type Part,
  prose,
  type Section,
} from "./sections.ts";

const ENDINGS = { done: "", failed: " (error)", declined: " (declined)" };

/** Lays out one conversation for a person. A dump shows what the model got; this shows what happened. */
export function readableSections(): Layout {
  const running = new Map<string, string>();
  return (message, call) => {
    if (message.role === "assistant") return assistantSections(message, readableCall);
    if (message.role === "toolResult") return [resultSection(message, call, running)];
    const command = message.role === "custom" && typedCommand(message);
    return command ? [{ title: "User command", parts: [code(command)] }] : messageSections(message);
  };
}

function readableCall(call: ToolCall): Part[] {
  if (toolAction(call).kind !== "other") return callParts(call);
  const { [argumentName(call, "proposal") ?? "plan"]: plan, ...rest } = call.arguments;
  const fields = (data: object): Part[] => (Object.keys(data).length > 0 ? [code(readableData(data))] : []);
  return typeof plan === "string" ? [...fields(rest), prose(plan)] : fields(call.arguments);
}

/** `running` has the commands that outlived their calls, by process. */
function resultSection(
  result: MessageOf<"toolResult">,
  call: ToolCall | undefined,
  running: Map<string, string>,
): Section {
  const { state, exitCode, process: id, patch } = toolOutcome(result);
  const action = call && toolAction(call);
  const isReport = state === "done" && reportsInMarkdown(call ?? result.toolName);
  const asPart = (text: string): Part =>
    isReport ? prose(text) : code(action?.kind === "other" ? readableData(text) : text);
  const parts = contentParts(result.content, asPart);
  // The arguments of these calls do not tell what they changed.
  if (patch && (action?.kind === "write" || (action?.kind === "edit" && action.everywhere))) {
    parts.push(code(patch, "diff"));
  }
  // A call that could not reach the command says nothing about how that went.
  const hasNews = id !== undefined && action?.kind !== "shell" && (state === "done" || exitCode !== undefined);
  const earlier = hasNews ? running.get(id) : undefined;
  if (earlier !== undefined) {
    const status = exitCode === undefined ? "Still running" : `Ended with exit status ${exitCode}`;
    return { title: `Tool result: ${earlier}${ENDINGS[state]}`, parts: [...parts, note(status)] };
  }
  if (id !== undefined && exitCode === undefined && action?.kind === "shell") {
    running.set(id, action.command.slice(0, 200));
    parts.push(note("Left running"));
  }
  if (exitCode) parts.push(note(`Exit status ${exitCode}`));
  return { title: `Tool result: ${result.toolName}${ENDINGS[state]}`, parts };
}
