import {
  costNotes,
  costText,
  counted,
  grouped,
  type Problem,
  recordedTime,
  type SessionHeader,
  type SystemState,
} from "@baton/session-format";
import { changedFiles } from "../model/changed-files.ts";
import { previewOf } from "../model/facts.ts";
import type { Row } from "../model/rows.ts";
import type { Overview, Transcript } from "../model/transcript.ts";
import { noteFold, summaryLine } from "./content.ts";
import { fold, type RenderContext } from "./context.ts";
import { formatCost, formatDuration, formatTime, formatTokens } from "./format.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { renderPath } from "./path.ts";
import { renderProblems } from "./row.ts";
import { codeBlock, dataBlock, plainText } from "./text-blocks.ts";

const FILES_IN_SIGHT = 5;
const LONG_TITLE = 60;
/** A page has no adapters to ask, so a name that is not here is shown as it is. */
const AGENTS = new Map([
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["omp", "oh-my-pi"],
  ["gemini", "Gemini CLI"],
  ["copilot", "Copilot CLI"],
  ["cursor", "Cursor"],
  ["vscode", "VS Code"],
  ["cline", "Cline"],
  ["qwen", "Qwen Code"],
  ["kilo", "Kilo"],
  ["openclaw", "OpenClaw"],
  ["cowork", "Claude Cowork"],
]);

/** What happened here. The figures count every branch; the files are those that `rows` changed. */
export function renderHeader(transcript: Transcript, header: SessionHeader, rows: Row[], context: RenderContext): Html {
  const { title, period, totals, system, problems } = transcript.overview;
  const started = period?.[0] ?? recordedTime(header.timestamp);
  const branches = transcript.tree.branchCount;
  const source = header.origin?.source;
  const about = [
    header.cwd && html`<code>${header.cwd}</code>`,
    !Number.isNaN(started) && formatPeriod(started, period?.[1] ?? started, context),
    totals.models.join(", "),
    branches > 1 && `${grouped(branches)} branches`,
    source && `from ${AGENTS.get(source) ?? source}`,
  ].map((part) => part && html`<li>${part}</li>`);
  const { id, parentSession, origin } = header;
  const identity = { id, "forked from": parentSession, "imported from": origin?.path, ...totals.tokens };
  const folds = [
    renderSystem(system, context),
    noteFold("Session", id, () => html`<div data-aside>${dataBlock(identity, context)}</div>`, context),
    problems.length > 0 && renderDamage(problems, context),
  ];
  const figures = renderFigures(transcript.overview);
  const files = renderFiles(changedFiles(transcript, rows, header.cwd), context);
  return html`<header id="overview"><div data-aside><h1${title.length > LONG_TITLE && html` class="long"`}>${title}</h1><ul class="about">${about}</ul>${figures}${files}</div>${folds}</header>`;
}

function formatPeriod(start: number, end: number, { timeZone }: RenderContext): string {
  const [from, to] = [start, end].map((time) => formatTime(time, "date", timeZone)) as [string, string];
  const sameDay = from.split(",")[0] === to.split(",")[0];
  const until = from === to ? "" : ` – ${sameDay ? formatTime(end, "time", timeZone) : to}`;
  return `${from}${until}${timeZone ? ` ${timeZone}` : ""}`;
}

function renderFigures({ totals, period, cost }: Overview): Html {
  const unknown = totals.cost > 0 ? `${formatCost(totals.cost)} + unknown` : "unknown";
  const recorded = totals.costUnknown ? unknown : formatCost(totals.cost);
  const notes = cost ? costNotes(cost).join(" ") : "";
  const figures = Object.entries({
    Duration: period ? formatDuration(period[1] - period[0]) : "–",
    Turns: grouped(totals.turns),
    "Tool calls": grouped(totals.toolCalls),
    Tokens: formatTokens(totals.tokens.total),
    [cost?.estimated ? "Estimated cost" : "Cost"]: cost ? costText(cost) : recorded,
  });
  return html`<dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>${notes && html`<p class="cost-note">${notes}</p>`}`;
}

function renderFiles(files: Map<string, string[]>, context: RenderContext): Part {
  if (files.size === 0) return false;
  const list = (some: [string, string[]][]): Html =>
    html`<ul>${some.map(([path, anchors]) => html`<li><a class="file path" href="#${anchors[0]}">${renderPath(path)}</a>${renderEdits(anchors, context)}</li>`)}</ul>`;
  const all = [...files].sort(([, a], [, b]) => b.length - a.length);
  const rest = all.splice(all.length === FILES_IN_SIGHT + 1 ? all.length : FILES_IN_SIGHT);
  const summary = summaryLine(`${grouped(rest.length)} more`, "");
  const more = rest.length > 0 && fold({ kind: "more-files", summary, body: () => list(rest) }, context);
  return html`<section class="files"><h2>${counted(files.size, "file")} changed</h2>${list(all)}${more}</section>`;
}

function renderEdits(anchors: string[], context: RenderContext): Part {
  const links = (): Html =>
    html`<span class="edits">${anchors.map((anchor, at) => html`<a href="#${anchor}" aria-label="Edit ${at + 1}">${at + 1}</a>`)}</span>`;
  return anchors.length > 1 && noteFold(counted(anchors.length, "edit"), "", links, context);
}

function renderSystem({ systemPrompt, tools }: SystemState, context: RenderContext): Part {
  const renderTools = (): Part =>
    tools.map(({ name, description, parameters }) => {
      const summary = [html`<span class="name">${name}</span>`, aside("preview", previewOf(description ?? "", 160))];
      const schema = JSON.stringify(parameters, null, 2);
      const body = (): Part => [plainText(description ?? "", context), schema && codeBlock(schema, "json", context)];
      return fold({ kind: "note", summary, body }, context);
    });
  const names = previewOf(tools.map((tool) => tool.name).join(", "), 160);
  return [
    systemPrompt &&
      noteFold("System prompt", previewOf(systemPrompt, 160), () => plainText(systemPrompt, context), context),
    tools.length > 0 && noteFold(counted(tools.length, "tool"), names, renderTools, context),
  ];
}

function renderDamage(problems: readonly Problem[], context: RenderContext): Html {
  const summary = summaryLine("Damage", `${counted(problems.length, "problem")} in the file`);
  return fold({ kind: "problems", summary, body: () => renderProblems(problems) }, context);
}
