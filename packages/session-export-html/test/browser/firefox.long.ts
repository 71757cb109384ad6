import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describeWith, findProgram, scratchDir } from "@baton/test-support";
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { encryptPage, renderPage } from "../../src/index.ts";
import { eventually, inSight, sees } from "../support/browser.ts";
import { pageOf, sessionOf, turns, used } from "../support/pages.ts";

const sessionWith = (count) => sessionOf([...turns(count), ...used("bash", { command: "ls" }, "needle")]);

// Playwright drives only its own build of Firefox; Puppeteer speaks WebDriver BiDi to any.
describeWith("firefox-esr", "a page in Firefox", () => {
  let browser: Browser;
  let page: Page;
  const faults = [];

  beforeAll(async () => {
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram("firefox-esr"),
      // Firefox would call its makers' services. Offline, it still opens files.
      extraPrefsFirefox: { "network.dns.disabled": true, "dom.events.testing.asyncClipboard": true },
      defaultViewport: { width: 1280, height: 800 },
      timeout: 120_000,
    });
    [page] = await browser.pages();
    page.on("pageerror", (error) => faults.push(error.message));
  }, 120_000);
  afterAll(() => browser?.close());

  async function visit(html, hash = "") {
    const file = join(scratchDir(), "page.html");
    writeFileSync(file, html);
    await page.goto(pathToFileURL(file) + hash);
    await inSight(page, "#entry-e1").toBe(true);
  }

  async function withKey(modifier, action) {
    await page.keyboard.down(modifier);
    await action();
    await page.keyboard.up(modifier);
  }

  async function copiedAnswers() {
    await withKey("Control", () => page.keyboard.press("c"));
    return (await page.evaluate(() => navigator.clipboard.readText())).match(/Answer \d+/g);
  }

  // The browser copies the shorter selection, and the page the longer.
  it.each([90, 160])("opens %i turns, copies what is not drawn, and searches it", async (count) => {
    await visit(await pageOf(sessionWith(count)));
    const lastPrompt = `#entry-e${2 * count - 1}`;
    const answers = Array.from({ length: count }, (_, n) => `Answer ${n + 1}`);
    await page.click("#entry-e3 .prose");
    await page.keyboard.press("End");
    await inSight(page, lastPrompt).toBe(true);
    await withKey("Shift", () => page.click(`${lastPrompt} .prose`));
    expect(await copiedAnswers()).toEqual(answers.slice(1, -1));
    await withKey("Control", () => page.keyboard.press("a"));
    expect(await copiedAnswers()).toEqual(answers);

    await page.keyboard.press("Home");
    await page.type("#query", "needle\n");
    await sees(page, "#count").toEqual(["1 of 1"]);
    await inSight(page, "mark.current").toBe(true);
    expect(faults).toEqual([]);
  });

  it("opens an encrypted share, keeps its key in links, and goes back", async () => {
    const { html, fragment } = await encryptPage(renderPage(sessionWith(30)));
    await visit(html, `#${fragment}`);
    await page.click("#outline a:nth-child(20)");
    await inSight(page, "#entry-e39.target").toBe(true);
    expect(await page.evaluate(() => location.hash)).toBe(`#entry-e39&${fragment}`);
    await page.evaluate(() => history.back());
    await eventually(() => page.evaluate(() => scrollY)).toBe(0);
    expect(faults).toEqual([]);
  });
});
