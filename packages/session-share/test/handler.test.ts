import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@baton/test-support";
import { expect, it, onTestFinished, vi } from "vitest";
import { listShares, sharePage } from "../src/index.ts";
import { envWithGh, folderWith, pageOf } from "./places.ts";

/** Every share here fails its test if it runs gh. */
function share(agentDir: string, signal?: AbortSignal) {
  const ran = join(scratchDir(), "gh-ran");
  const outcome = sharePage(pageOf(), { agentDir, signal, env: envWithGh(`: > ${ran}`), session: { id: "s1" } });
  return outcome.finally(() => expect(existsSync(ran)).toBe(false));
}
const shareWith = (source: string, signal?: AbortSignal) => share(folderWith({ "share.mjs": source }), signal);

it.each([
  ['"https://pages.example/a"', "https://pages.example/a", undefined, "https://pages.example/a"],
  ['"https://pages.example/a\\n"', "https://pages.example/a", undefined, "https://pages.example/a"],
  ['new URL("http://pages.example/a")', "http://pages.example/a", undefined, "http://pages.example/a"],
  ['({ url: "https://pages.example/", message: "Up" })', "https://pages.example/", "Up", "https://pages.example/"],
  ['({ message: "Mailed" })', undefined, "Mailed", undefined],
  ['"file:///srv/a.html"', "file:///srv/a.html", undefined, undefined],
  ['({ url: "--help" })', "--help", undefined, undefined],
  ...["undefined", "null", "false", '""', "0", "({})"].map((falsy) => [falsy, undefined, undefined, undefined]),
])("takes the result %s", async (result, url, message, openUrl) => {
  const agentDir = folderWith({ "share.mjs": `export default async () => ${result}` });
  const outcome = await share(agentDir);
  expect([outcome.share.url, outcome.share.message, outcome.openUrl]).toEqual([url, message, openUrl]);
  expect((await listShares(agentDir)).shares).toEqual([outcome.share]);
});

it.each([
  ["export default (", "handler-load", /Cannot load .*share\.mjs/],
  ['import "./absent.js"; export default () => {}', "handler-load", /absent\.js/],
  ['throw new Error("no bucket")', "handler-load", /no bucket/],
  ["export default 42", "handler-not-a-function", /is not a function/],
  ["export const share = () => {}", "handler-not-a-function", /is not a function/],
  ["", "handler-not-a-function", /is not a function/],
  ['export default () => { throw new Error("quota\\nfull") }', "handler-failed", /failed: quota full$/],
  ['export default () => Promise.reject("refused")', "handler-failed", /failed: refused$/],
])("fails on %j without a gist", async (source, code, message) => {
  const agentDir = folderWith({ "share.mjs": source });
  await expect(share(agentDir)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect((await listShares(agentDir)).shares).toEqual([]);
});

it("takes a broken link or a folder for a handler that fails to load", async () => {
  const [linked, nested] = [scratchDir(), scratchDir()];
  symlinkSync("moved.ts", join(linked, "share.ts"));
  mkdirSync(join(nested, "share.js"));
  for (const agentDir of [linked, nested])
    await expect(share(agentDir)).rejects.toMatchObject({ code: "handler-load" });
});

it("prefers share.ts, then share.js, then share.mjs", async () => {
  const names = ["share.ts", "share.js", "share.mjs"];
  const agentDir = folderWith(Object.fromEntries(names.map((name) => [name, `export default () => "${name}"`])));
  for (const name of names) {
    expect((await share(agentDir)).share.url).toBe(name);
    rmSync(join(agentDir, name));
  }
});

it("compiles an enum and a relative import, and leaves no cache", async () => {
  const agentDir = folderWith({
    "site.ts": 'export const site: string = "https://pages.example";',
    "share.ts": `\uFEFFimport { readFile } from "node:fs/promises";\r
      import { site } from "./site";
      enum Area { Team = "team" }
      export default async (path: string) => ({ url: site + "/" + Area.Team, message: await readFile(path, "utf8") });`,
  });
  const temp = scratchDir();
  vi.stubEnv("TMPDIR", temp);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await share(agentDir)).share).toMatchObject({ url: "https://pages.example/team", message: "<p>hello</p>" });
  expect(readdirSync(agentDir).sort()).toEqual(["baton", "share.ts", "site.ts"]);
  expect(readdirSync(temp).filter((name) => !name.startsWith("baton-test-"))).toEqual([]);
});

it.each([
  ["CommonJS", "share.js", 'module.exports = async () => require("node:path").basename("/a/ok")'],
  ["top-level await", "share.mjs", 'const url = await "ok"; export default () => import.meta.url && url'],
])("loads %s", async (_, name, source) => {
  expect((await share(folderWith({ [name]: source }))).share.url).toBe("ok");
});

it("sees an edit to the handler at the next share", async () => {
  const agentDir = scratchDir();
  for (const url of ["one", "two"]) {
    writeFileSync(join(agentDir, "share.mjs"), `export default () => "${url}"`);
    expect((await share(agentDir)).share.url).toBe(url);
  }
});

it.each([
  ["rejects", "reject(signal.reason)", undefined],
  ["just returns", "resolve()", undefined],
  ["finishes anyway", 'setTimeout(resolve, 20, "https://pages.example/late")', "https://pages.example/late"],
])("cancels a handler that %s", async (_, onAbort, url) => {
  const controller = new AbortController();
  vi.stubGlobal("pressEscape", () => controller.abort());
  const outcome = await shareWith(
    `export default (_, { signal }) => new Promise((resolve, reject) => { signal.onabort = () => ${onAbort}; pressEscape(); })`,
    controller.signal,
  );
  expect(outcome.cancelled).toBe(true);
  expect((await outcome.madeAnyway)?.share.url).toBe(url);
});

it("does not call the handler after a cancel", async () => {
  const outcome = await shareWith('export default () => "https://pages.example/"', AbortSignal.abort());
  expect(await outcome.madeAnyway).toBeUndefined();
});
