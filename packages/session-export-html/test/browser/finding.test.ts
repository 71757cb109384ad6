import { assistant, text, toolCall, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import {
  describeInChromium,
  eventually,
  inSight,
  open,
  placeAt,
  search,
  sees,
  texts,
  topOf,
} from "../support/browser.ts";
import { example, forked, turns, used } from "../support/pages.ts";

const CURRENT = "mark.current";

describeInChromium("finding things in a page", () => {
  describe("search", () => {
    it("counts and steps through prose, thinking, arguments, folded output and rows not yet drawn", async () => {
      const page = await open([
        user("A needle"),
        assistant([{ type: "thinking", thinking: "NEEDLE?" }, text("A **nee**dle")]),
        ...used("deploy", { options: { deep: ["needle"] } }, "nee\x1b[31mdle"),
        user(`${"log\n".repeat(90)}needle`),
        ...turns(200),
        ...used("bash", { command: "cat" }, `${"filler line\n".repeat(20_000)}needle`),
      ]);
      expect(await page.locator("#entry-e406").count()).toBe(0);
      expect(await search(page, "needle")).toBe("1 of 7");
      const rows = [];
      for (let step = 0; step < 7; step++) {
        await inSight(page, CURRENT).toBe(true);
        expect((await texts(page, CURRENT)).join("").toLowerCase()).toBe("needle");
        rows.push(await page.$eval(CURRENT, (mark) => mark.closest("article").id));
        await page.keyboard.press("Enter");
      }
      expect(rows).toEqual([1, 2, 2, 3, 3, 5, 406].map((n) => `entry-e${n}`));
      await sees(page, "#count").toEqual(["1 of 7"]);
      await page.getByLabel("Previous match").click();
      await sees(page, "#count").toEqual(["7 of 7"]);
      await page.keyboard.press("Escape");
      await sees(page, "mark").toEqual([]);
    });

    it("takes a query as typed, and passes over the page's own words", async () => {
      const system = { systemPrompt: "Mind the gap", tools: [] };
      const page = await open([user('日本語 `a.*(b)` "quoted\\path" two\nlines'), assistant("aXXb")], {
        options: { system },
      });
      for (const query of ["本語", "a.*(b)", '"quoted\\path"', "two lines", "the gap"]) {
        expect([query, await search(page, query)]).toEqual([query, "1 of 1"]);
        await inSight(page, CURRENT).toBe(true);
      }
      expect(await search(page, "Assistant")).toBe("No matches");
    });

    it("starts from where the reader is, and goes round to the start", async () => {
      const page = await open(turns(300), { hash: "#entry-e401" });
      await inSight(page, ".target").toBe(true);
      expect(await search(page, "Question")).toBe("201 of 300");
      expect(await search(page, "Question 7.")).toBe("1 of 1");
      await inSight(page, "#entry-e13 mark.current").toBe(true);
    });

    it("takes a straight quote for a curly one, and the reverse", async () => {
      const page = await open([user("It’s “so”"), assistant('it\'s "so"')]);
      for (const query of ["it's", "it’s", '"so"']) expect(await search(page, query)).toBe("1 of 2");
    });

    it("says when only the filter hides the matches, and offers them", async () => {
      const page = await open([user("Ask"), ...used("bash", { command: "ls" }, "needle needle")]);
      await page.selectOption("#filter", "conversation");
      expect(await search(page, "needle")).toBe("No matches");
      await page.getByText("Show 2 hidden by the filter").click();
      await sees(page, "#count, #show-hidden").toEqual(["1 of 2"]);
      await inSight(page, CURRENT).toBe(true);
    });

    it("that ends in no match leaves the reader where the typing began", async () => {
      const page = await open([...forked(), ...turns(30)]);
      await placeAt(page, "#entry-e30", 100);
      await page.fill("#query", "needle");
      await sees(page, CURRENT).toEqual(["needle"]);
      await page.keyboard.type("ss");
      await sees(page, "#count").toEqual(["No matches"]);
      await sees(page, "#tree [aria-current]").toEqual(["Start", "Right"]);
      expect(await topOf(page, "#entry-e30")).toBe(100);
    });

    it("reaches another branch, and Back returns", async () => {
      const page = await open(forked());
      expect(await search(page, "needle")).toBe("1 of 1");
      await sees(page, ".prose").toEqual(["Start", "Shared", "Left", "Left needle"]);
      await page.goBack();
      await sees(page, ".prose").toEqual(["Start", "Shared", "Right", "Right reply"]);
    });
  });

  it("filters the column itself", async () => {
    const page = await open([
      user("Ask"),
      assistant([text("Say"), toolCall("lost", "bash", { command: "hang" })]),
      ...used("bash", { command: "fine" }),
      ...used("bash", { command: "broken" }, "", { isError: true }),
      assistant("Done"),
      { type: "label", targetId: "e7", label: "end" },
    ]);
    for (const [label, shown] of Object.entries({
      "Conversation only": ["Ask", "Say", "Done"],
      "Prompts only": ["Ask"],
      Errors: ["Say", "hang", "broken"],
      Labelled: ["Done"],
      "With bookkeeping": ["Ask", "Say", "hang", "fine", "broken", "Done", "Label set end"],
      "Full transcript": ["Ask", "Say", "hang", "fine", "broken", "Done"],
    })) {
      await page.getByLabel("Filter").selectOption({ label });
      await sees(page, "#rows :is(.prose, .subject, .marker)").toEqual(shown);
    }
  });

  it("has an outline that leads to a prompt and follows the scroll, and a filter keeps the place", async () => {
    const page = await open(turns(300));
    await page.locator("#outline a").nth(19).click();
    await inSight(page, "#entry-e39").toBe(true);
    await sees(page, "#outline [aria-current]").toEqual(["20 Question 20."]);
    await page.$eval("#entry-e45", (row) => scrollBy(0, row.getBoundingClientRect().top - 60));
    await sees(page, "#outline [aria-current]").toEqual(["23 Question 23."]);
    await page.selectOption("#filter", "prompts");
    await inSight(page, "#entry-e45").toBe(true);
    await page.evaluate(() => scrollTo(0, 1e9));
    await sees(page, "#outline [aria-current]").toEqual(["300 Question 300."]);
    await inSight(page, "#outline [aria-current]").toBe(true);
  });

  it("switches branch in place, from the tree and from the fork", async () => {
    const page = await open(forked());
    await sees(page, "#tree a").toEqual(["Start", "Left", "kept", "Right"]);
    await sees(page, ".prose").toEqual(["Start", "Shared", "Right", "Right reply"]);
    await page.locator("#tree").getByText("kept").click();
    await sees(page, ".prose, .label").toEqual(["Start", "Shared", "Left", "kept", "Left needle"]);
    await sees(page, "#outline span, .fork .name").toEqual(["Start", "Left", "Branch 1 of 2"]);
    await page.locator(".fork").getByText("Right").click();
    await sees(page, "#tree [aria-current]").toEqual(["Start", "Right"]);
    await page.goBack();
    await sees(page, "#tree [aria-current]").toEqual(["Start", "Left"]);
  });

  describe("a link in the hash", () => {
    it("opens far down a long page, on a result inside its call", async () => {
      const page = await open([...turns(300), ...used("bash", { command: "ls" }, "found"), ...turns(50)], {
        hash: "#entry-e602",
      });
      await inSight(page, ".target .output").toBe(true);
      expect(await texts(page, ".target .output")).toEqual(["found"]);
    });

    it("is offered on each entry, whatever its id, and works after a reload", async () => {
      const page = await open([...turns(20), { ...user("Odd"), id: "__proto__/é #%" }, ...turns(20)]);
      await page.locator("article", { hasText: "Odd" }).getByLabel("Link to this entry").click();
      await page.reload();
      await inSight(page, ".target").toBe(true);
      expect(await texts(page, ".target .prose")).toEqual(["Odd"]);
    });

    it("reaches bookkeeping, and says when the entry is not there", async () => {
      const page = await open(example(), { hash: "#entry-b0c6dfa2" });
      await sees(page, ".target .marker").toEqual(["Named Retry payments with backoff"]);
      await page.evaluate(() => location.assign("#entry-gone"));
      await eventually(() => page.textContent("#toast")).toBe("The linked entry is not in this page");
    });
  });
});
