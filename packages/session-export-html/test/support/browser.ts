import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Session } from "@baton/session-format";
import { describeWith, findChromium, scratchDir } from "@baton/test-support";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { pageOf, sessionOf } from "./pages.ts";

const PATIENCE = 45_000;
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

let browser: Browser;
/** A new tab costs more than most tests do, so a finished test leaves its tab for the next with the same settings. */
const spareTabs = new Map<string, Page>();

export function describeInChromium(name, suite, needs = []) {
  describeWith(["chromium", ...needs], name, () => {
    beforeAll(async () => {
      // A key's scroll that is still gliding would undo the next step of a test.
      browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-smooth-scrolling"] });
    });
    afterAll(() => {
      spareTabs.clear();
      return browser?.close();
    });
    suite();
  });
}

/** A tab that fails its test if it logs an error, opens a dialog, or asks for anything but a page to show. */
export async function newTab({ colorScheme = "light", viewport = { width: 1280, height: 800 }, ...settings } = {}) {
  const key = JSON.stringify(settings);
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = spareTabs.get(key) ?? (await browser.newPage({ viewport, timezoneId: "UTC", permissions, ...settings }));
  spareTabs.delete(key);
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme, media: null })]);
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    const own = request.isNavigationRequest() && request.url().startsWith("file:");
    if (!own && !/^(data|blob):/.test(request.url())) faults.push(`request: ${request.url()}`);
  });
  onTestFinished(async () => {
    for (const event of ["pageerror", "console", "dialog", "request"]) page.removeAllListeners(event);
    if (spareTabs.has(key)) await page.context().close();
    else spareTabs.set(key, page);
    expect(faults).toEqual([]);
  });
  return page;
}

/** `source` is a session, a list of entries, or the bytes of a page. */
export async function visit(page, source, { options, hash = "" } = {}) {
  const session = Array.isArray(source) ? sessionOf(source) : source;
  const file = join(scratchDir(), "page.html");
  writeFileSync(file, session instanceof Session ? await pageOf(session, options) : session);
  await page.goto(pathToFileURL(file) + hash);
  return page;
}

export const open = async (source, { options, hash, ...settings } = {}) =>
  visit(await newTab(settings), source, { options, hash });

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 20 });

/** The text of each visible match, on one line. */
export const texts = (page, selector) =>
  page.$$eval(selector, (all) =>
    // biome-ignore lint/performance/useDomNodeTextContent: what is wanted is the text that a reader sees
    all.filter((one) => one.checkVisibility()).map((one) => one.innerText.replace(/\s+/g, " ").trim()),
  );

export const sees = (page, selector) => eventually(() => texts(page, selector));

/** Whether an element starts on the screen, with nothing over it. */
export const inSight = (page, selector) =>
  eventually(() =>
    page.$$eval(selector, ([element]) => {
      const box = element?.getClientRects()[0];
      return !!box && element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 6));
    }),
  );

/** Resolves to the count once the search has ended. */
export async function search(page, query) {
  await page.fill("#query", "");
  await page.keyboard.press("Escape");
  await page.fill("#query", query);
  await page.keyboard.press("Enter");
  return page.locator('#count[aria-busy="false"]:not(:empty)').innerText();
}

/** Draws every row of the branch, as printing does, and opens every fold. */
export const unfoldAll = (page) =>
  page.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    const closed = () => document.querySelectorAll("details:not([open]) > summary");
    while (closed().length > 0) for (const summary of closed()) summary.click();
  });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** How far down the screen an element starts. */
export const topOf = (page, selector) => page.$eval(selector, (one) => Math.round(one.getBoundingClientRect().top));

/** Scrolls an element to that far down the screen, and lets the page answer. */
export const placeAt = (page, selector, top) =>
  page.$eval(
    selector,
    (one, wanted) => {
      scrollBy(0, one.getBoundingClientRect().top - wanted);
      return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    },
    top,
  );

export const sidewaysScroll = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

export async function seriousFindings(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}
