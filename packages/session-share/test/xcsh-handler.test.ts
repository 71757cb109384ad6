import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeWith, findProgram, scratchDir } from "@baton/test-support";
import { expect, it, vi } from "vitest";
import { listShares, sharePage } from "../src/index.ts";
import { envWithGh, folderWith, pageOf } from "./places.ts";

const GH = "echo https://gist.github.com/abc123";

it.each([
  ["PI_CODING_AGENT_DIR", "HOME/moved", "moved"],
  ["PI_CODING_AGENT_DIR", "~/moved", "moved"],
  ["PI_CONFIG_DIR", ".work", ".work/agent"],
  ["PI_CONFIG_DIR", "HOME/.work", ".work/agent"],
])("uses the handler that %s=%s leads to, not a gist", async (name, value, folder) => {
  const HOME = scratchDir();
  mkdirSync(join(HOME, folder), { recursive: true });
  writeFileSync(join(HOME, folder, "share.ts"), 'export default () => "https://pages.example/moved"');
  const env = { ...envWithGh(GH), HOME, [name]: value.replace("HOME", HOME) };
  expect((await sharePage(pageOf(), { agentDir: scratchDir(), env })).openUrl).toBe("https://pages.example/moved");
});

it.each([
  [undefined, "https://gistpreview.github.io/?abc123#key=K"],
  ['"https://pages.example/1"', "https://pages.example/1#key=K"],
  ['"https://pages.example/#1"', "https://pages.example/#1&key=K"],
  ["undefined", undefined],
])("ends the link of %s with the fragment, and records it", async (result, link) => {
  const agentDir = folderWith(result ? { "share.js": `export default () => ${result}` } : {});
  const { openUrl } = await sharePage(pageOf(), { agentDir, env: envWithGh(GH), fragment: "key=K" });
  const [{ previewUrl, url, fragment }] = (await listShares(agentDir)).shares;
  expect([openUrl, previewUrl ?? url, fragment]).toEqual([link, link, "key=K"]);
});

const READS = "export default async (path: string) => ({ message: await Bun.file(path).text() })";
const BUN_HANDLERS = [
  { "share.ts": READS },
  { "share.ts": 'import { file } from "bun"; export default async (path) => ({ message: await file(path).text() })' },
  { "share.ts": 'export { default } from "./upload"', "upload.ts": READS },
  { "share.ts": "export default async (path) => void console.log(await Bun.file(path).text())" },
];

it.each(BUN_HANDLERS)("says that handler %# needs Bun where there is none", async (files) => {
  await expect(sharePage(pageOf(), { agentDir: folderWith(files), env: envWithGh(GH) })).rejects.toMatchObject({
    code: "handler-needs-bun",
    message: expect.stringMatching(/share\.ts needs Bun/),
  });
});

it("runs a handler that can do without Bun in Node", async () => {
  const agentDir = folderWith({
    "share.ts": "export default () => ({ message: globalThis.Bun?.version ?? 'node' }) // Bun.x",
  });
  expect((await sharePage(pageOf(), { agentDir, env: envWithGh(GH) })).share.message).toBe("node");
});

describeWith("bun", "with bun on PATH", () => {
  const share = (agentDir: string, signal?: AbortSignal) =>
    sharePage(pageOf(), { agentDir, signal, env: { PATH: dirname(findProgram("bun")), HOME: scratchDir() } });

  it.each(BUN_HANDLERS)("runs handler %#", async (files) => {
    expect((await share(folderWith(files))).share.message).toBe("<p>hello</p>");
  });

  it.each([
    ['export default () => { throw new Error("no bucket " + typeof Bun.s3) }', /failed: no bucket object/],
    ["export default Bun.version", /is not a function/],
    ["export default () => process.exit(Bun.version && 3)", /ended before/],
  ])("reports the failure of %s", async (source, message) => {
    await expect(share(folderWith({ "share.ts": source }))).rejects.toThrow(message);
  });

  it("passes a cancel on, and records a link that comes after it", async () => {
    const agentDir = folderWith({
      "share.ts": `export default (_, { signal }) => new Promise((resolve) => {
        signal.onabort = () => resolve("https://pages.example/late");
        Bun.write(import.meta.dir + "/started", "").then(() => Bun.sleep(60_000));
      })`,
    });
    const cancel = new AbortController();
    const outcome = share(agentDir, cancel.signal);
    await vi.waitUntil(() => existsSync(join(agentDir, "started")), 20_000);
    cancel.abort();
    expect((await (await outcome).madeAnyway).openUrl).toBe("https://pages.example/late");
  });
});
