import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../chromium.ts";
import type { Case, Measured } from "../measure.ts";
import type { Programs } from "../programs.ts";
import type { SessionFile } from "../workload/files.ts";

/** Runs in the page: whether one of the workload's prompts is laid out and a frame has been drawn since. */
const PROMPT_DRAWN = `(() => {
  const main = document.querySelector("#messages, main");
  return main?.offsetHeight > 0 && /Request \\d+:/.test(main.textContent)
    && new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 0, true)));
})()`;

/** From asking a running Chromium for the page until it shows the conversation. */
export function firstScreenCase(programs: Programs, session: SessionFile): Pick<Case, "baton" | "pi"> {
  const opener = (program: string, name: string): (() => Promise<Measured>) => {
    const file = join(programs.dir, name);
    let exported: Promise<unknown> | undefined;
    return async () => {
      exported ??= programs.run([program, "--export", session.path, file]);
      await exported;
      const browser = await launchChromium();
      try {
        // The check below is a string, which the page's policy would let run only once.
        const page = await browser.newPage({ bypassCSP: true });
        const start = performance.now();
        await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
        await page.waitForFunction(PROMPT_DRAWN, undefined, { polling: 20, timeout: 600_000 });
        return { seconds: (performance.now() - start) / 1000 };
      } finally {
        await browser.close();
      }
    };
  };
  return { baton: opener(programs.baton, "baton.html"), pi: opener(programs.pi, "pi.html") };
}
