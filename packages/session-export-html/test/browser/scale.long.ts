import { assistant, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { describeInChromium, eventually, inSight, open, search } from "../support/browser.ts";
import { turns } from "../support/pages.ts";

const oneTurn = (steps) =>
  Array.from({ length: steps }, (_, n) => [
    assistant([toolCall(`c${n}`, "edit", { path: `f${n % 500}.ts`, oldText: "a", newText: "b" })]),
    toolResult(`c${n}`, "edit", `Answer ${n + 1}.`),
  ]).flat();

const elements = (page) => page.evaluate(() => document.querySelectorAll("*").length);
const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

describeInChromium("a large session", () => {
  it.each([
    ["25,000 short turns", () => turns(25_000)],
    ["one huge turn", () => [user("Go"), ...oneTurn(24_999), assistant("Done")]],
  ])("of %s draws only what is near the screen, and can be searched and scrolled to its end", async (_, entries) => {
    const page = await open(entries());
    await inSight(page, "#entry-e1").toBe(true);
    expect(await elements(page)).toBeLessThan(3000);

    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight / 2));
    await eventually(() => page.$eval("article", ({ id }) => Math.round(Number(id.slice(7)) / 5000))).toBe(5);
    await page.evaluate(() => scrollTo(0, 1e9));
    await inSight(page, "#entry-e50000").toBe(true);

    expect(await search(page, "Answer 12345.")).toBe("1 of 1");
    await inSight(page, "mark.current").toBe(true);
    expect(await elements(page)).toBeLessThan(5000);
    await page.evaluate(() => scrollTo(0, 0));
    await inSight(page, "#entry-e1").toBe(true);
  });

  it("scrolls up and down without a jump, and keeps an opened fold open", async () => {
    const entries = turns(400).map((entry, at) => (at % 7 === 1 ? assistant("Tall\n\n".repeat(at % 23)) : entry));
    const page = await open([...entries, ...oneTurn(1), ...turns(5)], { hash: "#entry-e790" });
    await inSight(page, ".target").toBe(true);
    await page.click(".tool summary");
    for (const step of [...Array(12).fill(-600), ...Array(12).fill(600)]) {
      const { id, expected } = await page.evaluate((by) => {
        const row = [...document.querySelectorAll("article")].find((one) => one.getBoundingClientRect().top > 0);
        const before = scrollY;
        const { top } = row.getBoundingClientRect();
        scrollBy(0, by);
        return { id: row.id, expected: top - (scrollY - before) };
      }, step);
      await nextFrame(page);
      expect(Math.abs((await page.locator(`#${id}`).boundingBox()).y - expected)).toBeLessThan(2);
    }
    expect(await page.locator(".tool[open]").count()).toBe(1);
  });

  it("holds back most of one message's 5,000 calls, and still finds the last", async () => {
    const calls = Array.from({ length: 5000 }, (_, n) => toolCall(`c${n}`, "bash", { command: `step-${n}` }));
    const page = await open([assistant(calls)]);
    expect(await elements(page)).toBeLessThan(3000);
    expect(await search(page, "step-4999")).toBe("1 of 1");
    await inSight(page, "mark.current").toBe(true);
  });
});
