import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, scratchDir } from "@baton/test-support";
import { expect, it, vi } from "vitest";
import { listShares, sharePage, unshare } from "../src/index.ts";
import { mockGitHub } from "./mock-github.ts";
import { envWithGh, pageOf } from "./places.ts";

async function setUp(settings = {}) {
  const github = await mockGitHub(settings);
  const options = { agentDir: scratchDir(), env: github.env };
  const listed = async () => (await listShares(options.agentDir)).shares;
  return { github, options, listed };
}

describeWith("gh", "with the real gh", () => {
  it("makes a secret gist, records it, and takes it back", async () => {
    const { github, options, listed } = await setUp();
    const { share, openUrl } = await sharePage(pageOf(), { ...options, session: { id: "s1", title: "Hello" } });
    const [[id, gist]] = github.gists;
    expect(gist).toMatchObject({ public: false, files: { "page-1.html": { content: "<p>hello</p>" } } });
    expect(share).toMatchObject({ url: `https://gist.github.com/tester/${id}`, sessionId: "s1", title: "Hello" });
    expect(openUrl).toBe(`https://gistpreview.github.io/?${id}`);
    expect(await listed()).toEqual([share]);

    expect(await unshare(share, options)).toBe("deleted");
    expect([github.gists.size, await listed()]).toEqual([0, []]);
    expect(await unshare(share, options)).toBe("already-gone");
  });

  it.each([
    [{ loggedIn: false }, "gh-logged-out", "gh auth login"],
    [{ mode: "bad-token" }, "gh-logged-out", "gh auth login"],
    [{ mode: "no-scope" }, "gh-missing-scope", "gh auth refresh -s gist"],
    [{ mode: "server-error" }, "gh-failed", "Cannot create the gist: HTTP 500"],
  ])("explains %j", async (settings, code, advice) => {
    const { options, listed } = await setUp(settings);
    await expect(sharePage(pageOf(), options)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(advice),
    });
    expect(await listed()).toEqual([]);
  });

  it("goes on when the status fails but there is a token", async () => {
    const { github, options } = await setUp({ mode: "stale-status" });
    await sharePage(pageOf(), options);
    expect(github.gists.size).toBe(1);
  });

  it("gives no preview for another host, and deletes there whatever GH_HOST is by then", async () => {
    const { github, options } = await setUp({ host: "git.corp.example" });
    const { share, openUrl } = await sharePage(pageOf(), options);
    expect([share.previewUrl, openUrl]).toEqual([undefined, `https://git.corp.example/gist/${share.gist.id}`]);
    await unshare(share, { ...options, env: { ...options.env, GH_HOST: "other.example" } });
    expect(github.requests.at(-1)).toBe(`git.corp.example DELETE /gists/${share.gist.id}`);
  });

  it.each([
    [999_999, undefined, "https://gistpreview.github.io/?"],
    [1_000_000, undefined, "https://gisthost.github.io/?"],
    [10_000_000, undefined, "https://gisthost.github.io/?"],
    [10, "https://viewer.example/#{id}", "https://viewer.example/#"],
    [10, "https://viewer.example/?", "https://viewer.example/?"],
  ])("previews %i bytes with viewer %s", async (size, viewer, start) => {
    const { options } = await setUp();
    const { share } = await sharePage(pageOf("a".repeat(size)), { ...options, viewer });
    expect(share.previewUrl).toBe(start + share.gist.id);
  });

  it.each([
    [10_000_001, undefined, "too-large"],
    [10, "viewer.example", "invalid-viewer"],
  ])("refuses %i bytes with viewer %s before any request", async (size, viewer, code) => {
    const { github, options } = await setUp();
    await expect(sharePage(pageOf("a".repeat(size)), { ...options, viewer })).rejects.toMatchObject({ code });
    expect(github.requests).toEqual([]);
  });

  it.each(["stall", "make-then-stall"])("ends gh on a cancel and finds out what became of it: %s", async (mode) => {
    const { github, options, listed } = await setUp({ mode });
    const controller = new AbortController();
    github.upload.then(() => controller.abort());
    const outcome = await sharePage(pageOf(), { ...options, signal: controller.signal });
    expect(outcome.cancelled).toBe(true);
    await github.hangUp;
    const urls = [...github.gists.values()].map((gist) => gist.html_url);
    expect(urls).toHaveLength(mode === "stall" ? 0 : 1);
    expect((await outcome.madeAnyway)?.share.url).toBe(urls[0]);
    expect((await listed()).map((share) => share.url)).toEqual(urls);
  });

  it("says so when it cannot find out after a cancel", async () => {
    const { github, options } = await setUp({ mode: "stall" });
    const controller = new AbortController();
    github.upload.then(() => controller.abort());
    const outcome = await sharePage(pageOf(), { ...options, signal: controller.signal });
    github.mode = "server-error";
    await expect(outcome.madeAnyway).rejects.toThrow("gh gist list");
  });

  it.each(["server-error", "no-scope"])("keeps a share listed while its gist may exist: %s", async (mode) => {
    const { github, options, listed } = await setUp();
    const { share } = await sharePage(pageOf(), options);
    github.mode = mode;
    await expect(unshare(share, options)).rejects.toMatchObject({ name: "SessionShareError" });
    expect(await listed()).toEqual([share]);
  });
});

it("says how to get gh when it is absent", async () => {
  const sharing = sharePage(pageOf(), { agentDir: scratchDir(), env: { PATH: scratchDir() } });
  await expect(sharing).rejects.toMatchObject({
    code: "gh-missing",
    message: expect.stringContaining("cli.github.com"),
  });
});

it("does not take other output for a gist", async () => {
  const sharing = sharePage(pageOf(), { agentDir: scratchDir(), env: envWithGh("echo done") });
  await expect(sharing).rejects.toThrow("printed no gist URL");
});

it("passes --yes to a gh that asks for it", async () => {
  const env = envWithGh('[ "$4" = --yes ] || { echo "--yes required when not running interactively" >&2; exit 1; }');
  const share = { id: "1", sharedAt: "", gist: { id: "abc", host: "github.com" } };
  expect(await unshare(share, { agentDir: scratchDir(), env })).toBe("deleted");
});

it("kills a gh that ignores SIGTERM, and reports the URL it had printed", async () => {
  const pidFile = join(scratchDir(), "pid");
  const env = envWithGh(
    `[ "$1" = auth ] && exit; trap "" TERM; echo https://gist.github.com/abc; echo $$ > ${pidFile}; /bin/sleep 60`,
  );
  const controller = new AbortController();
  const sharing = sharePage(pageOf(), { agentDir: scratchDir(), env, signal: controller.signal });
  await vi.waitUntil(() => existsSync(pidFile), 20_000);
  controller.abort();
  expect((await (await sharing).madeAnyway).share.url).toBe("https://gist.github.com/abc");
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
});
