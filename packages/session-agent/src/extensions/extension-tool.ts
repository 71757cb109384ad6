import { contentText, toolAction } from "@baton/session-format";
import { writeRequest } from "../tools/approval.ts";
import { CapturedOutput, withCutNote } from "../tools/captured-output.ts";
import { resolvePath, type Tool, type ToolOutput, textOutput } from "../tools/tool.ts";
import type { ExtensionTool, ExtensionToolResult } from "./api.ts";

/** Gives an extension's tool what the built-in ones have: it ends on abort, and its long output is cut and kept. */
export function extensionTool(tool: ExtensionTool): Tool<Record<string, unknown>> {
  const { name, description, parameters = { type: "object", properties: {} } } = tool;
  return {
    name,
    description,
    parameters,
    // One that takes the place of bash, write or edit asks as they do.
    asks(args, workspace) {
      const action = toolAction({ name, arguments: args });
      if (action.kind === "shell") return { kind: "shell", command: action.command };
      const writes = action.kind === "write" || action.kind === "edit";
      return writes ? writeRequest(resolvePath(action.path, workspace), workspace) : undefined;
    },
    async run(args, { callId, signal, cwd, artifactsDir, onOutput }) {
      const onUpdate = (partial: ExtensionToolResult): void => onOutput(`${contentText(outputOf(partial).content)}\n`);
      const result = outputOf(
        await untilAborted(signal, async () => tool.execute(callId, args, signal, onUpdate, { cwd })),
      );
      const output = new CapturedOutput(artifactsDir, name);
      output.add(contentText(result.content));
      const captured = output.finish();
      if (!captured.truncated) return result;
      const images = result.content.filter((block) => block.type === "image");
      return { ...result, content: [{ type: "text", text: withCutNote(captured) }, ...images] };
    },
  };
}

/** Extensions are not type-checked, and a result that cannot be stored would stop the run. */
function outputOf(result: unknown): ToolOutput {
  if (typeof result === "string") return textOutput(result);
  const json = JSON.stringify(result) ?? "null";
  const { content, details, isError } = JSON.parse(json) ?? {};
  const isBlock = (block: Record<string, unknown> | null): boolean =>
    block?.type === "text" ? typeof block.text === "string" : block?.type === "image" && typeof block.data === "string";
  if (Array.isArray(content) && content.every(isBlock)) return { content, details, isError };
  return textOutput(result === undefined ? "(no output)" : json);
}

function untilAborted<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Error("Aborted"));
    signal.addEventListener("abort", stop);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", stop));
  });
}
