import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readPage } from "@baton/session-export-html";
import { assistant, bash, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { homeWithSessions, SECRET, writeSite } from "./support/history.ts";

/** Every file's text, and the entries that a page holds in packed form. */
async function textOf(folder) {
  const pages = readdirSync(join(folder, "sessions")).map((name) => readFileSync(join(folder, "sessions", name)));
  const sessions = await Promise.all(pages.map((page) => readPage(page)));
  const plain = ["index.html", "sessions.js"].map((name) => readFileSync(join(folder, name)));
  return [...plain, ...pages, JSON.stringify(sessions.map((session) => [session.header, ...session.entries()]))].join(
    "\n",
  );
}

it("holds no secret, no home folder and nothing private, in its search data either", async () => {
  const box = homeWithSessions();
  // A title is cut at 100 characters, which here falls inside the token.
  box.own("cut", [
    user(`${"word ".repeat(16)}${SECRET}`),
    bash("cat notes", "off the record", { excludeFromContext: true }),
  ]);
  box.own("named", [user("hello"), assistant("hi")], { title: `Use ${SECRET}` });
  const site = await writeSite(box.service, "../site", { all: true });
  expect(site).toMatchObject({ path: join(box.home, "site/index.html"), sessions: 7, skipped: [] });
  const text = await textOf(join(box.home, "site"));
  expect(text).toContain("Retry payments");
  expect([SECRET.slice(4, 14), box.home, "off the record"].filter((part) => text.includes(part))).toEqual([]);
});

it("takes the filters of list, withdraws what they no longer select, and replaces nothing else", async () => {
  const box = homeWithSessions();
  const folder = join(box.home, "site");
  const kept = box.write("site/CNAME", "sessions.example");
  expect(await writeSite(box.service, folder)).toMatchObject({ sessions: 4 });
  expect(await writeSite(box.service, folder, { all: true, source: "codex" })).toMatchObject({ sessions: 1 });
  expect([await textOf(folder), readFileSync(kept, "utf8")]).toEqual([
    expect.not.stringContaining("Retry payments"),
    "sessions.example",
  ]);
  box.write("blog/index.html", "My blog");
  await expect(writeSite(box.service, "../blog")).rejects.toMatchObject({ code: "bad-destination" });
});
