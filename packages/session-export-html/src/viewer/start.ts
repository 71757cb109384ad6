import { connectControls } from "./controls.ts";
import { byId, parse, targetOf } from "./dom.ts";
import { fill, keepHeaderInPlace } from "./folds.ts";
import { followGrowth } from "./growth.ts";
import { followLinks } from "./links.ts";
import type { PageData } from "./page-data.ts";
import { drawForPrint } from "./print.ts";
import { Reader } from "./reader.ts";
import { Search } from "./search.ts";
import { renderShell } from "./shell.ts";
import { Sidebar } from "./sidebar.ts";
import { ViewHistory } from "./view-history.ts";

/** Draws the page and connects its parts. */
export function start(data: PageData): void {
  byId("app").replaceChildren(parse(renderShell()));
  const reader = new Reader(data);
  const views = new ViewHistory(reader);
  const sidebar = new Sidebar(reader);
  const search = new Search(reader, views);
  let cutShort = false;

  function refresh(): void {
    reader.window.update();
    sidebar.followScroll();
    byId("app").classList.toggle("scrolled", scrollY > 80);
    views.saveSoon();
  }

  function showNotice(): void {
    const nothing =
      reader.data.facts.length === 0 ? "This session has no entries." : "Nothing on this branch passes the filter.";
    const cut = "This page is cut short: the end of the session is missing. Download or export it again.";
    byId("notice").textContent = cutShort ? cut : reader.shown.length === 0 ? nothing : "";
  }

  function fillFold(event: Event): void {
    const fold = targetOf(event, "details");
    if (fold && fill(fold)) search.mark(fold.lastElementChild as Element);
  }

  reader.onDraw = (row) => search.mark(row);
  reader.onChange = () => {
    const { overview, tree } = reader.transcript;
    byId("bar-title").textContent = overview.title;
    byId("download-markdown").textContent = `Download as Markdown${tree.branchCount > 1 ? " (this branch)" : ""}`;
    byId<HTMLSelectElement>("filter").value = reader.state.filter;
    byId("filter-box").classList.toggle("active", reader.state.filter !== "all");
    byId("toggle-folds").ariaPressed = String(reader.state.expanded);
    sidebar.showBranch();
    showNotice();
    views.saveSoon();
  };
  search.onShow = () => sidebar.close();
  data.onArrival = refresh;
  void data.complete.then((whole) => {
    cutShort = !whole;
    showNotice();
  });

  addEventListener("scroll", refresh, { passive: true });
  addEventListener("resize", () => {
    refresh();
    sidebar.reflect();
  });
  addEventListener("beforeprint", () => addEventListener("afterprint", drawForPrint(reader), { once: true }));
  // A click fills a fold before it opens; `toggle` comes later, but also when something else opened it.
  document.addEventListener("click", fillFold);
  document.addEventListener("toggle", fillFold, true);
  document.addEventListener("click", keepHeaderInPlace);
  // Expanding everything toggles thousands of folds at once.
  let frame = 0;
  const refreshSoon = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(refresh);
  };
  document.addEventListener("toggle", refreshSoon, true);

  reader.set({ tip: data.facts.length - 1 });
  sidebar.reflect();
  connectControls(reader, search, sidebar);
  followLinks(reader, views, search);
  followGrowth(reader, search);
}
