import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../chromium.ts";
import { medianRun } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { RARE_WORD } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

const MOST_MS = 300;
const IDLE_SECONDS = 10;
const SHOWN = { list: ".session", hits: ".hit mark" };
/** Times in the page, from the start of the navigation or from the input, until a frame with the answer is drawn. */
const STOPWATCH = `
  let start = 0;
  addEventListener("input", (event) => { start = event.timeStamp; }, true);
  const timeOf = (selector) => new Promise((resolve) => new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document, { childList: true, subtree: true }));
  window.drawn = { list: timeOf("${SHOWN.list}"), hits: timeOf("${SHOWN.hits}") };`;

/** `baton serve`, as a running Chromium sees it. */
export async function* appLines(programs: Programs, runs: number, { home, sessions }: History): AsyncGenerator<Line> {
  await programs.run([programs.baton, "search", RARE_WORD, "--all"], { HOME: home });
  let server: ChildProcess | undefined;
  let url = "";
  async function serve(): Promise<void> {
    server?.kill();
    const started = spawn(programs.node, [programs.baton, "serve"], {
      env: { HOME: home },
      stdio: ["ignore", "pipe", "ignore"],
    });
    server = started;
    url = String(await once(started.stdout, "data")).trim();
  }
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ bypassCSP: true });
    await page.addInitScript(STOPWATCH);
    async function timed(
      work: string,
      prepare: () => Promise<unknown>,
      act: () => Promise<unknown>,
      shown: keyof typeof SHOWN,
    ): Promise<Line> {
      const run = await medianRun(runs, async () => {
        await prepare();
        await act();
        const milliseconds = await page.evaluate<number>(`drawn.${shown}`);
        return { seconds: milliseconds / 1000 };
      });
      return line(work, cell(run), "", `under ${MOST_MS} ms`, run.seconds * 1000 < MOST_MS);
    }
    // The link is opened a second after a new server has printed it.
    const start = (): Promise<unknown> =>
      page
        .goto("about:blank")
        .then(serve)
        .then(() => sleep(1000));
    // Opening the app also checks the index, which is over by the time that a person has typed.
    const open = (): Promise<unknown> => page.goto(url).then(() => sleep(1500));
    yield await timed(`The app's first screen of ${sessions.length} sessions`, start, () => page.goto(url), "list");
    assert.match((await page.innerText(".summary")).replace(",", ""), new RegExp(`^${sessions.length} sessions`));
    for (const words of [
      RARE_WORD,
      "theme loading error",
      "the and to",
      "fix the failing test in the editor component",
    ]) {
      yield await timed(`Its search for “${words}”`, open, () => page.fill(".search", words), "hits");
    }
    await page.click(".session");
    await page.waitForSelector("iframe");
    await sleep(3000);
    const before = cpuSeconds(server?.pid);
    await sleep(IDLE_SECONDS * 1000);
    const percent = ((cpuSeconds(server?.pid) - before) / IDLE_SECONDS) * 100;
    yield line(
      "Its server, following an idle session",
      `${percent.toFixed(1)}% of a core`,
      "",
      "under 1%",
      percent < 1,
    );
  } finally {
    server?.kill();
    await browser.close();
  }
}

/** User and system time, which Linux counts in hundredths. */
function cpuSeconds(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
  return (Number(user) + Number(system)) / 100;
}
