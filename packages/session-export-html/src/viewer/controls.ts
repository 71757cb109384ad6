import type { Filter } from "../model/rows.ts";
import { copyCode } from "./clipboard.ts";
import { byId, targetOf } from "./dom.ts";
import { download } from "./download.ts";
import type { Reader } from "./reader.ts";
import type { Search } from "./search.ts";
import type { Sidebar } from "./sidebar.ts";

/** Connects the buttons and the keys. */
export function connectControls(reader: Reader, search: Search, sidebar: Sidebar): void {
  const filter = byId<HTMLSelectElement>("filter");
  const help = byId<HTMLDialogElement>("keys");
  const toggleFolds = (): void => reader.adjust({ expanded: !reader.state.expanded });

  const buttons = new Map<string, () => unknown>(
    Object.entries({
      skip: () => document.querySelector("main")?.focus(),
      "toggle-side": () => sidebar.toggle(),
      "previous-match": () => search.step(-1),
      "next-match": () => search.step(1),
      "toggle-folds": toggleFolds,
      "menu-folds": toggleFolds,
      "toggle-theme": toggleTheme,
      "download-markdown": () => download(reader, "md"),
      "download-jsonl": () => download(reader, "jsonl"),
      print: () => reader.data.complete.then(() => print()),
      "show-keys": () => help.showModal(),
      "close-keys": () => help.close(),
    }),
  );
  const keys = new Map<string, () => unknown>(
    Object.entries({
      "/": () => search.focus(),
      n: () => search.step(1),
      N: () => search.step(-1),
      j: () => sidebar.step(1),
      k: () => sidebar.step(-1),
      g: () => scrollTo(0, 0),
      Home: () => scrollTo(0, 0),
      G: () => reader.window.goToEnd(),
      End: () => reader.window.goToEnd(),
      e: toggleFolds,
      f: () => filter.focus(),
      o: () => sidebar.toggle(),
      t: toggleTheme,
      "?": () => help.showModal(),
    }),
  );

  filter.addEventListener("change", () => {
    reader.adjust({ filter: filter.value as Filter });
    void search.restart();
  });
  document.addEventListener("click", (event) => {
    const button = targetOf(event, "button");
    if (button?.matches(".copy")) void copyCode(button);
    if (button?.closest("#menu")) byId("menu").hidePopover();
    buttons.get(button?.id ?? "")?.();
  });
  document.addEventListener("keydown", (event) => {
    if (help.open || event.altKey) return;
    let action = targetOf(event, "input, select, audio, video") ? undefined : keys.get(event.key);
    // The browser's own search sees only what is drawn. A second press still gets it.
    if (event.ctrlKey || event.metaKey) {
      action = event.key === "f" && !targetOf(event, "#query") ? keys.get("/") : undefined;
    }
    if (action) event.preventDefault();
    action?.();
    if (event.key !== "Escape" || byId("menu").matches(":popover-open")) return;
    sidebar.close();
    search.clear();
    filter.blur();
  });
}

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
}
