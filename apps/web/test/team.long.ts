import { execFileSync } from "node:child_process";
import { initTeam, joinTeam, planTeamPush, sendTeamPush, withTeam } from "@baton/session-service";
import { assistant, POSTGRES_PASSWORD, startPostgres, user } from "@baton/test-support";
import { expect, it, onTestFinished } from "vitest";
import { sees, seriousFindings } from "../../../packages/session-export-html/test/support/browser.ts";
import { homeWithSessions, served } from "./support/history.ts";
import { describeInBrowser, open, press, transcript } from "./support/tab.ts";

describeInBrowser("with a team", () => {
  it("lists, opens and counts each member's session, though they have one id", async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const space = await server.newDatabase();
    const members = [];
    for (const name of ["ann", "bob"]) {
      const box = homeWithSessions({ empty: true });
      Object.assign(box.service.env, { PGPASSWORD: POSTGRES_PASSWORD });
      execFileSync("sh", ["-c", "git init -q && git remote add origin https://example.com/zoo/app"], { cwd: box.shop });
      box.own("same", [user(`The quokka of ${name}`), assistant(`Noted, ${name}`, { responseId: name })]);
      await initTeam(box.service, space);
      await joinTeam(box.service, await server.newRole(space, name));
      await sendTeamPush(box.service, await planTeamPush(box.service));
      members.push(box);
    }
    const { url } = await served({ ...members[1], service: await withTeam(members[1].service) });
    const page = await open(`${url}#/?q=quokka`);
    await sees(page, ".about .author").toEqual(["ann"]);
    await sees(page, "nav .team").toEqual(["With the team, as bob"]);
    expect(await seriousFindings(page)).toEqual([]);
    await page.click(".session:not(:has(.author))");
    await sees(transcript(page), "h1").toEqual(["The quokka of bob"]);
    await page.goBack();
    await page.click(".session:has(.author)");
    await sees(transcript(page), "h1").toEqual(["The quokka of ann"]);
    await sees(page, ".facts li").toEqual(expect.arrayContaining(["Baton in app", "A masked copy, pushed by ann"]));
    await press(page, "Continue…");
    await press(page, "Claude Code");
    await sees(page, ".handoff code").toEqual([expect.stringContaining(`cd ${members[1].shop} && claude --resume`)]);

    await page.goto(`${url}#/usage`);
    await page.click('.bars bdi:text-is("ann")');
    await sees(page, ".title").toEqual(["The quokka of ann"]);
  });
}, ["initdb"]);
