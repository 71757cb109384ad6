import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launchChromium } from "../chromium.ts";
import { median } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { readCorpusText } from "../workload/corpus-text.ts";
import { generatedOnce, MB, RARE_WORD } from "../workload/files.ts";
import { writeHistory } from "../workload/history.ts";

const SESSIONS = 5000;
const MEAN_BYTES = 0.1 * MB;
const MOST_MS = 300;
const IDLE_SECONDS = 10;

/** `baton serve` on 5,000 sessions, as a running Chromium sees it. */
export async function* appTimes(
  programs: Programs,
  corpusDir: string,
  runs: number,
): AsyncGenerator<{ line: string; met: boolean }> {
  const home = join(programs.dir, "workloads", "app");
  const corpus = await readCorpusText(corpusDir);
  generatedOnce(`${home}.json`, () => writeHistory(home, corpus, SESSIONS * MEAN_BYTES, MEAN_BYTES).length);
  await programs.run([programs.baton, "search", RARE_WORD, "--all"], { HOME: home });
  const server = spawn(programs.node, [programs.baton, "serve"], {
    env: { HOME: home },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const browser = await launchChromium();
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const page = await browser.newPage();
    async function timed(
      work: string,
      prepare: () => Promise<unknown>,
      act: () => Promise<unknown>,
      shown: string,
    ): Promise<{ line: string; met: boolean }> {
      const times: number[] = [];
      for (let round = 0; round <= runs; round++) {
        await prepare();
        const start = performance.now();
        await act();
        await drawn(page, shown);
        if (round > 0) times.push(performance.now() - start);
      }
      const met = median(times) < MOST_MS;
      return {
        line: `${work} takes ${Math.round(median(times))} ms (under ${MOST_MS}: ${met ? "met" : "MISSED"}).`,
        met,
      };
    }
    // Opening the app also checks the index, which is over by the time that a person has typed.
    const rest = (address: string) => (): Promise<unknown> => page.goto(address).then(() => sleep(1500));
    yield await timed(
      "The app's first screen of 5,000 sessions",
      rest("about:blank"),
      () => page.goto(url, { waitUntil: "commit" }),
      ".session",
    );
    assert.match(await page.innerText(".summary"), /^5,000 sessions/);
    for (const words of [RARE_WORD, "theme loading error", "the and to"]) {
      yield await timed(`Its search for “${words}”`, rest(url), () => page.fill(".search", words), ".hit mark");
    }
    await page.click(".session");
    await page.waitForSelector("iframe");
    await sleep(3000);
    const before = cpuSeconds(server);
    await sleep(IDLE_SECONDS * 1000);
    const percent = ((cpuSeconds(server) - before) / IDLE_SECONDS) * 100;
    yield { line: `Following an idle session, its server uses ${percent.toFixed(1)}% of a core.`, met: percent < 1 };
  } finally {
    server.kill();
    await browser.close();
  }
}

function drawn(page: Page, selector: string): Promise<unknown> {
  return page.waitForFunction(`document.querySelector(${JSON.stringify(selector)}) !== null`, undefined, {
    polling: "raf",
  });
}

/** User and system time, which Linux counts in hundredths. */
function cpuSeconds({ pid }: ChildProcess): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
  return (Number(user) + Number(system)) / 100;
}
