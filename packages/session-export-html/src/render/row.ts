import { grouped, type Problem } from "@baton/session-format";
import { branchTitle } from "../model/navigation.ts";
import type { Row } from "../model/rows.ts";
import type { Transcript } from "../model/transcript.ts";
import type { RenderContext } from "./context.ts";
import { renderEntry } from "./entry.ts";
import { type Html, html } from "./html.ts";

/** The sidebar lists every branch; a marker offers only the near ones. */
const NEIGHBOURS = 4;
const LISTED_PROBLEMS = 20;

/** One element. `previous` is the row shown above, which decides whether a reply needs its own byline. */
export function renderRow(transcript: Transcript, row: Row, previous: Row | undefined, context: RenderContext): Html {
  if (row.kind === "entry") return renderEntry(transcript, row, previous, context);
  if (row.kind === "fork") return renderFork(transcript, row.at);
  const problems = transcript.problemsAt(row.kind === "damage" ? row.at : undefined) ?? [];
  return html`<div class="row damage" data-aside><div class="alert warning"><span class="name">Damage in the file</span>${renderProblems(problems)}</div></div>`;
}

export function renderProblems(problems: readonly Problem[]): Html {
  const more = problems.length - LISTED_PROBLEMS;
  const lines = problems.slice(0, LISTED_PROBLEMS).map(({ line, message }) => html`<p>line ${line}: ${message}</p>`);
  return html`${lines}${more > 0 && html`<p>and ${grouped(more)} more</p>`}`;
}

function renderFork(transcript: Transcript, at: number): Html {
  const ways = transcript.tree.childrenOf(transcript.tree.parentOf(at));
  const position = ways.indexOf(at);
  const links = ways.slice(Math.max(0, position - NEIGHBOURS), position + NEIGHBOURS + 1).map((way) => {
    const current = way === at && html` aria-current="true"`;
    return html`<a href="#${transcript.anchor(way)}"${current}>${branchTitle(transcript, way)}</a>`;
  });
  // A move draws nothing, so the links to its branch end at this marker.
  const id = transcript.fact(at).kind === "move" && html` id="${transcript.anchor(at)}"`;
  return html`<div class="row fork"${id} data-aside><span class="name">Branch ${position + 1} of ${ways.length}</span>${links}</div>`;
}
