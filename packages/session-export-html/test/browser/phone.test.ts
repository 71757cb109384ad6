import { assistant, user } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  clipboard,
  describeInChromium,
  eventually,
  inSight,
  open,
  PHONE,
  placeAt,
  search,
  sees,
  sidewaysScroll,
  topOf,
} from "../support/browser.ts";
import { turns, used } from "../support/pages.ts";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

describeInChromium("a page on a small phone", () => {
  it("has the outline in a drawer, and Back returns from it", async () => {
    const page = await open(turns(12), SMALL);
    await sees(page, "#side").toEqual([]);
    await placeAt(page, "#entry-e5", 80);
    await page.tap("#toggle-side");
    await page.locator("#outline a").last().tap();
    await sees(page, "#side, .target .prose").toEqual(["Question 12."]);
    await inSight(page, ".target").toBe(true);
    await page.goBack();
    await eventually(() => topOf(page, "#entry-e5")).toBe(80);
  });

  it("keeps the search field wide, and the hit clear of the drawer and of a tall header", async () => {
    const output = `${"line\n".repeat(60)}needle\n${"line\n".repeat(8)}needle\n${"line\n".repeat(60)}`;
    const page = await open([user("Go"), ...used("bash", { command: "word ".repeat(31) }, output)], SMALL);
    await page.tap("#toggle-side");
    await page.fill("#query", "needle");
    await inSight(page, "mark.current").toBe(true);
    await page.tap("#next-match");
    await placeAt(page, "mark.current", 310);
    await page.tap("#previous-match");
    await inSight(page, "mark.current").toBe(true);
    expect((await page.locator("#query").boundingBox()).width).toBeGreaterThan(130);
  });

  it("scrolls a drawing sideways, and links to a reply that follows a call", async () => {
    const drawing = `┌${"─".repeat(70)}┐\n│${"far".padStart(70)}│\n└${"─".repeat(70)}┘`;
    const page = await open([...used("bash", { command: "ls" }), assistant(`See\n\`\`\`\n${drawing}\n\`\`\``)], SMALL);
    expect(await page.$eval("pre", (pre) => pre.clientHeight)).toBeLessThan(100);
    expect(await search(page, "far")).toBe("1 of 1");
    await inSight(page, "mark.current").toBe(true);
    expect(await sidewaysScroll(page)).toBe(0);
    await page.tap(".goes-on > .permalink");
    await eventually(() => clipboard(page)).toMatch(/#entry-e3$/);
  });
});
