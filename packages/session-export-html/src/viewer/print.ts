import { byId, parse } from "./dom.ts";
import { fillAll } from "./folds.ts";
import type { Reader } from "./reader.ts";

/** Draws every row that passes the filter with every fold open, and returns the function that undoes it. */
export function drawForPrint(reader: Reader): () => void {
  const context = reader.context();
  const rows = parse(reader.shown.map((_, index) => reader.render(index, context)));
  for (const fold of rows.querySelectorAll("details")) fold.open = true;
  const restoreRows = reader.window.replaceRows(rows);

  // The system prompt and the tools are bookkeeping, and can be many pages.
  const header = byId("overview");
  const wanted = reader.state.filter === "everything" ? "details:not(li > *)" : ".more-files, .problems";
  fillAll(header);
  const closed = [...header.querySelectorAll<HTMLDetailsElement>(wanted)].filter((fold) => !fold.open);
  for (const fold of closed) fold.open = true;
  return () => {
    for (const fold of closed) fold.open = false;
    restoreRows();
  };
}
