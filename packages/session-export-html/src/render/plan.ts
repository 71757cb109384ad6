import { type JsonObject, planSteps } from "@baton/session-format";
import { type Html, html } from "./html.ts";

export interface Step {
  text: string;
  status: string;
}

/** The steps in a call to a todo or plan tool: Baton's `todo`, Claude Code's `TodoWrite`, Codex's `update_plan`. */
export function planOf(args: JsonObject): { argument: string; steps: Step[] } | undefined {
  const argument = "todos" in args ? "todos" : "plan";
  const items = args[argument];
  if (!Array.isArray(items) || items.length === 0) return undefined;
  const steps = planSteps(items);
  return steps.length === items.length ? { argument, steps } : undefined;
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
