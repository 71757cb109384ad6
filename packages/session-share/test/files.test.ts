import { execFile } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { scratchDir } from "@baton/test-support";
import { expect, it } from "vitest";
import { listShares, sharePage, unshare, withTemporaryPage } from "../src/index.ts";
import { folderWith, pageOf } from "./places.ts";

const modeOf = (path: string) => statSync(path).mode & 0o777;
const withHandler = () => folderWith({ "share.mjs": 'export default () => "https://pages.example/"' });

/** Runs `body` in a process of its own, with one of this package's modules as `lib`. */
function inProcess(module: string, body: string, env = {}) {
  const script = `import { createJiti } from "jiti";
    const lib = await createJiti(import.meta.url, { fsCache: false, tsconfigPaths: true }).import("./src/${module}.ts");
    ${body}`;
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  return promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { cwd, env });
}

it("keeps the temporary page private and removes it after success and failure", async () => {
  const path = await withTemporaryPage(async (path) => {
    expect([modeOf(path), modeOf(dirname(path))]).toEqual([0o600, 0o700]);
    return path;
  });
  const failedAt = await withTemporaryPage((path) => Promise.reject(path)).catch((path) => path);
  expect(path).toMatch(/\.html$/);
  expect([existsSync(dirname(path)), existsSync(dirname(failedAt))]).toEqual([false, false]);
});

it.each([
  ['process.kill(process.pid, "SIGINT")', { signal: "SIGINT" }],
  ['process.kill(process.pid, "SIGHUP")', { signal: "SIGHUP" }],
  ["process.exit(3)", { code: 3 }],
])("removes the temporary page after %s", async (ending, end) => {
  const temp = scratchDir();
  const body = `await lib.withTemporaryPage((path) => new Promise(() => { console.log(path); setTimeout(() => {}, 9e4); ${ending}; }))`;
  await expect(inProcess("temporary-page", body, { TMPDIR: temp })).rejects.toMatchObject({
    ...end,
    stdout: expect.stringContaining(temp),
  });
  expect(readdirSync(temp)).toEqual([]);
});

it("loses no share when two processes add theirs at once", async () => {
  const agentDir = withHandler();
  const body = `await Promise.all(Array.from({ length: 10 }, () => lib.sharePage("p", ${JSON.stringify({ agentDir, env: {} })})))`;
  await Promise.all([inProcess("share-page", body), inProcess("share-page", body)]);
  const { shares } = await listShares(agentDir);
  expect(shares).toHaveLength(20);
  expect(shares.map((share) => share.sharedAt)).toEqual(
    shares
      .map((share) => share.sharedAt)
      .sort()
      .reverse(),
  );
});

it("keeps the list private, and reads past a damaged record", async () => {
  const options = { agentDir: withHandler(), env: {} };
  const { share } = await sharePage(pageOf(), options);
  const folder = join(options.agentDir, "baton/shares");
  expect([modeOf(folder), modeOf(join(folder, `${share.id}.json`))]).toEqual([0o700, 0o600]);
  writeFileSync(join(folder, "torn.json"), "{");
  expect(await listShares(options.agentDir)).toEqual({ shares: [share], unreadable: [join(folder, "torn.json")] });
  expect(await unshare(share, options)).toBe("forgotten");
  expect(readdirSync(folder)).toEqual(["torn.json"]);
});

it("still gives the link when the list cannot be written", async () => {
  const agentDir = withHandler();
  writeFileSync(join(agentDir, "baton"), "");
  const outcome = await sharePage(pageOf(), { agentDir, env: {} });
  expect(outcome).toMatchObject({ openUrl: "https://pages.example/", notRecorded: { code: "share-list" } });
});
