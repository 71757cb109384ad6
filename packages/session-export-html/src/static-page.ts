import type { EntryNode, Session } from "@baton/session-format";
import { IndexBuilder } from "./model/index-builder.ts";
import { type NavItem, outlineOf, treeItems } from "./model/navigation.ts";
import { branchRows, isShown, type Row } from "./model/rows.ts";
import { Transcript } from "./model/transcript.ts";
import { pageHead } from "./page-head.ts";
import type { PageOptions } from "./page-options.ts";
import type { RenderContext } from "./render/context.ts";
import { renderHeader } from "./render/header.ts";
import { html } from "./render/html.ts";
import { renderNavItem } from "./render/nav-item.ts";
import { renderRow } from "./render/row.ts";

/** The page without a script: the active branch, then what the other branches add to it. */
export async function* staticPage(session: Session, options: PageOptions): AsyncGenerator<string> {
  const builder = new IndexBuilder(session);
  const facts = Array.from(session.entries(), (entry) => builder.add(entry));
  const overview = { ...builder.overview(options.system), cost: await options.estimateCost?.(builder.charges) };
  const transcript = new Transcript(overview, facts, (at) => session.entry(session.nodes[at] as EntryNode));
  const context: RenderContext = { cwd: session.header.cwd, timeZone: "UTC" };
  const [active = [], ...others] = transcript.tree.chains;
  const rows = branchRows(transcript, active);
  const lists = { Prompts: outlineOf(transcript, active), Branches: treeItems(transcript) };

  const isCurrent = ({ kind, at }: NavItem): boolean =>
    kind === "branch" && transcript.tree.tipOf(at) === active.at(-1);

  function* draw(all: Row[]): Generator<string> {
    const shown = all.filter((row) => isShown(transcript, row, "everything"));
    for (const [at, row] of shown.entries()) yield `${renderRow(transcript, row, shown[at - 1], context)}\n`;
  }

  yield `${pageHead(overview.title, options.theme)}<div id="app" class="static"><nav id="side" aria-label="Outline">`;
  for (const [name, items] of Object.entries(lists)) {
    if (items.length > 0)
      yield `${html`<h2>${name}</h2>${items.map((item) => renderNavItem(transcript, item, isCurrent(item)))}`}`;
  }
  yield `</nav><main>${renderHeader(transcript, session.header, rows, context)}<div id="rows">\n`;
  yield* draw(rows);
  for (const chain of others) {
    const from = transcript.tree.parentOf(chain[0] as number);
    const origin = from !== -1 && html`, from <a href="#${transcript.anchor(from)}">this point</a>`;
    if (chain.some((at) => transcript.tree.leadsToContent(at))) {
      yield `${html`<h2 class="other-branch">Another branch${origin}</h2>`}`;
    }
    yield* draw(branchRows(transcript, chain));
  }
  yield "</div></main></div>\n</body>\n</html>\n";
}
