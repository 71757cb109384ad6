import { copyFileSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readPage } from "@baton/session-export-html";
import { repoRoot } from "@baton/test-support";
import { publint } from "publint";
import { beforeAll, describe, expect, it } from "vitest";
import { libraries, readJson, run } from "./support/workspace.ts";

const pnpm = join(repoRoot, "scripts/node_modules/.bin/pnpm");
const attw = join(import.meta.dirname, "../node_modules/.bin/attw");
const project = join(homedir(), "project");
const tarball = (name) => join(project, `${name}.tgz`);

beforeAll(async () => {
  mkdirSync(project);
  const dependencies = {};
  const overrides = {};
  for (const { name, folder } of libraries) {
    await run(folder, pnpm, "pack", "--out", tarball(name));
    dependencies[`@baton/${name}`] = `file:${tarball(name)}`;
    // Other people's packages are linked from this checkout, so that nothing is fetched.
    for (const used of Object.keys(readJson(folder, "package.json").dependencies ?? {})) {
      overrides[used] = `link:${realpathSync(join(folder, "node_modules", used))}`;
    }
  }
  const manifest = { type: "module", dependencies, pnpm: { overrides: { ...overrides, ...dependencies } } };
  writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
  // Without hoisting, a package sees only what it declares.
  await run(project, pnpm, "install", "--offline", "--config.hoist=false", "--config.update-notifier=false");
});

function folderWith(name, files) {
  const folder = join(project, name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

describe.each(libraries)("the packed $name", ({ name }) => {
  const installed = join(project, "node_modules/@baton", name);

  it("has a licence, and passes publint and attw", async () => {
    expect(readFileSync(join(installed, "LICENSE"), "utf8")).toContain("MIT License");
    const pack = { tarball: new Uint8Array(readFileSync(tarball(name))).buffer };
    expect((await publint({ pack, strict: true, level: "warning" })).messages).toEqual([]);
    await run(project, attw, tarball(name), "--profile", "esm-only", "--no-definitely-typed");
  });

  it("runs the example in its README", async () => {
    const [, example] = /^```js\n(.*?)^```/ms.exec(readFileSync(join(installed, "README.md"), "utf8"));
    const folder = folderWith(name, { "example.js": example });
    copyFileSync(join(repoRoot, "examples/retry-backoff.jsonl"), join(folder, "session.jsonl"));
    expect(await run(folder, process.execPath, "example.js")).toMatch(/^(?![\s\S]*(^| )undefined\b)\S/);
  });
});

it("has types that a strict project accepts without checks turned off", async () => {
  const imports = libraries.map(({ name }, at) => `export * as library${at} from "@baton/${name}";`);
  const folder = folderWith("typed", { "index.ts": imports.join("\n") });
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--typeRoots", join(repoRoot, "node_modules/@types")];
  expect(await run(folder, join(repoRoot, "node_modules/.bin/tsc"), ...flags, "--types", "node", "index.ts")).toBe("");
});

it("runs examples/embed, which resumes, forks, exports and shares", async () => {
  const folder = folderWith("embed", {
    "agent.mjs": readFileSync(join(repoRoot, "examples/embed/agent.mjs")),
    "my-agent/share.ts": `import { copyFileSync } from "node:fs";
      export default async (page: string) => (copyFileSync(page, "shared.html"), "https://pages.example/1");`,
  });
  expect(await run(folder, process.execPath, "agent.mjs", "first")).toMatch(/^That makes 2 messages\.\nForked to /);
  expect(existsSync(join(folder, "shared.html"))).toBe(false);
  const second = await run(folder, process.execPath, "agent.mjs", "PASSWORD=hunter2hunter2", "--share");
  expect(second).toMatch(/^That makes 4 messages\.\n.*\nShared at https:\/\/pages\.example\/1\n$/);
  const shared = [...(await readPage(readFileSync(join(folder, "shared.html")))).entries()];
  expect(shared.map(({ message }) => message.content)).toEqual([
    "first",
    "That makes 2 messages.",
    expect.stringMatching(/^PASSWORD=(?!hunter)/),
    "That makes 4 messages.",
  ]);
});
