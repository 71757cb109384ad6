import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { markSession } from "@baton/session-service";
import { assistant, header, jsonl, text, toolCall, toolResult, usage, user } from "@baton/test-support";
import { expect, it } from "vitest";
import {
  eventually,
  inSight,
  sees,
  seriousFindings,
} from "../../../packages/session-export-html/test/support/browser.ts";
import { homeWithSessions, served } from "./support/history.ts";
import { describeInBrowser, open, press, setFilter, transcript } from "./support/tab.ts";

const lines = (count, word = "line") => Array.from({ length: count }, (_, at) => `${word} ${at} of the log`).join("\n");
const writes = (path) => [assistant([toolCall("w", "write", { path, content: "x" })]), toolResult("w", "write", "ok")];
const titles = (page) => sees(page, ".title");
const choicesOf = (page, name) =>
  eventually(() => page.$$eval(`#${name}-values option`, (all) => all.map(({ value }) => value)));

describeInBrowser("finding", () => {
  const BURIED = `${lines(400)}\nwarning: the quokka valve leaks\n${lines(400)}`;
  const call = toolCall("c", "bash", { command: "grep quokka log" });
  it.each([
    ["folded output", [assistant([call]), toolResult("c", "bash", BURIED)]],
    ["a long reply", [assistant(BURIED.replaceAll("\n", "\n\n"))]],
    ["a long prompt", [user(BURIED)]],
    ["thinking", [assistant([{ type: "thinking", thinking: BURIED }, text("Done")])]],
    ["a written file", [assistant([toolCall("c", "write", { path: "log", content: BURIED })])]],
  ])("opens a hit in %s on the screen and highlighted, and keeps the marks on a reload", async (_, bodies) => {
    const box = await served();
    box.own("deep", [user("Look"), ...bodies, user("Thanks"), assistant(lines(200).replaceAll("\n", "\n\n"))]);
    const page = await open(`${box.url}#/?q=quokka valve`, { viewport: { width: 375, height: 700 } });
    await page.click(".hit:has-text('valve')");
    const view = transcript(page);
    await inSight(view, "mark.current").toBe(true);
    const after = await view.$$eval("mark.current", ([mark]) => mark.nextElementSibling?.outerHTML);
    expect(after).toBe('<mark class="">valve</mark>');
    await eventually(() => page.evaluate(() => history.state?.view?.scroll)).toBeGreaterThan(0);
    await page.reload();
    await sees(view, "mark").toContain("valve");
  });

  it("opens a hit in an entry whose id needs escaping", async () => {
    const box = await served();
    const entries = ["Start", lines(200), "The quokka"].map((words, at) => ({
      ...user(words),
      id: `a:${at}/é.`,
      parentId: at > 0 ? `a:${at - 1}/é.` : null,
    }));
    box.write(".xcsh/agent/sessions/p/ids.jsonl", jsonl([header({ id: "ids", cwd: box.shop }), ...entries]));
    const page = await open(`${box.url}#/?q=quokka`);
    await page.click(".hit");
    await inSight(transcript(page), "mark.current").toBe(true);
  });

  it("takes a project and a file as the app shows them, and offers the choices", async () => {
    const box = await served();
    // The server runs in ~/shop, which has a repository of the same name as another project.
    mkdirSync(join(box.shop, "docs/.git"), { recursive: true });
    box.own("intro", [user("Draft the intro"), ...writes("pages/intro.md")], { cwd: box.docs });
    box.own("top", [user("At the top"), ...writes("pay.ts")]);
    const page = await open(`${box.url}#/?file=pay.ts`);
    await titles(page).toEqual(["At the top"]);
    await page.click(".chip");
    for (const typed of ["docs", "Docs", "~/docs", "~/docs/", box.docs]) {
      await setFilter(page, "Project", "none");
      await titles(page).toEqual([]);
      await setFilter(page, "Project", typed);
      await sees(page, ".sessions h2").toEqual(["docs ~/docs"]);
    }
    await choicesOf(page, "project").toEqual(expect.arrayContaining(["~/docs", "~/shop"]));
    await setFilter(page, "Project", "");
    await setFilter(page, "Changed file", "");
    await choicesOf(page, "file").toEqual(expect.arrayContaining(["pages/intro.md", "src/pay.ts"]));
    for (const typed of ["pages/intro.md", "INTRO.md", "./pages/intro.md", "~/docs/pages/intro.md"]) {
      await setFilter(page, "Changed file", "tro.md");
      await titles(page).toEqual([]);
      await setFilter(page, "Changed file", typed);
      await titles(page).toEqual(["Draft the intro"]);
    }
    expect(await seriousFindings(page)).toEqual([]);
  });

  it("says that a group has more, and comes back to the row that the keyboard left", async () => {
    const box = await served();
    for (let at = 0; at < 8; at++) box.own(`d${at}`, [user(`Draft ${at}`)], { cwd: box.docs });
    const page = await open(box.url);
    await sees(page, ".more").toEqual(["All 9 sessions in docs"]);
    await page.click(".more");
    await titles(page).toHaveLength(9);
    await page.focus(".search");
    for (let at = 0; at < 5; at++) await page.keyboard.press("ArrowDown");
    const focused = () => page.evaluate(() => document.activeElement.getAttribute("href"));
    const row = await focused();
    await page.keyboard.press("Enter");
    await page.waitForSelector("iframe");
    await page.goBack();
    await eventually(focused).toBe(row);

    await page.goto(`${box.url}#/?project=docs&limit=4`);
    await sees(page, ".sessions .muted").toEqual(["4 of 9 sessions shown"]);
    await press(page, "Show more");
    await titles(page).toHaveLength(9);
  });

  const spent = (day, model, cost) => ({
    ...assistant("Done", { model, usage: usage(10, 5, cost), timestamp: Date.parse(`${day}T12:00Z`) }),
    timestamp: `${day}T12:00:00Z`,
  });

  it("leads from a usage bar to just the sessions that make it up, each with its part", async () => {
    const box = await served(homeWithSessions({ empty: true }));
    const started = { timestamp: "2026-02-01T09:00:00Z" };
    box.own("across", [user("Across"), spent("2026-02-01", "m", 1), spent("2026-03-09", "m-large", 2)], started);
    box.own("hidden", [user("Hidden"), spent("2026-02-20", "m", 4), spent("2026-03-09", "m", 8)], started);
    box.own("nowhere", [user("Nowhere"), spent("2026-02-20", "m-large", 16)], { ...started, cwd: "" });
    await markSession(box.service, "hidden", { hidden: true });
    const page = await open(`${box.url}#/usage`);
    await page.click("summary:text('Days as a list')");
    for (const [bar, sessions, costs] of [
      ["2026-02-20", ["Nowhere", "Hidden"], ["$16.00", "$4.00"]],
      ["m", ["Hidden", "Across"], ["$12.00", "$1.00"]],
      ["(unknown folder)", ["Nowhere"], ["$16.00"]],
    ]) {
      await page.click(`.bars bdi:text-is("${bar}")`);
      await titles(page).toEqual(sessions);
      await sees(page, ".cost").toEqual(costs);
      expect(await seriousFindings(page)).toEqual([]);
      await page.goBack();
      await eventually(() => page.evaluate(() => document.activeElement.querySelector("bdi")?.textContent)).toBe(bar);
    }
  });

  it("refreshes usage, picks a month, and names a date that is none", async () => {
    const box = await served(homeWithSessions({ empty: true }));
    const talk = [user("Across"), spent("2026-02-01", "m", 1), spent("2026-03-09", "m", 2)];
    box.own("across", talk, { timestamp: "2026-02-01T09:00:00Z" });
    const page = await open("about:blank");
    await page.clock.install();
    await page.goto(`${box.url}#/usage`);
    const cost = () => sees(page, ".figures button:first-child b");
    await cost().toEqual(["$3.00"]);
    box.own("late", [user("Late"), spent("2026-03-31", "m", 4)]);
    await page.clock.fastForward(10_000);
    await cost().toEqual(["$7.00"]);
    // A refresh that has files to read first sends its progress alone.
    await page.route("**/api/usage", (route) => route.fulfill({ body: '{"progress":{"done":1,"total":9}}\n' }));
    await Promise.all([page.waitForResponse("**/api/usage"), page.clock.fastForward(10_000)]);
    await page.getByLabel("Month").hover();
    expect(await page.locator(".figures").count()).toBe(1);
    await page.getByLabel("Month").selectOption({ label: "March 2026" });
    await cost().toEqual(["$6.00"]);
    await setFilter(page, "Since", "2026-02-30");
    await page.keyboard.press("Enter");
    await sees(page, ".failure").toEqual([expect.stringContaining("'2026-02-30' is not a time")]);
    await cost().toEqual([]);
  });
});
