import { formatNumber } from "../render/format.ts";
import { byId, contentTop, scrollToElement } from "./dom.ts";
import { fillAll, uncover } from "./folds.ts";
import type { Reader } from "./reader.ts";
import { HEADER, type Hit, scan } from "./search-scan.ts";
import { clearMarks, markMatches, patternOf } from "./text-matches.ts";

const TYPING_PAUSE = 150;
const SLICE = 30;

interface Run {
  query: string;
  pattern: RegExp;
  hits: Hit[];
  total: number;
  /** Counted from 0 over all hits. */
  current: number;
  done: boolean;
}

/** The search box: counts in the background, and steps through the matches found so far. */
export class Search {
  readonly #reader: Reader;
  readonly #input = byId<HTMLInputElement>("query");
  #run: Run | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(reader: Reader) {
    this.#reader = reader;
    this.#input.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.restart(), TYPING_PAUSE);
    });
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      if (this.#run?.query === this.#input.value.trim()) this.step(event.shiftKey ? -1 : 1);
      else void this.restart();
    });
  }

  focus(): void {
    this.#input.focus();
    this.#input.select();
  }

  clear(): void {
    this.#input.value = "";
    this.#input.blur();
    void this.restart();
  }

  /** For a row or fold that has just been drawn. */
  mark(root: Element): void {
    if (this.#run) markMatches(root, this.#run.pattern);
    else clearMarks(root);
  }

  async restart(): Promise<void> {
    clearTimeout(this.#timer);
    const query = this.#input.value.trim();
    const run = query ? { query, pattern: patternOf(query), hits: [], total: 0, current: -1, done: false } : undefined;
    this.#run = run;
    for (const root of [byId("overview"), ...this.#reader.window.drawn]) this.mark(root);
    this.#report();
    await this.#reader.data.complete;
    if (run) await this.#count(run);
  }

  step(direction: 1 | -1): void {
    const run = this.#run;
    if (run && run.total > 0) this.#goTo(run, (run.current + direction + run.total) % run.total);
  }

  #goTo(run: Run, match: number): void {
    run.current = match;
    let nth = match;
    const hit = run.hits.find(({ count }) => {
      nth -= count;
      return nth < 0;
    }) as Hit;
    this.#show(run.pattern, hit, nth + hit.count);
    this.#report();
  }

  async #count(run: Run): Promise<void> {
    const reader = this.#reader;
    // As in a browser's own search, the first match shown is the next one from where the reader is.
    const place = reader.place();
    const from = place ? reader.stepOf(place.row.at) : -1;
    let pause = performance.now() + SLICE;
    for (const hit of scan(reader, run.query)) {
      if (this.#run !== run) return;
      if (hit.count > 0) run.hits.push(hit);
      run.total += hit.count;
      if (run.current === -1 && hit.count > 0 && reader.stepOf(hit.at) >= from) this.#goTo(run, run.total - hit.count);
      if (performance.now() < pause) continue;
      this.#report();
      await nextTask();
      pause = performance.now() + SLICE;
    }
    if (this.#run !== run) return;
    run.done = true;
    if (run.current === -1) this.step(1);
    this.#report();
  }

  #show(pattern: RegExp, hit: Hit, nth: number): void {
    const root = hit.at === HEADER ? byId("overview") : this.#reader.reveal(hit.at);
    if (!root) return;
    for (const mark of document.querySelectorAll("mark.current")) mark.className = "";
    fillAll(root);
    markMatches(root, pattern, nth);
    const mark = root.querySelector("mark.current") ?? root;
    uncover(mark);
    const { top, bottom } = mark.getBoundingClientRect();
    if (top < contentTop() + 48 || bottom > innerHeight - 48) scrollToElement(mark, innerHeight / 3);
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#reader.window.update();
  }

  #report(): void {
    const run = this.#run;
    const count = byId("count");
    byId("search").classList.toggle("active", run !== undefined);
    count.ariaBusy = String(run?.done === false);
    if (!run) count.textContent = "";
    else if (run.current === -1) count.textContent = run.done ? "No matches" : "Searching…";
    else count.textContent = `${formatNumber(run.current + 1)} of ${formatNumber(run.total)}${run.done ? "" : "+"}`;
  }
}

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}
