import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { describeWith, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { decodePage, mockGitHub, shareSandbox } from "./support/sharing.ts";

const picture = (bytes: number) =>
  user([{ type: "image", mimeType: "image/png", data: randomBytes(bytes).toString("base64") }]);

describeWith("gh", "sharing by gist", () => {
  it("makes a secret gist, and deletes it after the session is gone", async () => {
    const { env, gists } = await mockGitHub();
    const box = shareSandbox();
    const { status, stdout, stderr } = await box.run(["--resume", "abc"], { env, input: ["/share"] });
    const [[id, gist]] = gists;
    expect([status, gist.public]).toEqual([0, false]);
    expect(stdout).toContain(`Share URL: https://gistpreview.github.io/?${id}\nGist: ${gist.html_url}\n`);
    expect(stderr).toMatch(/unlisted, not private.*\nCreating gist\.\.\.\n/);
    expect(await decodePage(Object.values(gist.files)[0].content)).toContain("Hello there");

    rmSync(box.path);
    expect((await box.run(["--unshare"], { env })).stdout).toContain(gist.html_url);
    const after = await box.run([], { env, input: [`/unshare ${id}`, "/unshare"] });
    expect([after.stdout, gists.size]).toEqual([`Gist deleted: ${gist.html_url}\nNo shares recorded\n`, 0]);
  });

  it("tells a logged-out user what to do", async () => {
    const { env } = await mockGitHub({ loggedIn: false });
    const result = await shareSandbox().run(["--share", "abc"], { env });
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/Run: gh auth login\n$/) });
  });

  it("previews a gist on another host only with a viewer from the settings", async () => {
    const { env } = await mockGitHub({ host: "git.corp.example" });
    const box = shareSandbox();
    expect((await box.run(["--share", "abc"], { env })).stdout).toMatch(/^Gist: https:\/\/git\.corp\.example\/\S+\n$/);
    box.settings({ gistViewer: "https://viewer.example/?{id}" });
    expect((await box.run(["--share", "abc"], { env })).stdout).toMatch(
      /^Share URL: https:\/\/viewer\.example\/\?\w{32}\n/,
    );
  });

  it("goes by the page's size", async () => {
    const { env, gists } = await mockGitHub();
    const box = shareSandbox([picture(8_000_000), picture(1_000_000)]);
    const refused = await box.run(["--share", "abc"], { env });
    expect(refused).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/at most 10 MB.\nShare less with --last N/),
    });
    expect(gists.size).toBe(0);
    const { stdout, stderr } = await box.run(["--share", "abc", "--last", "1"], { env });
    expect(stdout).toContain("https://gisthost.github.io/?");
    expect(stderr).toContain("images are not scanned (there is 1)");
  });

  it("ends gh on SIGINT, and gives the URL of a gist that was made anyway", async () => {
    const github = await mockGitHub({ mode: "make-then-stall" });
    const baton = shareSandbox().start(["--resume", "abc"], { env: github.env, input: ["/share"] });
    await github.upload;
    baton.child.kill("SIGINT");
    await github.hangUp;
    const { status, stdout, stderr } = await baton.exited;
    expect(stderr).toContain("Share cancelled\nWarning: The gist was made anyway.");
    expect([status, stdout]).toEqual([130, expect.stringContaining([...github.gists.values()][0].html_url)]);
  });
});

it("says how to get gh when it is absent", async () => {
  const box = shareSandbox();
  const result = await box.run(["--share", "abc"], { env: { PATH: box.cwd } });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("GitHub CLI (gh) is not installed") });
});
