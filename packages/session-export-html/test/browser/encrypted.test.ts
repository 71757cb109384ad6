import { once } from "node:events";
import { createServer } from "node:http";
import { serializeSession } from "@baton/session-format";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { encryptPage, readPage, renderPage } from "../../src/index.ts";
import { describeInChromium, eventually, inSight, newTab, sees, visit } from "../support/browser.ts";
import { sessionOf, turns } from "../support/pages.ts";

const session = sessionOf(turns(60), { title: "Quarterly ledger" });
const { html, fragment } = await encryptPage(renderPage(session));
const other = await encryptPage(renderPage(session));
const bytesOf = (each) => Buffer.concat([...serializeSession(each)]).toString();

describe("an encrypted page", () => {
  it("is the same for every session but for its ciphertext, and holds no key", async () => {
    const empty = await encryptPage(renderPage(sessionOf([])));
    const frame = (page) => page.replace(/(?<=id="sealed">)[\w+/=]+/, "");
    expect(frame(html)).toBe(frame(empty.html));
    expect(fragment).toMatch(/^key=[\w-]{43}$/);
    expect(other.fragment).not.toBe(fragment);
    expect(html).not.toContain(fragment.slice(4));
  });

  it.each([fragment, fragment.slice(4), `https://viewer.example/?1#entry-e2&${fragment}`])(
    "opens with %#",
    async (key) => {
      expect(bytesOf(await readPage(Buffer.from(html), { key }))).toBe(bytesOf(session));
    },
  );

  it.each([
    [html, undefined, "key-missing"],
    [html, "https://viewer.example/?1", "key-missing"],
    [html, other.fragment, "key-wrong"],
    [html, fragment.slice(0, -5), "key-wrong"],
    [html.replace(/(?<=id="sealed">.{99})/, "AAAA"), fragment, "key-wrong"],
    [html.slice(0, 5000), fragment, "damaged-page"],
  ])("is refused by cause, case %#", async (page, key, code) => {
    await expect(readPage(Buffer.from(page), { key })).rejects.toMatchObject({ code });
  });
});

// Both viewers fetch the gist and write it into a document that they never close. gisthost follows `raw_url`.
const viewer = (content) =>
  `<link rel="icon" href="data:,"><script>fetch("/gists/" + location.search.slice(1)).then((answer) => answer.json())
  .then(({ file }) => ${content}).then((page) => document.write(page))</script>`;
const SERVED = {
  "/gistpreview/?1": viewer("file.content"),
  "/gisthost/?2": viewer("fetch(file.raw_url).then((answer) => answer.text())"),
  "/gists/1": JSON.stringify({ file: { content: html } }),
  "/gists/2": JSON.stringify({ file: { truncated: true, raw_url: "/raw" } }),
  "/raw": html,
};

describeInChromium("an encrypted page in a browser", () => {
  const server = createServer((request, response) =>
    response.setHeader("content-type", "text/html").end(SERVED[request.url]),
  );
  beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
  afterAll(() => void server.close());

  it.each(["/gistpreview/?1", "/gisthost/?2"])("opens through %s, and so do its links to entries", async (path) => {
    const page = await newTab();
    const asked = [];
    page.removeAllListeners("request");
    server.on("request", (request) => asked.push(request.url, ...request.rawHeaders));
    const link = `http://127.0.0.1:${server.address().port}${path}`;
    await page.goto(`${link}#${fragment}`, { waitUntil: "commit" });
    await inSight(page, "#entry-e1").toBe(true);
    expect(await page.title()).toContain("Quarterly ledger");
    await page.locator("#outline a", { hasText: "Question 40." }).first().click();
    await eventually(() => page.url()).toBe(`${link}#entry-e79&${fragment}`);

    await page.goto("about:blank");
    await page.goto(`${link}#entry-e79&${fragment}`, { waitUntil: "commit" });
    await inSight(page, "#entry-e79.target").toBe(true);
    expect(asked.join()).not.toContain(fragment.slice(4));
  });

  it("says that the key is missing or wrong, and opens once it is right", async () => {
    const page = await visit(await newTab(), Buffer.from(html));
    await sees(page, "#status").toEqual([expect.stringContaining("has no key")]);
    await page.evaluate((hash) => location.assign(hash), `#${other.fragment}`);
    await sees(page, "#status").toEqual([expect.stringContaining("does not fit")]);
    await page.evaluate((hash) => location.assign(hash), `#${fragment}`);
    await inSight(page, "#entry-e1").toBe(true);
  });
});
