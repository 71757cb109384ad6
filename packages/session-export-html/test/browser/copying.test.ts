import { assistant } from "@baton/test-support";
import { expect, it } from "vitest";
import { clipboard, describeInChromium, eventually, inSight, open, placeAt, press } from "../support/browser.ts";
import { turns, used } from "../support/pages.ts";

const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);

async function copiedQuestions(page) {
  await press(page, "Control+c");
  return Array.from((await clipboard(page)).matchAll(/Question (\d+)\./g), (match) => Number(match[1]));
}

const clickStart = (page, id, modifiers = []) => page.click(`#${id} .prose`, { position: { x: 1, y: 8 }, modifiers });

describeInChromium("copying from a long page", () => {
  it("gives every row between two clicks, also after scrolling far away and back", async () => {
    const page = await open(turns(400));
    await clickStart(page, "entry-e3");
    for (let entry = 13; entry <= 93; entry += 10) await placeAt(page, `#entry-e${entry}`, 300);
    await clickStart(page, "entry-e94", ["Shift"]);
    expect(await copiedQuestions(page)).toEqual(numbers(2, 47));

    await press(page, "End");
    await inSight(page, "#entry-e800").toBe(true);
    expect(await copiedQuestions(page)).toEqual(numbers(2, 47));
    await press(page, "Home");
    await inSight(page, "#entry-e3").toBe(true);
    expect(await copiedQuestions(page)).toEqual(numbers(2, 47));
  });

  it("gives the rows that a jump passed over, and lets go of them with the selection", async () => {
    const mixed = assistant("a *b*\n\n| c | d |\n|-|-|\n| 1 | 2 |\n\n```\n  e\n\nf\n```");
    const page = await open([
      ...turns(150),
      mixed,
      ...used("bash", { command: "ls" }, "folded"),
      ...turns(300).slice(300),
    ]);
    await press(page, "End");
    await clickStart(page, "entry-e603");
    await press(page, "Home");
    await clickStart(page, "entry-e3", ["Shift"]);
    expect(await copiedQuestions(page)).toEqual(numbers(2, 300));
    const copied = await clipboard(page);
    expect(copied).toMatch(/^Question 2\.\n\nAssistant test-model \d\d:\d\d\nAnswer 2\./);
    expect(copied).toContain("\n\na b\nc\td\n1\t2\n  e\n\nf\n\nbash ls\n\nUser");
    expect(copied).not.toContain("Answer 300");
    await clickStart(page, "entry-e1");
    await eventually(() => page.locator("article").count()).toBeLessThan(100);
  });

  it("gives the whole branch, and none of the controls, for Select All by key or by menu", async () => {
    const page = await open(turns(120), { hash: "#entry-e121" });
    await inSight(page, ".target").toBe(true);
    for (const selectAll of [
      () => press(page, "Control+a"),
      () => page.evaluate(() => document.execCommand("selectAll")),
    ]) {
      await selectAll();
      // The first is the title.
      expect(await copiedQuestions(page)).toEqual([1, ...numbers(1, 120)]);
      expect(await clipboard(page)).not.toMatch(/Prompts|Full transcript|Skip|#/);
      await inSight(page, ".target").toBe(true);
      await page.click(".target");
    }
  });
});
