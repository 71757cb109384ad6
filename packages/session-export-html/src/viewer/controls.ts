import { copyCode } from "./clipboard.ts";
import { byId, targetOf } from "./dom.ts";
import { download } from "./download.ts";
import { connectFilterMenu } from "./filter-menu.ts";
import { onParentMessage, tellParent } from "./parent.ts";
import { enlargePictures } from "./picture.ts";
import { toggleFolds } from "./place.ts";
import type { Reader } from "./reader.ts";
import type { Search } from "./search.ts";
import type { Sidebar } from "./sidebar.ts";

/** Connects the buttons and the keys. */
export function connectControls(reader: Reader, search: Search, sidebar: Sidebar): void {
  const help = byId<HTMLDialogElement>("keys");

  const buttons = new Map<string, () => unknown>(
    Object.entries({
      skip: () => document.querySelector("main")?.focus(),
      "toggle-side": () => sidebar.toggle(),
      "previous-match": () => search.step(-1),
      "next-match": () => search.step(1),
      "show-hidden": () => search.widen(),
      "toggle-folds": () => toggleFolds(reader),
      "menu-folds": () => toggleFolds(reader),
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
      e: () => toggleFolds(reader),
      f: () => byId("filter").focus(),
      o: () => sidebar.toggle(),
      t: toggleTheme,
      "?": () => help.showModal(),
    }),
  );

  // With Ctrl or Cmd. The browser's own search and Select All reach only what is drawn.
  const commands = new Map<string, () => unknown>(
    Object.entries({
      f: () => search.focus(),
      a: () => getSelection()?.selectAllChildren(document.querySelector("main") as Node),
    }),
  );

  connectFilterMenu(reader, () => search.restart());
  enlargePictures();
  document.addEventListener("click", (event) => {
    const button = targetOf(event, "button");
    if (button?.matches(".copy")) void copyCode(button);
    if (button?.closest("#menu")) byId("menu").hidePopover();
    buttons.get(button?.id ?? "")?.();
  });
  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.altKey) return;
    // In the search field, a second Ctrl+F gets the browser's search.
    const [actions, fields] =
      event.ctrlKey || event.metaKey ? [commands, "input"] : [keys, "input, select, audio, video"];
    const action = targetOf(event, fields) ? undefined : actions.get(event.key);
    if (action) event.preventDefault();
    action?.();
    if (event.key !== "Escape" || byId("menu").matches(":popover-open")) return;
    if (!search.isActive) tellParent({ baton: "escape" });
    sidebar.close();
    search.clear();
  });
  onParentMessage("theme", ({ theme }) => {
    document.documentElement.dataset.theme = String(theme);
  });
}

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
  tellParent({ baton: "theme", theme: dataset.theme });
}
