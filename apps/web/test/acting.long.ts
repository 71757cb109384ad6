import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import {
  eventually,
  sees,
  seriousFindings,
  sidewaysScroll,
} from "../../../packages/session-export-html/test/support/browser.ts";
import { SECRET, served } from "./support/history.ts";
import { describeInBrowser, open, press, transcript } from "./support/tab.ts";

/** The session screen, with a share handler that has this body. `home` is in its scope. */
async function withHandler(body, settings = {}) {
  const box = await served();
  box.write(
    ".xcsh/agent/share.mjs",
    `import * as fs from "node:fs";
    const home = ${JSON.stringify(box.home)};
    const until = async (test) => { while (!test()) await new Promise((done) => setTimeout(done, 20)); };
    export default async (page, { signal }) => { fs.writeFileSync(home + "/started", ""); ${body} };`,
  );
  const page = await open(`${box.url}#/session/baton/pay`, settings);
  return { ...box, page, started: () => eventually(() => existsSync(join(box.home, "started"))).toBe(true) };
}

const previewText = (page) =>
  eventually(() => transcript(page, "Preview").$$eval("#rows", ([rows]) => rows?.textContent));

describeInBrowser("acting", () => {
  it("previews an encrypted share, and shows its key when the handler gives no link, then and later", async () => {
    const { page, home } = await withHandler('fs.copyFileSync(page, home + "/up.html");');
    await press(page, "Share");
    await page.getByLabel("Encrypt").check();
    await page.waitForSelector("iframe[src*='#key=']");
    await previewText(page).toMatch(/Retry payments with \[REDACTED/i);
    await press(page, "Share it");
    const key = await page.innerText(".copyable code");
    await sees(page, "dialog .muted").toEqual(["Baton cannot take back what your share handler sent."]);
    await sees(await open(pathToFileURL(join(home, "up.html")) + key), ".user").toEqual([
      expect.stringContaining("Retry payments"),
    ]);
    await page.reload();
    await press(page, "Share");
    await page.click(".earlier summary");
    await sees(page, ".copyable code").toEqual([key]);
  });

  it("moves no option of a share when its plan arrives", async () => {
    const { page } = await withHandler("");
    const held = [];
    await page.route("**/share-plan", (route) => held.push(route));
    await press(page, "Share");
    const before = await page.getByLabel("Encrypt").boundingBox();
    await eventually(() => held.length).toBe(1);
    await held[0].continue();
    await previewText(page).toContain("Retry");
    expect(await page.getByLabel("Encrypt").boundingBox()).toEqual(before);
  });

  it("cancels a share on Esc", async () => {
    const { page, started } = await withHandler("await until(() => signal.aborted); signal.throwIfAborted();");
    await press(page, "Share");
    await page.getByLabel("Encrypt").check();
    await press(page, "Share it");
    await sees(page, "dialog .progress").toEqual(["Sharing…"]);
    await started();
    await page.keyboard.press("Escape");
    await sees(page, "dialog [role=status]").toEqual([expect.stringMatching(/^Share cancelled.*cannot see whether/)]);
    await sees(page, ".copyable code").toEqual([expect.stringMatching(/^#key=/)]);
    await page.keyboard.press("Escape");
    await sees(page, "dialog").toEqual([]);
  });

  it.each([
    ["its dialog is closed", (page) => page.keyboard.press("Escape")],
    ["its screen is left", (page) => page.evaluate(() => location.assign("#/usage"))],
  ])("says that a share went in spite of Esc, even once %s", async (_, leave) => {
    const { page, home, started } = await withHandler(
      'await until(() => fs.existsSync(home + "/go")); return "https://pages.example/1";',
    );
    await press(page, "Share");
    await press(page, "Share it");
    await started();
    await page.keyboard.press("Escape");
    await sees(page, "dialog .progress").toEqual([expect.stringContaining("may still go out")]);
    await leave(page);
    await sees(page, "dialog").toEqual([]);
    writeFileSync(join(home, "go"), "");
    await sees(page, ".late").toEqual([expect.stringMatching(/too late.*https:\/\/pages.example\/1/)]);
  });

  it("cancels a share when the tab is closed", async () => {
    const { page, home, started } = await withHandler(
      'await until(() => signal.aborted); fs.writeFileSync(home + "/stopped", "");',
    );
    await press(page, "Share");
    await press(page, "Share it");
    await started();
    await page.close();
    await eventually(() => existsSync(join(home, "stopped"))).toBe(true);
  });

  it("closes a dialog on Esc from its preview, and keeps the page's theme for the whole app", async () => {
    const { page } = await withHandler("");
    await press(page, "Export");
    await previewText(page).toContain("Retry");
    await (await transcript(page, "Preview").frame()).click("#toggle-theme");
    await page.keyboard.press("Escape");
    await sees(page, "dialog").toEqual([]);
    await page.reload();
    for (const view of [page, transcript(page)])
      await eventually(() => view.$$eval("html", ([root]) => getComputedStyle(root).colorScheme)).toBe("dark");
  });

  it("keeps a share's options when it fails", async () => {
    const { page } = await withHandler('throw new Error("no room");');
    await press(page, "Share");
    await page.getByLabel("Encrypt").check();
    await press(page, "Share it");
    await sees(page, "dialog .failure").toEqual([expect.stringContaining("no room")]);
    await page.waitForSelector("iframe[src*='#key=']");
  });

  it("previews an export as its options change, and shows that it is busy", async () => {
    const { page } = await withHandler("");
    await press(page, "Export");
    await previewText(page).toContain(SECRET);
    await page.getByLabel("Mask secrets").check();
    await previewText(page).toMatch(/Retry payments with \[REDACTED/i);
    await press(page, "Markdown");
    await eventually(() => page.inputValue(".preview")).toMatch(/^# Retry payments with ..REDACTED/);
    const previewed = await page.inputValue(".preview");
    const held = new Promise((resolve) => page.route("**/export", resolve));
    await press(page, "Download");
    await sees(page, "dialog .progress").toEqual(["Exporting…"]);
    const [download] = await Promise.all([page.waitForEvent("download"), (await held).continue()]);
    expect(readFileSync(await download.path(), "utf8")).toBe(previewed);
  });

  it("shows a hand-off's command again, and the command that resumes the new session", async () => {
    const { page, shop } = await withHandler("");
    await press(page, "Continue…");
    await sees(page, ".copyable code").toEqual([expect.stringContaining(`cd ${shop} && baton resume pay `)]);
    await press(page, "Codex");
    const command = await page.innerText(".handoff code");
    await page.reload();
    await press(page, "Continue…");
    await sees(page, ".handoff code").toEqual([command]);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Codex" }).click();
    await sees(page, ".facts li").toContain("Codex in shop");
    await press(page, "Continue…");
    await sees(page, ".copyable code").toEqual([command]);
  });

  it("stars, renames and hides a session", async () => {
    const { page } = await withHandler("");
    await press(page, "Star");
    await press(page, "Rename");
    await page.keyboard.press("Control+a");
    await page.keyboard.type("Payments\n");
    await sees(transcript(page), "h1").toEqual(["Payments"]);
    await page.getByRole("link", { name: "Sessions" }).click();
    await sees(page, ".starred").toEqual(["Payments"]);
    await page.click(".starred");
    await press(page, "Hide");
    await sees(page, "[aria-pressed=true]").toEqual(["Star", "Hide"]);
    await page.goBack();
    await sees(page, ".summary").toEqual(["4 sessions"]);
    await page.click(".filters summary");
    await page.getByLabel("Marked").selectOption("hidden");
    await sees(page, ".title").toEqual(["Payments"]);
  });

  it.each(["light", "dark"])(
    "has no serious fault and no sideways scroll in any dialog, at 375 px, %s",
    async (colorScheme) => {
      const { page } = await withHandler('return "https://pages.example/1";', {
        viewport: { width: 375, height: 700 },
        colorScheme,
      });
      const check = async () => {
        await sees(page, "dialog .progress").toEqual([]);
        const beyond = await page.$$eval("dialog[open]", (all) => all.some((one) => one.scrollWidth > one.clientWidth));
        expect([await seriousFindings(page), await sidewaysScroll(page), beyond]).toEqual([[], 0, false]);
      };
      await press(page, "Star");
      await sees(page, "[aria-pressed=true]").toEqual(["Star"]);
      await check();
      for (const [dialog, action] of [["Rename"], ["Continue…", "Codex"], ["Export", "Text"], ["Share", "Share it"]]) {
        await press(page, dialog);
        await check();
        if (action) await press(page, action).then(check);
        await page.keyboard.press("Escape");
      }
    },
  );
});
