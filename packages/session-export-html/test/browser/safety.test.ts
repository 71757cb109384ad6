import { assistant, user } from "@baton/test-support";
import { describe, expect, it } from "vitest";
import {
  describeInChromium,
  eventually,
  inSight,
  newTab,
  open,
  search,
  sees,
  texts,
  unfoldAll,
  visit,
} from "../support/browser.ts";
import { everyField } from "../support/every-field.ts";
import { example, pageOf, sessionOf, turns } from "../support/pages.ts";

const MARKUP = `"'></title></script><x-leak data-leak=1>&amp;<!--" data-leak="1' data-leak='1 $& {{`;
const padded = () => sessionOf([...turns(100), user("x".repeat(1 << 20)), ...turns(100), user("The end")]);

describeInChromium("what a page may do", () => {
  it.each([false, true])("markup in any field stays text (static: %s)", async (isStatic) => {
    const page = await open(everyField(MARKUP), { options: { static: isStatic } });
    if (!isStatic) {
      expect(await search(page, "<x-leak")).toMatch(/^1 of \d{3}$/);
      await page.selectOption("#filter", "everything");
    }
    await unfoldAll(page);
    expect(await page.locator("x-leak, [data-leak]").count()).toBe(0);
    expect(await page.title()).toBe(MARKUP);
    expect(await page.innerText("main")).not.toContain("cannot be drawn");
    expect((await texts(page, ".user .prose"))[0]).toBe(MARKUP);
  });

  it("no field keeps a direction override or an escape", async () => {
    const page = await open(everyField("a\u202eb\u2066c\x1b[31md\x1b"));
    await page.selectOption("#filter", "everything");
    await unfoldAll(page);
    const markup = (await page.title()) + (await page.innerHTML("#app"));
    expect(markup).toContain("<code>abcd</code>");
    for (const control of "\u202e\u2066\x1b") expect(markup).not.toContain(control);
  });

  it("only http(s) and mailto links are live, and a remote image is a link", async () => {
    const dead = [
      "[a](javascript:void(0))",
      "[b](data:text/html,x)",
      "[c](file:///notes.txt)",
      "[d](//example.com)",
      '<a href="https://example.com">e</a>',
      '<img src="pixel.png">',
    ];
    const live = "[web](https://example.com/a?b=1&c=2) <a@example.com> ![chart](http://127.0.0.1:9/c.png)";
    const page = await open([...dead.map((line) => user(line)), assistant(live)]);
    await sees(page, ".user .prose").toEqual(dead);
    expect(await page.$$eval(".prose a", (all) => all.map((link) => [link.textContent, link.href, link.rel]))).toEqual([
      ["web", "https://example.com/a?b=1&c=2", "noopener noreferrer"],
      ["a@example.com", "mailto:a@example.com", "noopener noreferrer"],
      ["Image: chart", "http://127.0.0.1:9/c.png", "noopener noreferrer"],
    ]);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("its policy admits its own script and style by hash, and nothing else", async () => {
    const page = await open(example());
    const policy = await page.getAttribute('meta[http-equiv="Content-Security-Policy"]', "content");
    expect(policy).toMatch(/^default-src 'none'; style-src 'sha256-[^']+'; script-src 'sha256-[^']+'; img-src data:;/);
    page.removeAllListeners("console");
    const ran = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
      return window.ran === true;
    });
    expect(ran).toBe(false);
  });

  it("works when a gist viewer writes it into a document that is never closed", async () => {
    const page = await visit(await newTab(), Buffer.from("<p>Loading"), { hash: "?0123abcd#entry-e402" });
    await page.evaluate((html) => document.write(html), `${await pageOf(padded())}`);
    await inSight(page, "#entry-e402.target").toBe(true);
    expect(await search(page, "Answer 77.")).toMatch(/ of 2$/);
    await page.locator("#outline a", { hasText: "Question 78." }).first().click();
    await eventually(() => page.evaluate(() => location.search + location.hash)).toBe("?0123abcd#entry-e155");
    expect(await page.evaluate(() => [document.readyState, localStorage.length])).toEqual(["loading", 0]);
  });

  it("shows its start while the rest is still on its way", async () => {
    const html = `${await pageOf(padded())}`;
    const cut = html.lastIndexOf('data-baton="entries"') + 50;
    const page = await visit(await newTab(), Buffer.from("<p>Loading"));
    await page.evaluate((start) => document.write(start), html.slice(0, cut));
    await inSight(page, "#entry-e1").toBe(true);
    await page.keyboard.press("End");
    await page.evaluate((rest) => document.write(rest), html.slice(cut));
    await inSight(page, "#entry-e402").toBe(true);
  });

  it("says when it is cut short or garbled, and shows what is left", async () => {
    const html = `${await pageOf(padded())}`;
    const last = html.lastIndexOf('data-baton="entries"') + 50;
    const page = await open(Buffer.from(html.slice(0, last)));
    await sees(page, "#notice").toEqual([expect.stringContaining("cut short")]);
    await inSight(page, "#entry-e1").toBe(true);

    await visit(page, Buffer.from(`${html.slice(0, last)}!${html.slice(last)}`));
    await page.keyboard.press("End");
    await eventually(() => page.locator(".alert").last().innerText()).toContain("its data in this page is damaged");
    expect(await search(page, "Answer 77.")).toBe("1 of 1");
    await page.click("[popovertarget]");
    await page.click("#download-jsonl");
    await eventually(() => page.textContent("#toast")).toContain("damaged");

    await visit(page, Buffer.from(html.replace('data-baton="index">', "$&!")));
    await sees(page, ".notice").toEqual([expect.stringContaining("damaged")]);
  });

  describe("without JavaScript", () => {
    it("the default page points to --static", async () => {
      const page = await open(example(), { javaScriptEnabled: false });
      expect(await page.innerText("body")).toMatch(/JavaScript.*--static/s);
    });

    it("a static page has no script, the viewer's rows, and then the other branches", async () => {
      const page = await open(example(), { javaScriptEnabled: false, options: { static: true } });
      expect(await page.content()).not.toMatch(/<script|script-src/);
      const viewer = await open(example());
      await viewer.selectOption("#filter", "everything");
      const rows = await texts(viewer, "#rows > *");
      expect((await texts(page, "#rows > *")).slice(0, rows.length + 1)).toEqual([
        ...rows,
        "Another branch, from this point",
      ]);
      await page.click(".failed summary");
      expect(await texts(page, ".output")).toEqual([expect.stringContaining("a declined card")]);
    });

    it("every link in a static page leads somewhere", async () => {
      for (const session of [example(), everyField("word")]) {
        const page = await open(session, { options: { static: true } });
        const links = await page.$$eval('a[href^="#"]', (all) =>
          all.map(({ hash }) => [hash, !!document.getElementById(hash.slice(1))]),
        );
        expect(links.length).toBeGreaterThan(20);
        expect(links.filter(([, found]) => !found)).toEqual([]);
      }
    });
  });
});
