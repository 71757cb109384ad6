import { argument, planSteps, type ToolCall } from "@baton/session-format";
import { type Html, html } from "./html.ts";

export interface Step {
  text: string;
  status: string;
}

/** The steps in a call that holds a todo list or a plan, whatever its tool. */
export function planOf(call: ToolCall): Step[] | undefined {
  const items = argument(call, "todos");
  if (!Array.isArray(items) || items.length === 0) return undefined;
  const steps = planSteps(items, call);
  return steps.length === items.length ? steps : undefined;
}

const MARKS = new Map([
  ["completed", "✓"],
  ["in_progress", "▸"],
  ["pending", "○"],
]);

export function renderPlan(steps: Step[]): Html {
  const items = steps.map(({ text, status }) => {
    const mark = html`<span role="img" aria-label="${status.replace("_", " ")}" data-aside>${MARKS.get(status) ?? "–"}</span>`;
    return html`<li data-status="${status}">${mark}${text}</li>`;
  });
  return html`<ul class="steps">${items}</ul>`;
}
