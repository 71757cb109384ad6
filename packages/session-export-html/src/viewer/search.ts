import { counted, grouped } from "@baton/session-format";
import { announce, byId } from "./dom.ts";
import { filterChanger, placesInSight } from "./place.ts";
import type { Reader, ViewState } from "./reader.ts";
import { HEADER, type Hit, scan } from "./search-scan.ts";
import { showMatch } from "./show-match.ts";
import { clearMarks, markMatches, patternOf } from "./text-matches.ts";
import { currentView, showView, type View } from "./view.ts";
import type { ViewHistory } from "./view-history.ts";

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
  /** With no match under the filter: how many there are without it. */
  hidden: number;
}

/** A move to a match that typing made, and the reader did not ask for. */
interface Jump {
  from: View;
  to?: { state: ViewState; row: number | undefined };
  inHistory: boolean;
}

/** The search box: counts in the background, and steps through the matches found so far. */
export class Search {
  readonly #reader: Reader;
  readonly #views: ViewHistory;
  readonly #input = byId<HTMLInputElement>("query");
  #run: Run | undefined;
  #jump: Jump | undefined;
  /** What the page's link asked to have marked. It holds until the reader searches. */
  linked: RegExp | undefined;
  onShow = (): void => {};
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(reader: Reader, views: ViewHistory) {
    this.#reader = reader;
    this.#views = views;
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

  get isActive(): boolean {
    return this.#input.value.trim() !== "";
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
    const pattern = this.#run?.pattern ?? this.linked;
    if (pattern) markMatches(root, pattern);
    else clearMarks(root);
  }

  markAll(): void {
    for (const root of [byId("overview"), ...this.#reader.window.drawn]) this.mark(root);
  }

  async restart(): Promise<void> {
    clearTimeout(this.#timer);
    const query = this.#input.value.trim();
    const run = query
      ? { query, pattern: patternOf(query), hits: [], total: 0, current: -1, done: false, hidden: 0 }
      : undefined;
    this.#run = run;
    this.linked = undefined;
    // What the start of a query matched is of no interest, so each query starts from where the typing did.
    const { from, to } = this.#jump ?? {};
    if (run && from && to?.state === this.#reader.state && to.row === this.#topRow()) showView(this.#reader, from);
    else this.#jump = undefined;
    this.#noteLanding();
    this.markAll();
    this.#report();
    await this.#reader.data.complete;
    const { data } = this.#reader;
    if (run) await this.#count(run);
    if (data !== this.#reader.data) await this.recount();
  }

  /** For a session that has grown. Nothing moves, and the marks stay. */
  async recount(): Promise<void> {
    const run = this.#run;
    if (!run?.done) return;
    const hits: Hit[] = [];
    await this.#inSlices(run, scan(this.#reader, run.query), (hit) => hits.push(hit));
    const total = hits.reduce((sum, { count }) => sum + count, 0);
    Object.assign(run, { hits, total, current: Math.min(run.current, total - 1) });
    this.#report();
  }

  step(direction: 1 | -1): void {
    const run = this.#run;
    this.#jump = undefined;
    if (run && run.total > 0) this.#goTo(run, (run.current + direction + run.total) % run.total);
  }

  /** Turns the filter off, for the matches that it hides. */
  widen(): void {
    filterChanger(this.#reader)("all");
    this.#input.focus();
    void this.restart();
  }

  #topRow(): number | undefined {
    return placesInSight(this.#reader)[0]?.row.at;
  }

  #noteLanding(): void {
    if (this.#jump) this.#jump.to = { state: this.#reader.state, row: this.#topRow() };
  }

  #jumpTo(run: Run, match: number): void {
    this.#jump ??= { from: currentView(this.#reader), inHistory: false };
    this.#goTo(run, match);
    this.#noteLanding();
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
    const row = this.#topRow();
    const from = row === undefined ? -1 : reader.stepOf(row);
    await this.#inSlices(run, scan(reader, run.query), (hit) => {
      run.hits.push(hit);
      run.total += hit.count;
      if (run.current === -1 && reader.stepOf(hit.at) >= from) this.#jumpTo(run, run.total - hit.count);
    });
    if (run.total === 0 && !/^(all|everything)$/.test(reader.state.filter)) {
      await this.#inSlices(run, scan(reader, run.query, "all"), (hit) => {
        run.hidden += hit.count;
      });
    }
    if (this.#run !== run) return;
    run.done = true;
    if (run.current === -1 && run.total > 0) this.#jumpTo(run, 0);
    this.#report();
  }

  /** Leaves the page time to answer the reader, and stops once there is another query. */
  async #inSlices(run: Run, hits: Iterable<Hit>, onMatch: (hit: Hit) => void): Promise<void> {
    let pause = performance.now() + SLICE;
    for (const hit of hits) {
      if (this.#run !== run) return;
      if (hit.count > 0) onMatch(hit);
      if (performance.now() < pause) continue;
      this.#report();
      await nextTask();
      pause = performance.now() + SLICE;
    }
  }

  #show(pattern: RegExp, hit: Hit, nth: number): void {
    const reader = this.#reader;
    if (hit.at !== HEADER && reader.stepOf(hit.at) === -1) {
      if (!this.#jump?.inHistory) this.#views.push();
      if (this.#jump) this.#jump.inHistory = true;
      announce("This match is on another branch");
    }
    const root = hit.at === HEADER ? byId("overview") : reader.reveal(hit.at);
    if (root) showMatch(root, pattern, nth);
    reader.window.update();
    this.onShow();
  }

  #report(): void {
    const run = this.#run;
    const count = byId("count");
    byId("app").classList.toggle("searching", run !== undefined);
    byId("show-hidden").hidden = !run?.done || run.hidden === 0;
    byId("show-hidden").textContent = `Show ${grouped(run?.hidden ?? 0)} hidden by the filter`;
    count.ariaBusy = String(run?.done === false);
    if (!run) count.textContent = "";
    else if (run.current === -1 && !run.done) count.textContent = "Searching…";
    else if (run.current === -1) count.textContent = run.total ? counted(run.total, "match", "matches") : "No matches";
    else count.textContent = `${grouped(run.current + 1)} of ${grouped(run.total)}${run.done ? "" : "+"}`;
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
