import { withoutKey } from "../encrypted/envelope.ts";
import { keepKeyInLinks } from "../encrypted/keyed-links.ts";
import { anchorOf } from "../model/transcript.ts";
import { announce, contentTop, scrollToElement, targetOf } from "./dom.ts";
import { fillAll, uncover } from "./folds.ts";
import type { Reader } from "./reader.ts";

/** Makes `#entry-ID` links work for entries that are not drawn, filtered out, or on another branch. */
export function followLinks(reader: Reader): void {
  keepKeyInLinks();
  document.addEventListener("click", (event) => {
    const link = targetOf<HTMLAnchorElement>(event, 'a[href^="#entry-"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const hash = link.getAttribute("href") as string;
    if (hash !== location.hash) history.pushState(null, "", location.href.replace(/#.*|$/, hash));
    // A link in the column leads to the same spot, which should then stay where it is.
    const row = link.closest("#rows > *");
    const offset = row?.matches(".fork") ? row.getBoundingClientRect().bottom : row?.getBoundingClientRect().top;
    void follow(reader, hash, offset === undefined ? undefined : offset - contentTop());
  });
  addEventListener("hashchange", () =>
    withoutKey(location.hash) === "" ? scrollTo(0, 0) : follow(reader, location.hash),
  );
  void follow(reader, location.hash);
}

async function follow(reader: Reader, hash: string, offset?: number): Promise<void> {
  const [name = "", call] = withoutKey(hash).slice(1).split("/");
  if (name === "") return;
  const at = reader.transcript.facts.findIndex(({ id }) => id === name || anchorOf(id) === name);
  if (at === -1) {
    if (name.startsWith("entry-")) announce("The linked entry is not in this page");
    return;
  }
  await reader.data.complete;
  const inner = call !== undefined || reader.transcript.fact(at).answers !== undefined;
  if (inner && reader.state.filter === "conversation") reader.set({ filter: "all" });
  const row = reader.reveal(at);
  if (!row) return;
  const id = reader.transcript.anchor(at) + (call === undefined ? "" : `/${call}`);
  if (!document.getElementById(id)) fillAll(row);
  const target = document.getElementById(id)?.closest("details") ?? row;
  uncover(target);
  scrollToElement(target, offset ?? (reader.transcript.tree.startsBranch(at) ? 88 : 16));
  reader.window.update();
  pointOut(target);
}

/** Marks an element as the one meant, and lets Tab go on from it. */
export function pointOut(element: HTMLElement): void {
  for (const other of document.querySelectorAll(".target")) other.classList.remove("target");
  element.classList.add("target");
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
