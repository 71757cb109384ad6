import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@baton/test-support";
import { expect, it } from "vitest";
import { mockGitHub, shareSandbox } from "./support/sharing.ts";
import { editorWith, eventually, terminal } from "./support/terminal.ts";

async function opened(box, env = {}) {
  const pane = await terminal(box, ["-c"], { env });
  await pane.ready();
  return pane;
}

/** Puts a program ahead of this machine's own. */
const standIn = (box, name, script) =>
  chmodSync(box.write(join(box.home, "bin", name), `#!/bin/sh\n${script}\n`), 0o700);

describeWith("tmux", "/dump, /export and /share in a terminal", () => {
  it("copies to the system clipboard, and by OSC 52 where there is none", async () => {
    const box = shareSandbox();
    const clipboard = join(box.home, "clipboard");
    const provide = (script) => ["xsel", "pbcopy"].map((name) => standIn(box, name, script));
    provide(`cat > '${clipboard}'`);
    const pane = await opened(box);
    await pane.enter("/dump");
    await pane.sees("Session copied to clipboard\n");
    expect(readFileSync(clipboard, "utf8")).toContain("Hello there");
    expect(pane.raw()).not.toContain("]52;");
    provide("exit 1");
    await pane.enter("/dump");
    await pane.sees("(OSC 52)");
    expect(await pane.tmux("show-buffer")).toBe(readFileSync(clipboard, "utf8"));
  });

  it("opens the exported page", async ({ skip }) => {
    skip(process.platform !== "linux", "needs xdg-open, which honours BROWSER");
    const box = shareSandbox();
    const told = join(box.home, "told");
    standIn(box, "browser", `echo "$1" > '${told}'`);
    const pane = await opened(box, { BROWSER: "browser" });
    standIn(box, "xdg-open", 'exec "$BROWSER" "$1"');
    await pane.enter("/export my page.html");
    await pane.sees("Exported to: ");
    await eventually(() => existsSync(told) && readFileSync(told, "utf8")).toBe(`${join(box.cwd, "my page.html")}\n`);
  });

  it("asks first, and on Esc gives the editor back and removes the page", async () => {
    const box = shareSandbox();
    box.handler("await new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))");
    const pane = await opened(box);
    await pane.enter("/share");
    await pane.sees(/To share: 2 messages.*Share it\? \[y\/N\]/s);
    await pane.press("Enter");
    await pane.sees("Share cancelled");
    expect(box.uploaded()).toBeUndefined();

    await pane.enter("/share");
    await pane.sees("Share it?");
    await pane.enter("y");
    await pane.sees("Sharing...");
    await eventually(box.uploaded).toBeDefined();
    expect(readdirSync(box.tmp)).toHaveLength(1);
    await pane.press("Escape");
    await pane.sees(/Share cancelled.*Share cancelled/s);
    await pane.losesSightOf("Sharing...");
    await eventually(() => readdirSync(box.tmp)).toEqual([]);
    await pane.type("typing again");
    await pane.sees(editorWith("typing again"));
    expect(box.ghRan()).toBe(false);
  });

  it("removes the page when Baton is ended during the upload", async () => {
    const box = shareSandbox();
    box.handler("await new Promise(() => {})");
    const pane = await opened(box);
    await pane.enter("/share --yes");
    await eventually(box.uploaded).toBeDefined();
    expect(readdirSync(box.tmp)).toHaveLength(1);
    process.kill(pane.pid(), "SIGTERM");
    await pane.exits(143);
    expect([readdirSync(box.tmp), box.ghRan()]).toEqual([[], false]);
  });
});

describeWith(["tmux", "gh"], "gists in a terminal", () => {
  it("ends gh on Esc, reports a gist that was made anyway, and takes it back from the picker", async () => {
    const github = await mockGitHub({ mode: "make-then-stall" });
    const pane = await opened(shareSandbox(), github.env);
    await pane.enter("/share --yes");
    await github.upload;
    await pane.sees("Creating gist...");
    await pane.press("Escape");
    await github.hangUp;
    await pane.sees(/Share cancelled.*The gist was made anyway.*Take it back/s);
    await pane.enter("/unshare");
    await pane.sees(/Take back which share\?\n→ .*Hello there/);
    await pane.press("Enter");
    await pane.sees(/Delete https:.*\[y\/N\]/);
    await pane.enter("y");
    await pane.sees("Gist deleted");
    expect(github.gists.size).toBe(0);
  });
});
