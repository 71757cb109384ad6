import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repoRoot } from "@baton/test-support";
import { expect, it } from "vitest";
import { sandbox } from "../../cli/test/support/sandbox.ts";
import { commandReference } from "./support/command-reference.ts";

it("docs/commands.md is what the commands say of themselves (npm run reference)", async () => {
  const { stdout } = await sandbox().run([], { input: ["/help"] });
  await expect(await commandReference(stdout)).toMatchFileSnapshot(join(repoRoot, "docs/commands.md"));
});

it("every link in the docs leads to a file and a heading", () => {
  const under = (folder) => readdirSync(join(repoRoot, folder)).map((name) => join(folder, name));
  const pages = [...under("."), ...under("docs"), ...under("packages").map((folder) => join(folder, "README.md"))]
    .map((name) => join(repoRoot, name))
    .filter((path) => path.endsWith(".md") && existsSync(path));
  const anchorsOf = (path) =>
    Array.from(readFileSync(path, "utf8").matchAll(/^#+ (.+)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)).flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

it("the GitHub workflow has a job for every package", () => {
  const workflow = readFileSync(join(repoRoot, ".github/workflows/ci.yml"), "utf8");
  const names = ["packages", "apps"].flatMap((folder) => readdirSync(join(repoRoot, folder)));
  expect(names.filter((name) => name !== "test-support" && !workflow.includes(` - ${name}\n`))).toEqual([]);
});
