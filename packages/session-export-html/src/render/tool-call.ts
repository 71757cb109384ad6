import { contentText, type MessageOf, type ToolCall, toolAction } from "@baton/session-format";
import { exitCodeOf } from "../model/facts.ts";
import { fold, type RenderContext } from "./context.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { dataBlock, outputBlock } from "./text-blocks.ts";
import { commandView, renderDetails, renderResult, type ToolResult, type ToolView, toolView } from "./tool-views.ts";

interface Status {
  state: "done" | "failed" | "interrupted";
  text?: string;
}

export interface CallPlace {
  id?: string;
  /** The result's anchor and label, which go on the call's line. */
  marks?: Part;
}

export function renderCall(
  call: ToolCall,
  result: ToolResult | undefined,
  place: CallPlace,
  context: RenderContext,
): Html {
  const status = result ? statusOf(result, toolAction(call).kind === "shell") : INTERRUPTED;
  return toolFold(call.name || "tool", toolView(call, result, context), status, context, place);
}

/** A result whose call is not on this branch, or was answered already. */
export function renderLoneResult(result: ToolResult, context: RenderContext): Html {
  const body = (): Part => [renderResult(result, context), renderDetails(result, context)];
  const view: ToolView = { icon: "other", subject: aside("preview", "result without a call"), body };
  return toolFold(result.toolName || "tool", view, statusOf(result, false), context);
}

/** A command that the user ran. */
export function renderExecution(run: MessageOf<"bashExecution" | "pythonExecution">, context: RenderContext): Html {
  const [language, source] = run.role === "bashExecution" ? ["bash", run.command] : ["python", run.code];
  const command = commandView(source, language, context);
  const notes = { truncated: run.truncated || undefined, "full output": run.fullOutputPath };
  const view: ToolView = {
    ...command,
    measure: run.excludeFromContext && "not sent to the model",
    body: () => [command.body(), run.output !== "" && outputBlock(run.output, context), dataBlock(notes, context)],
  };
  const status: Status = run.cancelled ? { state: "interrupted", text: "cancelled" } : exitStatus(run.exitCode);
  return toolFold(language, view, status, context);
}

const INTERRUPTED: Status = { state: "interrupted", text: "interrupted" };

function statusOf(result: ToolResult, isShell: boolean): Status {
  // pi's shell tool gives the status only in its last words.
  const said = isShell && result.isError && /exited with code (\d+)\s*$/.exec(contentText(result.content).slice(-40));
  const status = exitStatus(exitCodeOf(result) ?? (said ? Number(said[1]) : undefined));
  if (status.state === "failed") return status;
  if (result.isError) return { state: "failed", text: "failed" };
  return isShell ? status : { state: "done" };
}

function exitStatus(code: number | undefined): Status {
  return { state: code ? "failed" : "done", text: code === undefined ? undefined : `exit ${code}` };
}

function toolFold(name: string, view: ToolView, status: Status, context: RenderContext, place: CallPlace = {}): Html {
  const summary = [
    html`<span class="name">${name}</span>`,
    view.subject,
    place.marks,
    status.state === "done" && view.measure && aside("measure", view.measure),
    status.text && aside("status", status.text),
  ];
  return fold({ kind: `tool ${view.icon} ${status.state}`, summary, body: view.body, id: place.id }, context);
}
