import { readFileSync } from "node:fs";
import { user } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  describeInChromium,
  eventually,
  inSight,
  newTab,
  open,
  PHONE,
  placeAt,
  press,
  sees,
  seriousFindings,
  sidewaysScroll,
  topOf,
  unfoldAll,
  visit,
} from "../support/browser.ts";
import { everyField } from "../support/every-field.ts";
import { delegated, example, exampleText, image, turns, used } from "../support/pages.ts";

const [LIGHT, DARK] = ["rgb(255, 255, 255)", "rgb(22, 24, 29)"];
const background = (page) => eventually(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor));

describeInChromium("a page's controls", () => {
  it("follow the system's theme until it is switched", async () => {
    const page = await open(example(), { colorScheme: "dark" });
    await background(page).toBe(DARK);
    await page.emulateMedia({ colorScheme: "light" });
    await background(page).toBe(LIGHT);
    await page.getByLabel("Switch between light and dark").click();
    await background(page).toBe(DARK);
    await background(await open(example(), { colorScheme: "dark", options: { theme: "light" } })).toBe(LIGHT);
  });

  it("download every branch as JSONL, and the one on show as Markdown", async () => {
    const page = await open(example());
    const download = async (name) => {
      await page.getByLabel("More").click();
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(`Download as ${name}`).click()]);
      return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
    };
    expect(await download("JSONL")).toEqual(["baton-session-7c41e9b05ad2f368.jsonl", exampleText]);
    await page.locator("#tree").getByText("Would a circuit").click();
    const [name, markdown] = await download("Markdown");
    expect(name).toBe("baton-session-7c41e9b05ad2f368.md");
    expect(markdown).toContain("Would a circuit breaker");
    expect(markdown).not.toContain("Add jitter");
    expect(markdown).toMatch(/Not shown:\*\* \d+ entries on other branches/);
    expect(await page.textContent("#download-markdown")).toContain("this branch");
  });

  it("all work from the keyboard", async () => {
    const page = await open([user("First"), ...used("bash", { command: "ls" }, "listing"), ...turns(200)]);
    await press(page, "Tab", "Enter", "j", "Tab", "Tab", "Enter");
    await sees(page, ".output").toEqual(["listing"]);
    await press(page, "Enter", "j", "j", "j", "k");
    await sees(page, ".target .prose").toEqual(["Question 2."]);
    await press(page, "G");
    await inSight(page, "#entry-e403").toBe(true);
    await press(page, "g", "e");
    await sees(page, ".output").toEqual(["listing"]);
    await press(page, "/");
    await page.keyboard.type("Answer 19");
    await sees(page, "#count").toEqual(["1 of 11"]);
    await press(page, "Tab", "n", "n", "N");
    await sees(page, "#count").toEqual(["2 of 11"]);
    await press(page, "Escape", "f", "ArrowDown", "Escape", "t", "o", "?");
    expect(await page.inputValue("#filter")).toBe("conversation");
    await background(page).toBe(DARK);
    await sees(page, "#side h2, dialog h2").toEqual(["Keyboard shortcuts"]);
    await press(page, "Escape");
    await sees(page, "dialog").toEqual([]);
  });

  it("print the whole branch, light and bare, then give the screen back", async () => {
    const page = await open(turns(150), { colorScheme: "dark" });
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        window.printed = [...document.querySelectorAll(".prose")].map((one) => one.textContent.trim());
      }),
    );
    await page.pdf();
    const printed = await page.evaluate(() => window.printed);
    expect([printed.length, printed.at(-1)]).toEqual([300, "Answer 150."]);
    await eventually(() => page.locator("article").count()).toBeLessThan(100);
    await page.emulateMedia({ media: "print" });
    await background(page).toBe(LIGHT);
    await sees(page, "#bar, #side").toEqual([]);
  });

  it("expand everything at every depth, and keep the focus and the place", async () => {
    const work = delegated([user("Task"), ...delegated(used("bash", { command: "deep" }, "innermost"))]);
    const long = used("bash", { command: "long" }, "line\n".repeat(80));
    const page = await open([...long, ...turns(5), ...work, ...turns(20)]);
    await page.focus("#entry-e13 summary");
    await placeAt(page, "#entry-e13", 300);
    await press(page, "e");
    await sees(page, ".subagent .subagent .output").toEqual(["innermost"]);
    expect(Math.abs((await topOf(page, "#entry-e13")) - 300)).toBeLessThan(8);
    await sees(page, "summary:focus").toEqual(["Task Delegating"]);
    await page.focus(".subagent .subagent .tool > summary");
    await press(page, "e");
    await sees(page, "summary:focus, details[open]").toEqual(["Subagent Helper 4 steps"]);
    await inSight(page, "summary:focus").toBe(true);
  });

  it.each([false, true])("enlarge an image (static: %s)", async (isStatic) => {
    const wide = btoa('<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="400"/>');
    const page = await open([user([image(wide, "image/svg+xml"), image()])], { options: { static: isStatic } });
    const widest = () => page.$$eval("img", (all) => Math.max(...all.map((one) => one.clientWidth)));
    expect(await page.locator("img").last().getAttribute("height")).toBe("1");
    await eventually(widest).toBeGreaterThan(500);
    await page.click(".picture");
    await eventually(widest).toBe(1280);
    if (!isStatic) {
      await page.click("#enlarged img");
      await eventually(widest).toBe(2000);
    }
    await (isStatic ? page.mouse.click(5, 5) : press(page, "Escape"));
    await eventually(widest).toBeLessThan(800);
  });

  it.each([false, true])("let no long word widen a phone's page (static: %s)", async (isStatic) => {
    const page = await open(everyField("W".repeat(150)), { viewport: PHONE.viewport, options: { static: isStatic } });
    if (!isStatic) await page.selectOption("#filter", "everything");
    expect(await sidewaysScroll(page)).toBe(0);
    await unfoldAll(page);
    expect(await sidewaysScroll(page)).toBe(0);
  });

  it.each(["light", "dark"])("give axe-core nothing serious in the %s theme", async (colorScheme) => {
    const colours = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => `\x1b[3${n}mtext\x1b[0;4${n}mtext\x1b[2mdim\x1b[0m`).join(" ");
    const page = await newTab({ colorScheme });
    for (const source of [example(), everyField("word"), used("bash", { command: "ls" }, colours)]) {
      await visit(page, source);
      await unfoldAll(page);
      await page.evaluate(() => scrollTo(0, 0));
      expect(await seriousFindings(page)).toEqual([]);
    }
  });
});
