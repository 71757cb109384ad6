import { copyText } from "./clipboard.ts";
import { announce, byId, contentTop, focusQuietly, scrollToElement, targetOf } from "./dom.ts";
import { fillAll, uncover } from "./folds.ts";
import type { Reader } from "./reader.ts";
import type { Search } from "./search.ts";
import { showMatch } from "./show-match.ts";
import { likeliestMatch, patternOfAny } from "./text-matches.ts";
import type { ViewHistory } from "./view-history.ts";

// A fragment is `#entry-ID[/CALL][&branch=ID][&find=WORDS[&near=BEFORE,AFTER]]`. Any other part, such as an encrypted
// page's key, stays in every link.

const ENTRY_LINK = 'a[href^="#entry-"]';
const PREFIX = "entry-";

const partsOf = (fragment: string): string[] => fragment.slice(1).split("&");
const addressOf = (fragment: string): string => location.href.split("#")[0] + fragment;

/** Makes links work for entries that are not drawn, filtered out, or on another branch. */
export function followLinks(reader: Reader, views: ViewHistory, search: Search): void {
  // A link is completed just before it is followed, copied or dragged.
  for (const type of ["pointerover", "focusin", "click"]) {
    document.addEventListener(type, (event) => {
      const link = targetOf(event, ENTRY_LINK);
      link?.setAttribute("href", completed(reader, link.getAttribute("href") as string));
    });
  }
  document.addEventListener("click", async (event) => {
    const link = targetOf(event, ENTRY_LINK);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const fragment = link.getAttribute("href") as string;
    const row = link.closest<HTMLElement>("#rows > *");
    if (row && link.matches(".permalink")) {
      history.replaceState(history.state, "", addressOf(fragment));
      pointOut(row);
      return announce((await copyText(location.href)) ? "Link copied" : "The link is in the address bar");
    }
    // A link in the column leads to the same spot, which should then stay where it is.
    const offset = row ? row.getBoundingClientRect().bottom - contentTop() : undefined;
    await reader.data.complete;
    views.push(addressOf(fragment));
    const target = follow(reader, fragment, offset);
    if (target) pointOut(target);
  });
  void views.start((restored) => {
    const target = restored ? elementOf(partsOf(location.hash)[0] as string) : follow(reader, location.hash);
    if (target) pointOut(target);
    markWords(reader, search, restored ? undefined : target);
  });
}

/** Marks the words that the address names, and shows the first of them in `target`, however deep it is folded. */
function markWords(reader: Reader, search: Search, target: HTMLElement | undefined): void {
  const asked = new URLSearchParams(location.hash.slice(1));
  const words = (asked.get("find") ?? "").split("\n").filter((word) => word.trim() !== "");
  if (words[0] === undefined) return;
  search.linked = patternOfAny(words);
  search.markAll();
  if (!target) return;
  const [before = "", after = ""] = asked.get("near")?.split(",") ?? [];
  // A subagent is drawn beside the call that started it, and a long command's output in a later call.
  for (const root of [target, target.closest("#rows > *") ?? target]) {
    fillAll(root);
    const nth = likeliestMatch(root, search.linked, words[0], before, after);
    if (nth === -1) continue;
    showMatch(root, search.linked, nth);
    reader.window.update();
    return;
  }
}

/** An entry above a fork is on several branches, so its link has to name the one on show. */
function completed(reader: Reader, fragment: string): string {
  const { transcript, state } = reader;
  const [target = ""] = partsOf(fragment);
  const isActive = state.tip === transcript.facts.length - 1;
  const at = isActive ? -1 : transcript.find(target.split("/")[0] as string);
  const ambiguous = reader.stepOf(at) !== -1 && transcript.tree.tipOf(at) !== state.tip;
  const branch = ambiguous ? [`branch=${transcript.anchor(state.tip).slice(PREFIX.length)}`] : [];
  const others = partsOf(location.hash).filter((part) => /^(?!(branch|find|near)=).*=/.test(part));
  return `#${[target, ...branch, ...others].join("&")}`;
}

/** Scrolls to what a fragment names, and gives its element. */
function follow(reader: Reader, fragment: string, offset?: number): HTMLElement | undefined {
  const { transcript } = reader;
  const parts = partsOf(fragment);
  const [name = "", call] = parts.find((part) => !part.includes("="))?.split("/") ?? [];
  const at = name === "" ? -1 : entryNamed(reader, name);
  if (at === -1) {
    if (name.startsWith(PREFIX)) announce("The linked entry is not in this page");
    return undefined;
  }
  const branch = parts.find((part) => part.startsWith("branch="))?.replace("branch=", PREFIX);
  const tip = branch ? transcript.tree.tipOf(transcript.find(branch)) : -1;
  if (tip !== -1 && tip !== reader.state.tip) reader.set({ tip });
  const inner = call !== undefined || transcript.fact(at).answers !== undefined;
  if (inner && reader.state.filter === "conversation") reader.widenFilter("all");
  const row = reader.reveal(at);
  if (!row) return undefined;
  const id = transcript.anchor(at) + (call === undefined ? "" : `/${call}`);
  if (!byId(id)) fillAll(row);
  const target = elementOf(id) ?? row;
  uncover(target);
  scrollToElement(target, offset ?? (transcript.tree.startsBranch(at) ? 88 : 16));
  reader.window.update();
  return target;
}

/** By its anchor or, as other programs write a link, by its percent-encoded id. */
function entryNamed({ transcript }: Reader, name: string): number {
  const at = transcript.find(name);
  return at === -1 ? transcript.find(new URLSearchParams(name.replace(PREFIX, "id=")).get("id") ?? "") : at;
}

/** A result has no element of its own: its call stands for it. */
function elementOf(anchor: string): HTMLElement | undefined {
  return document.getElementById(anchor)?.closest<HTMLElement>("#rows details, .row") ?? undefined;
}

/** Marks an element as the one meant, and lets Tab go on from it. */
export function pointOut(element: HTMLElement): void {
  for (const other of document.querySelectorAll(".target")) other.classList.remove("target");
  element.classList.add("target");
  focusQuietly(element);
}
