import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { user } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  eventually,
  inSight,
  sees,
  seriousFindings,
  sidewaysScroll,
} from "../../../packages/session-export-html/test/support/browser.ts";
import { claudeTurns } from "../../../packages/session-service/test/scratch-service.ts";
import { homeWithSessions, LONG_TALK, MARKUP, SECRET, served, writeSite } from "./support/history.ts";
import { describeInBrowser, open, press, topRow, transcript } from "./support/tab.ts";

describeInBrowser("in a browser", () => {
  it("finds a session as you type, opens it at the hit, and keeps the place, by keyboard alone", async () => {
    const page = await open((await served()).url);
    await sees(page, ".sessions h2").toEqual(["shop ~/shop", "docs ~/docs"]);
    await sees(page, ".title").toContain(MARKUP);
    expect(await seriousFindings(page)).toEqual([]);
    await page.keyboard.type("flake zepp");
    await sees(page, ".hit mark").toEqual(["zeppelin", "flake"]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    const view = transcript(page);
    await sees(view, ".target").toEqual([expect.stringContaining("zeppelin")]);
    await inSight(view, ".target").toBe(true);
    expect(await (await view.frame()).evaluate(() => window.origin)).toBe("null");

    await (await view.frame()).evaluate(() => scrollBy(0, 600));
    const row = await topRow(view);
    await eventually(() => page.evaluate(() => history.state?.view?.scroll)).toBe(
      await (await view.frame()).evaluate(() => scrollY),
    );
    await page.reload();
    await eventually(() => topRow(view)).toBe(row);
    await page.goBack();
    await sees(page, ".hit mark").toEqual(["zeppelin", "flake"]);
  });

  it("asks only for the latest text when typing outruns the server, and Enter opens that text's result", async () => {
    const page = await open((await served()).url);
    await sees(page, ".title").toContain(MARKUP);
    const asked = [];
    let release: () => void;
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(/[?&]q=/, async (route) => {
      asked.push(new URL(route.request().url()).searchParams.get("q"));
      await held;
      await route.continue();
    });
    await page.keyboard.type("g");
    await expect.poll(() => asked).toEqual(["g"]);
    await page.keyboard.type("uide");
    await page.keyboard.press("Enter");
    release();
    await page.waitForURL(/#\/session\//);
    expect([asked, page.url()]).toEqual([["g", "guide"], expect.stringContaining("/session/codex/guide")]);
  });

  it("shows new sessions to a reader who returns to the tab", async () => {
    const box = await served();
    const page = await open(box.url);
    // Both the first answer and the fresh look after it have come.
    await page.waitForLoadState("networkidle");
    box.own("late", [user("Started meanwhile")]);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await sees(page, ".title").toContain("Started meanwhile");
  });

  it("follows a running session, and moves only a reader who is at its end", async () => {
    const { url, claudeFile, shop } = await served();
    const page = await open(`${url}#/session/claude-code/long`);
    const view = transcript(page);
    const turns = () => sees(view, ".figures div:nth-child(2) dd");
    const grow = (step) =>
      appendFileSync(claudeFile, claudeTurns("long", shop, [`Later ${step}`, "Noted"], LONG_TALK.length + 2 * step));
    await turns().toEqual(["30"]);
    await (await view.frame()).evaluate(() => scrollTo(0, 1500));
    await eventually(() => page.evaluate(() => history.state?.view?.scroll)).toBeGreaterThan(1000);
    const row = await topRow(view);
    grow(0);
    await turns().toEqual(["31"]);
    expect(await topRow(view)).toBe(row);
    await (await view.frame()).evaluate(() => scrollTo(0, 1e6));
    await eventually(() => page.evaluate(() => history.state?.view?.atEnd)).toBe(true);
    grow(1);
    await turns().toEqual(["32"]);
    await inSight(view, "#rows > .row:last-of-type").toBe(true);
  });

  it("shows a session's chain, files, cost and backup, and hands it off, exports and shares it", async () => {
    const box = await served();
    const upload = join(box.home, "uploaded.html");
    box.write(
      ".xcsh/agent/share.mjs",
      `import { copyFileSync } from "node:fs"; export default (page) => (copyFileSync(page, ${JSON.stringify(upload)}), "https://pages.example/1");`,
    );
    const page = await open(`${box.url}#/session/baton/pay`);
    await sees(page, ".facts li").toEqual([
      "Baton in shop",
      "Forked to Queue instead",
      "1 file changed",
      "$0.02",
      "Not backed up",
    ]);

    await press(page, "Export");
    await press(page, "Markdown");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual([
      "baton-session-pay.md",
      expect.stringContaining("Retry payments"),
    ]);
    await page.keyboard.press("Escape");

    await press(page, "Share");
    await sees(page, "dialog .plan").toEqual([expect.stringMatching(/4 messages will go.*Secrets masked: .*GitHub/i)]);
    expect([
      readdirSync(box.home).includes("uploaded.html"),
      (await page.innerText("dialog[open]")).includes(SECRET),
    ]).toEqual([false, false]);
    await press(page, "Share it");
    await sees(page, ".copyable code").toEqual(["https://pages.example/1"]);
    await page.keyboard.press("Escape");

    await press(page, "Continue…");
    await press(page, "Codex");
    await sees(page, ".handoff code").toEqual([expect.stringContaining(`cd ${box.shop} && codex resume `)]);
    await sees(page, ".facts li").toContain("Handed to Codex");
    await page.keyboard.press("Escape");
    await page.click(".menu summary");
    await page.click(".menu a");
    await sees(page, ".title").toEqual(expect.arrayContaining([expect.stringContaining("Retry payments")]));
    await sees(page, ".title").not.toContain("Step 0");
  });

  it("charts usage on a phone in the dark, and a bar leads to its sessions", async () => {
    const page = await open(`${(await served()).url}#/usage`, {
      viewport: { width: 375, height: 700 },
      colorScheme: "dark",
    });
    await sees(page, ".bars bdi").toEqual(["~/shop", "test-model", "Baton"]);
    expect([await sidewaysScroll(page), await seriousFindings(page)]).toEqual([0, []]);
    await page.click(".chart .u-over");
    await sees(page, "h1").toEqual(["Usage: 2026-03-01"]);
    await sees(page, ".title").toContainEqual(expect.stringContaining("Retry payments"));
    expect(await sidewaysScroll(page)).toBe(0);
  });

  it("explains no sessions, a damaged session and a stopped server", async () => {
    const box = await served(homeWithSessions({ empty: true }));
    const page = await open(box.url);
    await sees(page, ".explanation h2").toEqual(["No sessions yet"]);
    const path = box.own("hurt", [{ type: "message", message: { role: "user", content: "hi" } }]);
    box.write(path.slice(box.home.length), readFileSync(path, "utf8").slice(9));
    await page.reload();
    await page.click(".session:has(.warning)");
    await sees(page, ".explanation").toEqual([expect.stringMatching(/cannot be opened.*header.*baton check hurt/)]);
    await box.server.close();
    await sees(page, ".failure").toEqual([expect.stringContaining("Run baton serve again")]);
  });

  it("names a store that cannot be read, in the list and in usage", async () => {
    const home = homeWithSessions();
    const database = home.write(".local/share/opencode/opencode.db", "junk".repeat(500));
    const page = await open((await served(home)).url);
    await sees(page, ".problems li").toEqual([expect.stringContaining(`${database}: file is not a database`)]);
    await sees(page, ".agent").toContain("Claude Code");
    expect(await seriousFindings(page)).toEqual([]);
    await page.getByRole("link", { name: "Usage" }).click();
    await sees(page, "h1").toEqual(["Usage"]);
    await sees(page, ".problems li").toHaveLength(1);
  });

  it("searches a site from file://, and opens a page at the hit", async () => {
    const { path } = await writeSite(homeWithSessions().service, "../site", { all: true });
    const page = await open(pathToFileURL(path).href);
    await sees(page, ".title").toContain(MARKUP);
    await page.keyboard.type("FLAKE zepp");
    await sees(page, ".hit mark").toEqual(["zepp", "flake"]);
    await page.keyboard.press("Enter");
    await page.waitForURL(/sessions\/claude-code-long/);
    await sees(page, ".target").toEqual([expect.stringContaining("zeppelin")]);
    await page.goBack();
    await sees(page, ".hit mark").toEqual(["zepp", "flake"]);
  });
});
