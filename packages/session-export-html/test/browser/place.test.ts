import { assistant, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { encryptPage, renderPage } from "../../src/index.ts";
import {
  clipboard,
  describeInChromium,
  eventually,
  inSight,
  newTab,
  open,
  placeAt,
  press,
  sees,
  topOf,
  visit,
} from "../support/browser.ts";
import { forked, pageOf, sessionOf, turns, used } from "../support/pages.ts";

const long = () => used("bash", { command: "build" }, "line\n".repeat(300));
const isAt = (page, selector, top) => eventually(() => topOf(page, selector).catch(() => undefined)).toBe(top);
const branch = (page) => sees(page, "#tree [aria-current]");

describeInChromium("the reader's place", () => {
  it("comes back with Back, Forward and a reload, in the middle of an open fold", async () => {
    const page = await open([...turns(4), ...long(), ...turns(200)]);
    await page.click(".tool summary");
    await placeAt(page, "#entry-e9", -2000);
    await page.locator("#outline a").nth(99).click();
    await inSight(page, "#entry-e201").toBe(true);
    await page.goBack();
    await isAt(page, "#entry-e9", -2000);
    await page.goForward();
    await inSight(page, "#entry-e201.target").toBe(true);

    await page.selectOption("#filter", "prompts");
    await placeAt(page, "#entry-e211", 70);
    await page.reload();
    await isAt(page, "#entry-e211", 70);
    expect(await page.inputValue("#filter")).toBe("prompts");
  });

  it("comes back when an encrypted page is reloaded", async () => {
    const { html, fragment } = await encryptPage(renderPage(sessionOf(turns(20))));
    const page = await open(Buffer.from(html), { hash: `#${fragment}` });
    await inSight(page, "#entry-e1").toBe(true);
    await placeAt(page, "#entry-e21", 70);
    await page.reload();
    await isAt(page, "#entry-e21", 70);
  });

  it("includes the branch, for Back and for a copied link to an entry above the fork", async () => {
    const page = await open(forked());
    await page.locator(".fork").getByText("Left").click();
    await branch(page).toEqual(["Start", "Left"]);
    await page.click("#entry-e2 .permalink");
    await sees(page, "#toast span").toEqual(["Link copied"]);
    const link = await clipboard(page);
    expect(link).toMatch(/^file:.*#entry-e2&branch=e4$/);
    await page.goBack();
    await branch(page).toEqual(["Start", "Right"]);

    await page.goto("about:blank");
    await page.goto(link);
    await branch(page).toEqual(["Start", "Left"]);
    await sees(page, ".target .prose").toEqual(["Shared"]);
  });

  it("stays at a header from which long output is folded", async () => {
    const page = await open([...turns(3), ...long(), assistant("Unread"), ...turns(60)]);
    await page.click(".tool summary");
    await placeAt(page, ".tool", -3000);
    await page.mouse.click(700, 64);
    await inSight(page, ".tool:not([open]) summary").toBe(true);
    await inSight(page, "#entry-e9").toBe(true);
  });

  it("survives a round of filters, after which the keys scroll", async () => {
    const page = await open([...turns(100), assistant("Tall\n\n".repeat(60)), ...turns(100)], { hash: "#entry-e201" });
    await inSight(page, ".target").toBe(true);
    await placeAt(page, "#entry-e201", -400);
    await page.focus("#filter");
    await page.selectOption("#filter", "conversation");
    await isAt(page, "#entry-e201", -400);
    await page.selectOption("#filter", "prompts");
    await inSight(page, "#entry-e199").toBe(true);
    for (const filter of ["errors", "all"]) await page.selectOption("#filter", filter);
    await isAt(page, "#entry-e201", -400);

    await press(page, "ArrowDown");
    await eventually(() => topOf(page, "#entry-e201")).toBeLessThan(-400);
    expect(await page.inputValue("#filter")).toBe("all");
    await press(page, "f", "ArrowDown", "ArrowDown", "ArrowUp", "PageDown", "ArrowDown");
    await eventually(() => topOf(page, "#entry-e201")).toBeLessThan(-900);
    expect(await page.inputValue("#filter")).toBe("conversation");
  });

  it("says when a link turns the filter off, and Back turns it on again", async () => {
    const page = await open([user("Ask"), ...used("bash", { command: "no" }, "", { isError: true })]);
    await page.selectOption("#filter", "errors");
    await page.click("#outline a");
    await sees(page, "#toast span").toEqual(["The filter is now “Full transcript”, because “Errors” hides this"]);
    await page.goBack();
    await eventually(() => page.inputValue("#filter")).toBe("errors");
  });

  it("passes through the page around a frame to a longer copy of the session", async () => {
    const host = `<iframe sandbox="allow-scripts" width="900" height="600"></iframe><script>
      onmessage = ({ data, source }) => data.view ? (window.view = data.view) : source.postMessage({ baton: "view", view: window.view }, "*")</script>`;
    const page = await visit(await newTab(), Buffer.from(host));
    const load = async (count) => {
      const html = `${await pageOf(sessionOf(turns(count)))}`;
      await page.$eval(
        "iframe",
        (frame, srcdoc) => new Promise((onload) => Object.assign(frame, { srcdoc, onload })).then(() => {}),
        html,
      );
      return page.frames()[1];
    };
    const view = () => page.evaluate(() => window.view);
    await placeAt(await load(20), "#entry-e11", 60);
    await eventually(view).toMatchObject({ place: { id: "e11" }, atEnd: false });
    const frame = await load(25);
    await isAt(frame, "#entry-e11", 60);
    await frame.evaluate(() => scrollTo(0, 1e9));
    await eventually(view).toMatchObject({ atEnd: true });
    await inSight(await load(40), "#entry-e80").toBe(true);
  });
});
