import { appendFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { backUpSessions } from "@baton/session-service";
import { assistant, text, toolCall, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { inSight, sees, seriousFindings } from "../../../packages/session-export-html/test/support/browser.ts";
import { claudeTurns } from "../../../packages/session-service/test/scratch-service.ts";
import { homeWithSessions, LONG_TALK, served } from "./support/history.ts";
import { describeInBrowser, open, press, transcript } from "./support/tab.ts";

const turns = (view) => sees(view, ".figures div:nth-child(2) dd");

describeInBrowser("reading", () => {
  it.each([60, 600])("keeps scroll, search, selection and theme as a session of %i rows grows", async (count) => {
    const box = await served();
    const talk = Array.from({ length: count }, (_, at) => `Step ${at}`);
    writeFileSync(box.claudeFile, claudeTurns("long", box.shop, talk));
    const page = await open(`${box.url}#/session/claude-code/long`);
    const view = transcript(page);
    await turns(view).toEqual([String(count / 2)]);
    const frame = await view.frame();
    await frame.click("#toggle-theme");
    await frame.fill("#query", "Step 41");
    const matches = count === 60 ? 1 : 11;
    await sees(view, "#count").toEqual([`1 of ${matches}`]);
    await frame.evaluate(() =>
      getSelection().selectAllChildren(document.querySelector(".assistant:has(mark.current) + .user > :nth-child(2)")),
    );
    const state = () =>
      frame.evaluate(() => [
        document.querySelector("mark.current").getBoundingClientRect().top,
        document.querySelector("#query").value,
        String(getSelection()).trim(),
        document.documentElement.dataset.theme,
      ]);
    const before = await state();
    expect(before.slice(1)).toEqual(["Step 41", "Step 42", "dark"]);
    appendFileSync(box.claudeFile, claudeTurns("long", box.shop, ["Back to step 41", "Noted"], count));
    await turns(view).toEqual([String(count / 2 + 1)]);
    await sees(view, "#count").toEqual([`1 of ${matches + 1}`]);
    expect(await state()).toEqual(before);
  });

  it("follows a session that is shorter than the window, and lets a selected row wait for its result", async () => {
    const box = await served();
    const talk = [user("Run it"), assistant([text("On its way"), toolCall("c", "bash", { command: "make" })])];
    box.own("short", talk);
    const page = await open(`${box.url}#/session/baton/short`);
    const view = transcript(page);
    await sees(view, ".tool .status").toEqual(["no result yet"]);
    const frame = await view.frame();
    await frame.evaluate(() => getSelection().selectAllChildren(document.querySelector(".assistant .prose")));
    talk.push(toolResult("c", "bash", "built"), user("Again"));
    box.own("short", talk);
    await turns(view).toEqual(["2"]);
    expect(await frame.evaluate(() => String(getSelection()).trim())).toBe("On its way");
    await frame.evaluate(() => getSelection().removeAllRanges());
    await sees(view, ".tool .status").toEqual([]);

    box.own("short", [...talk, ...LONG_TALK.map((words) => user(words))]);
    await turns(view).toEqual(["62"]);
    await inSight(view, "#rows > .row:last-of-type").toBe(true);
  });

  it("names a file that cannot be read, and keeps what was read of it on the screen", async () => {
    const box = await served();
    const page = await open(`${box.url}#/session/claude-code/long`);
    await turns(transcript(page)).toEqual(["30"]);
    // Even root cannot read a link to itself.
    rmSync(box.claudeFile);
    symlinkSync(box.claudeFile, box.claudeFile);
    const named = [expect.stringMatching(new RegExp(`cannot be read.*${box.claudeFile}`))];
    await sees(page, ".failure").toEqual(named);
    await turns(transcript(page)).toEqual(["30"]);
    await page.reload();
    await sees(page, ".failure").toEqual(named);
    await page.getByRole("link", { name: "Sessions" }).click();
    await sees(page, ".problems code").toEqual([box.claudeFile]);
  });

  it("names the file of a damaged session", async () => {
    const box = await served();
    const path = box.own("torn", [user("Hello")]);
    appendFileSync(path, "{not json}\n");
    const page = await open(`${box.url}#/session/baton/torn`);
    await sees(page, ".facts .warning").toEqual([`1 damaged line in ${path}; the rest is shown`]);
    expect(await seriousFindings(page)).toEqual([]);
  });

  it("turns to the archived copy of an open session whose file is emptied", async () => {
    const box = await served();
    await backUpSessions(box.service, { all: true });
    const page = await open(`${box.url}#/session/claude-code/long`);
    await turns(transcript(page)).toEqual(["30"]);
    writeFileSync(box.claudeFile, "");
    await page.reload();
    await sees(page, ".facts .tag").toEqual([expect.stringContaining("Only in an archive")]);
    await turns(transcript(page)).toEqual(["30"]);
  });

  it("marks a session that only an archive has, under its own agent", async () => {
    const box = homeWithSessions();
    await backUpSessions(box.service, { all: true });
    rmSync(box.claudeFile);
    const page = await open((await served(box)).url);
    await sees(page, ".about:has(.tag)").toEqual([expect.stringMatching(/^archived Claude Code /)]);
    await page.click(".session:has(.tag)");
    await sees(page, ".facts li").toEqual(
      expect.arrayContaining(["Claude Code in shop", expect.stringContaining("Only in an archive")]),
    );
    await turns(transcript(page)).toEqual(["30"]);
    await press(page, "Continue…");
    await sees(page, "dialog .muted").toEqual([expect.stringContaining("restores it first")]);
  });
});
