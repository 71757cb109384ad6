import { describeWith, findChromium } from "@baton/test-support";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

let browser: Browser;

export function describeInBrowser(name, suite, needs = []) {
  describeWith(["chromium", ...needs], name, () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-smooth-scrolling"] });
    });
    afterAll(() => browser?.close());
    suite();
  });
}

/** A tab that fails its test if a script throws, or if it asks anything of another host. */
export async function open(url, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 }, timezoneId: "UTC", ...settings });
  const faults = [];
  page.setDefaultTimeout(45_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => /^(file|data|blob):|^http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** The page in a frame, for the helpers that take a tab. */
export function transcript(page, title = "Transcript") {
  const frame = async () => (await page.waitForSelector(`iframe[title=${title}]`)).contentFrame();
  return { frame, $$eval: async (...args) => (await frame())?.$$eval(...args).catch(() => []) };
}

export const topRow = (view) =>
  view.$$eval(
    "#rows > .row",
    (rows) => rows.find((row) => row.getBoundingClientRect().bottom > 80)?.textContent.match(/Step \d+/)[0],
  );

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function setFilter(page, label, value) {
  if (!(await page.isVisible(".fields"))) await page.click(".filters summary");
  await page.getByLabel(label, { exact: true }).fill(value);
}
