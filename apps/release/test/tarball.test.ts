import { copyFileSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describeWith, findProgram, repoRoot } from "@baton/test-support";
import { beforeAll, describe, expect, it } from "vitest";
import { historyOf, mockServer } from "../../cli/test/support/mock-server.ts";
import { sandbox } from "../../cli/test/support/sandbox.ts";
import { readJson, run } from "./support/workspace.ts";

const project = join(homedir(), "project");
const installed = join(project, "node_modules/baton");

beforeAll(async () => {
  mkdirSync(project);
  // Offline, the dependencies come from the checkout. scripts/check-installs.mjs has them fetched.
  const names = Object.keys(readJson(repoRoot, "package.json").dependencies);
  const overrides = names.map((name) => [name, `file:${realpathSync(join(repoRoot, "node_modules", name))}`]);
  writeFileSync(join(project, "package.json"), JSON.stringify({ overrides: Object.fromEntries(overrides) }));
  const offline = ["--offline", "--ignore-scripts", "--no-audit", "--no-update-notifier"];
  const [name] = (await run(repoRoot, "npm", "pack", "--pack-destination", project, ...offline)).match(/\S+\.tgz/);
  await run(project, "npm", "install", `./${name}`, ...offline);
});

it("runs as `baton`, and carries the licences of what it bundles", async () => {
  const { version } = readJson(installed, "package.json");
  expect(await run(project, join(project, "node_modules/.bin/baton"), "--version")).toBe(`${version}\n`);
  const licences = readFileSync(join(installed, "apps/cli/dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["@earendil-works/pi-tui", "commander", "highlight.js", "marked", "openai", "zod"]) {
    expect(licences).toContain(`# ${name} `);
  }
});

const worksOn = (findNode) => () =>
  it("exports, resumes, chats, searches and loads a share.ts", async () => {
    const box = sandbox(join(installed, "apps/cli/dist/baton.js"));
    const mock = await mockServer("Still here.");
    const baton = async (...args) => (await box.run(args, { launcher: [findNode()] })).stdout;
    copyFileSync(join(installed, "examples/retry-backoff.jsonl"), join(box.cwd, "s.jsonl"));
    box.write(
      join(box.agentDir, "share.ts"),
      'enum Host { Pages = "https://pages.example/" }\nexport default async (page: string) => Host.Pages + page.slice(-4);',
    );
    expect(await baton("--export", "s.jsonl", "page.html")).toBe(`Exported to: ${box.cwd}/page.html\n`);
    expect(await baton("--resume", "page.html", ...mock.flags, "-p", "Are you there?")).toBe("Still here.\n");
    expect(historyOf(mock.requests[0]).length).toBeGreaterThan(3);
    const [{ id }] = JSON.parse(await baton("--search", "still here", "--json"));
    expect(await baton("--share", id)).toContain("https://pages.example/html");
  });

describe(
  `on Node ${process.versions.node}`,
  worksOn(() => process.execPath),
);
describeWith(
  "node24",
  "on Node 24",
  worksOn(() => findProgram("node24")),
);
