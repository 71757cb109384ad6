import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launchChromium } from "../chromium.ts";
import { medianRun } from "../measure.ts";
import type { Programs } from "../programs.ts";
import { cell, type Line, line } from "../report.ts";
import { RARE_WORD } from "../workload/files.ts";
import type { History } from "../workload/history.ts";

const MOST_MS = 300;
const IDLE_SECONDS = 10;

/** `baton serve`, as a running Chromium sees it. */
export async function* appLines(programs: Programs, runs: number, { home, sessions }: History): AsyncGenerator<Line> {
  await programs.run([programs.baton, "search", RARE_WORD, "--all"], { HOME: home });
  const server = spawn(programs.node, [programs.baton, "serve"], {
    env: { HOME: home },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const browser = await launchChromium();
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const page = await browser.newPage({ bypassCSP: true });
    async function timed(
      work: string,
      prepare: () => Promise<unknown>,
      act: () => Promise<unknown>,
      shown: string,
    ): Promise<Line> {
      const run = await medianRun(runs, async () => {
        await prepare();
        const start = performance.now();
        await act();
        await drawn(page, shown);
        return { seconds: (performance.now() - start) / 1000 };
      });
      return line(work, cell(run), "", `under ${MOST_MS} ms`, run.seconds * 1000 < MOST_MS);
    }
    // Opening the app also checks the index, which is over by the time that a person has typed.
    const rest = (address: string) => (): Promise<unknown> => page.goto(address).then(() => sleep(1500));
    yield await timed(
      `The app's first screen of ${sessions.length} sessions`,
      rest("about:blank"),
      () => page.goto(url, { waitUntil: "commit" }),
      ".session",
    );
    assert.match((await page.innerText(".summary")).replace(",", ""), new RegExp(`^${sessions.length} sessions`));
    for (const words of [RARE_WORD, "theme loading error", "the and to"]) {
      yield await timed(`Its search for “${words}”`, rest(url), () => page.fill(".search", words), ".hit mark");
    }
    await page.click(".session");
    await page.waitForSelector("iframe");
    await sleep(3000);
    const before = cpuSeconds(server);
    await sleep(IDLE_SECONDS * 1000);
    const percent = ((cpuSeconds(server) - before) / IDLE_SECONDS) * 100;
    yield line(
      "Its server, following an idle session",
      `${percent.toFixed(1)}% of a core`,
      "",
      "under 1%",
      percent < 1,
    );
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
