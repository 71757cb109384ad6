import { contentText, type MessageOf, type ToolCall, toolAction, toolOutcome } from "@baton/session-format";
import { fold, inGroups, type RenderContext } from "./context.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { dataBlock, outputBlock } from "./text-blocks.ts";
import {
  commandView,
  renderAnswer,
  renderDetails,
  renderResult,
  repeated,
  type ToolResult,
  type ToolView,
  toolView,
} from "./tool-views.ts";

interface Status {
  state: "done" | "failed" | "declined" | "interrupted";
  text?: string;
}

/** What the rest of the conversation says about a call. */
export interface CallPlace {
  id?: string;
  /** The result's anchor and label, which go on the call's line. */
  marks?: Part;
  /** If it left a command running: what later calls heard from that. */
  later?: ToolResult[];
  /** If it is one of those later calls: the call with the command. */
  continues?: ToolCall;
}

export function renderCall(
  call: ToolCall,
  result: ToolResult | undefined,
  place: CallPlace,
  context: RenderContext,
): Html {
  const view = toolView(call, result, context);
  const line = (shown: ToolView, status: Status): Html => toolFold(call.name || "tool", shown, status, context, place);
  if (!result) return line(view, context.mayGoOn ? WAITING : INTERRUPTED);
  const { later = [], continues } = place;
  if (continues) {
    const action = toolAction(continues);
    const subject = action.kind === "shell" ? repeated(action.command) : view.subject;
    // The command's own line is the one that fails.
    return line({ ...view, icon: "shell", subject, measure: "later output" }, { state: "done" });
  }
  const ending = later.find((one) => toolOutcome(one).exitCode !== undefined);
  const status = statusOf(ending ?? result, ending !== undefined || toolAction(call).kind === "shell");
  return line({ ...view, body: () => [view.body(), later.length > 0 && renderLater(later, context)] }, status);
}

/** Each of these also shows where it happened, which is where a search counts it. */
function renderLater(results: ToolResult[], context: RenderContext): Html {
  const outputs = results.filter(({ content }) => /\S/.test(contentText(content)));
  return html`<div class="later" data-aside><p class="card-title">Later output</p>${inGroups(
    outputs.map((one) => () => renderResult(one, context)),
    context,
  )}</div>`;
}

/** A result whose call is not on this branch, or was answered already. */
export function renderLoneResult(result: ToolResult, context: RenderContext): Html {
  const body = (): Part => [renderAnswer(result, context), renderDetails(result, context)];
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

/** A slash command that the harness carried out itself. Open, it shows what the model was told of it. */
export function renderTypedCommand(command: string, record: () => Part, context: RenderContext): Html {
  const view = commandView(command, "", context);
  return toolFold("", { ...view, body: () => [view.body(), record()] }, { state: "done" }, context);
}

const INTERRUPTED: Status = { state: "interrupted", text: "interrupted" };
const WAITING: Status = { state: "interrupted", text: "no result yet" };

function statusOf(result: ToolResult, isShell: boolean): Status {
  // pi's shell tool gives the status only in its last words.
  const said = isShell && result.isError && /exited with code (\d+)\s*$/.exec(contentText(result.content).slice(-40));
  const { state, exitCode, process: running } = toolOutcome(result);
  if (state === "declined") return { state, text: "declined" };
  const status = exitStatus(exitCode ?? (said ? Number(said[1]) : undefined));
  if (status.state === "failed") return status;
  if (result.isError) return { state: "failed", text: "failed" };
  if (isShell && running && exitCode === undefined) return { state, text: "left running" };
  return isShell ? status : { state: "done" };
}

function exitStatus(code: number | undefined): Status {
  return { state: code ? "failed" : "done", text: code === undefined ? undefined : `exit ${code}` };
}

function toolFold(name: string, view: ToolView, status: Status, context: RenderContext, place: CallPlace = {}): Html {
  const summary = [
    name && html`<span class="name">${name}</span>`,
    view.subject,
    place.marks,
    status.state === "done" && view.measure && aside("measure", view.measure),
    status.text && aside("status", status.text),
  ];
  return fold({ kind: `tool ${view.icon} ${status.state}`, summary, body: view.body, id: place.id }, context);
}
