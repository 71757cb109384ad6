import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { assistant, bash, repoRoot, toolResult, user } from "@baton/test-support";
import { expect, it } from "vitest";
import { decodePage, noise, SECRETS, shareSandbox } from "./support/sharing.ts";

const token = `ghp_${noise(36)}`;
const BRANCHED = [
  user("first"),
  assistant("abandoned"),
  { ...assistant(`kept ${token}`), parentId: "e1" },
  bash("ls", "excluded", { excludeFromContext: true }),
  user("second"),
];

it("uploads none of the secrets, and names each by kind and place", async () => {
  const [fromEnv, fromExcluded] = [noise(20), noise(20)];
  const box = shareSandbox([
    user(`Use ${fromEnv} or ${fromExcluded} for ACME-12345`),
    ...SECRETS.map(({ text }) => toolResult("c", "bash", text)),
    assistant(SECRETS.map(({ value }) => `I saw ${value} there.`).join("\n")),
    bash("cat .env", `PASSWORD=${fromExcluded}`, { excludeFromContext: true }),
  ]);
  box.handler();
  box.settings({ secretPatterns: ["ACME-\\d+"] });
  const { status, stdout, stderr } = await box.run(["--share", "abc"], { env: { ACME_TOKEN: fromEnv } });
  expect([status, stdout]).toEqual([0, "Session shared\n"]);
  const decoded = await decodePage(box.uploaded());
  const everything = decoded + box.uploaded();
  for (const { kind, value } of SECRETS) {
    expect(everything + stderr).not.toContain(value);
    expect(decoded).toContain(`[REDACTED:${kind}]`);
    expect(stderr).toMatch(new RegExp(`^  ${kind}: .*turn 1, bash result`, "m"));
  }
  expect(new Set(SECRETS.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(25);
  expect(decoded).toContain("Use [REDACTED:env-secret] or [REDACTED:password] for [REDACTED:custom-pattern]");
  expect(decoded).toContain('"cwd":"~/project"');
  expect(everything).not.toContain(box.home);
  expect(stderr).toMatch(/^To share: \d+ messages from the active branch \(1 left out\); \d+ KB\./);
  expect(stderr).toContain("Masking is best effort, and images are not scanned.");
});

it.each([
  [[], ["first", "kept", "second"]],
  [["--all"], ["first", "abandoned", "kept", "second"]],
  [
    ["--no-redact", "--yes"],
    ["first", "kept", token, "second"],
  ],
  [["--last", "1"], ["second"]],
])("shares the right parts with %j", async (options, expected) => {
  const box = shareSandbox(BRANCHED);
  box.handler();
  const { stderr } = await box.run(["--share", box.path, ...options]);
  const decoded = await decodePage(box.uploaded());
  const parts = ["first", "abandoned", "kept", token, "excluded", "second"];
  expect(parts.filter((part) => decoded.includes(part))).toEqual(expected);
  expect(stderr.includes("Secrets NOT masked")).toBe(options.includes("--no-redact"));
});

it("keeps a private preview and uploads nothing with --dry-run", async () => {
  const box = shareSandbox(BRANCHED);
  box.handler();
  const { stdout } = await box.run(["--share", "abc", "--dry-run"]);
  const preview = join(box.agentDir, "baton/share-preview.html");
  expect(stdout).toContain(`Dry run: nothing was uploaded. The page is at ${preview}`);
  expect(await decodePage(readFileSync(preview))).toContain("kept [REDACTED:github-token]");
  expect([box.uploaded(), box.ghRan(), statSync(preview).mode & 0o777]).toEqual([undefined, false, 0o600]);
});

it("shows each result of a handler from a live session, and lists the shares", async () => {
  const box = shareSandbox();
  box.handler(`globalThis.results ??= ["https://pages.example/1", { url: "https://pages.example/2", message: "\\x1b[2JUp" }, { message: (fs.statSync(path).mode & 0o777).toString(8) }, null];
    return results.shift();`);
  const input = ["/share", "/share --all --yes", "/share", "/share", "/unshare https://pages.example/1", "/unshare"];
  const { status, stdout, stderr } = await box.run(["--resume", "abc"], { input });
  expect(stdout).toContain(
    "Share URL: https://pages.example/1\nShare URL: https://pages.example/2\nUp\n600\nSession shared\n",
  );
  expect(stdout).toContain("Removed from the list only.");
  expect(stdout.match(/^[0-9a-f]{12} {2}now {2}Hello there {2}/gm)).toHaveLength(3);
  expect(stderr).toContain("Sharing...\n");
  expect(stderr).toContain("the system prompt and tools");
  expect([status, box.ghRan()]).toEqual([0, false]);
});

it.each([
  ["export default (", "Cannot load the share handler"],
  ["export default {}", "is not a function"],
  ["export default () => new Promise(() => {})", "never settled"],
  ['export default () => { throw new Error("quota") }', "failed: quota"],
])("reports the handler %j and runs no gh", async (source, message) => {
  const box = shareSandbox();
  box.write(join(box.agentDir, "share.js"), source);
  const { status, stdout, stderr } = await box.run(["--share", "abc"]);
  expect([status, stdout, box.ghRan()]).toEqual([1, "", false]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

it("runs the example from a share.ts with an enum and a relative import", async () => {
  const box = shareSandbox();
  const served = join(box.home, "public_html/sessions");
  mkdirSync(served, { recursive: true });
  box.write(join(box.agentDir, "web.ts"), readFileSync(join(repoRoot, "examples/share-to-web-folder.ts")));
  box.write(
    join(box.agentDir, "share.ts"),
    'import web from "./web"; enum Tab { Top = "#top" }\nexport default async (path: string) => (await web(path)).url + Tab.Top;',
  );
  const { stdout } = await box.run(["--share", "abc"]);
  const [name] = readdirSync(served);
  expect(stdout).toBe(`Share URL: http://localhost:8000/sessions/${name}#top\n`);
  expect(statSync(join(served, name)).mode & 0o777).toBe(0o644);
  expect(await decodePage(readFileSync(join(served, name)))).toContain("Hello there");
});

it.each([
  ["stops", "signal.onabort = () => done()", /Share cancelled\n$/],
  ["finishes anyway", 'signal.onabort = () => done("https://pages.example/late")', /handler finished anyway/],
  ["goes on", "", /Share cancelled\n.*has not stopped/],
])("removes the temporary file after SIGINT when the handler %s", async (_, onAbort, message) => {
  const box = shareSandbox();
  box.handler(`return new Promise((done) => { ${onAbort}; setTimeout(done, 9e4); console.error("uploading"); })`);
  const baton = box.start(["--share", "abc"]);
  await baton.printed("uploading");
  expect(readdirSync(box.tmp)).toHaveLength(1);
  baton.child.kill("SIGINT");
  expect(await baton.exited).toMatchObject({ status: 130, stderr: expect.stringMatching(message) });
});

it.each([
  [{ secretPatterns: ["("] }, /Secret pattern 1 is not a valid regular expression.*\n.*settings\.json/],
  [{ secretPatterns: "ACME" }, /secretPatterns has the wrong type/],
])("uploads nothing if masking fails on %j", async (settings, message) => {
  const box = shareSandbox();
  box.handler();
  box.settings(settings);
  expect(await box.run(["--share", "abc"])).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(box.uploaded()).toBeUndefined();
});

it("refuses an in-memory session and a mistyped option", async () => {
  const box = shareSandbox();
  box.handler();
  const { status, stderr } = await box.run(["--no-session"], {
    input: ["!echo hi", "/share", "/share --dryrun", "/unshare x"],
  });
  expect(stderr).toContain("Cannot export in-memory session to HTML");
  expect(stderr).toContain("unknown option '--dryrun'");
  expect(stderr).toContain("No share matches x.");
  expect([status, box.uploaded()]).toEqual([1, undefined]);
});

it("masks every export format with --redact, and leaves no entry out", async () => {
  const box = shareSandbox(BRANCHED);
  const input = ["html", "md", "txt"].map((format) => `/export out.${format} --redact`);
  await box.run(["--resume", "abc"], { input });
  const { stdout, stderr } = await box.run(["--export", "abc", "-", "--format", "jsonl", "--redact"]);
  const [html, ...texts] = ["html", "md", "txt"].map((format) => readFileSync(join(box.cwd, `out.${format}`), "utf8"));
  for (const document of [stdout, await decodePage(html), ...texts]) {
    expect(document).toContain("REDACTED:github-token");
    expect(document).not.toContain(token);
  }
  expect(stdout.trim().split("\n")).toHaveLength(BRANCHED.length + 1);
  expect(stderr).toContain("github-token: turn 1, reply");
});
