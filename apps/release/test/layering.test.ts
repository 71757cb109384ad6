import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { repoRoot } from "@baton/test-support";
import { describe, expect, it } from "vitest";

/** The table in docs/architecture.md. */
const MAY_IMPORT = {
  format: [],
  store: ["format"],
  handoff: ["format"],
  import: ["format", "store", "handoff"],
  catalog: ["format", "store", "import"],
  "export-html": ["format"],
  "export-text": ["format"],
  redact: ["format"],
  share: ["store"],
  archive: ["store"],
  backup: ["format", "store", "import", "archive"],
  team: ["format", "store", "import", "archive"],
  service: [
    "backup",
    "team",
    "handoff",
    "format",
    "store",
    "import",
    "catalog",
    "archive",
    "export-html",
    "export-text",
    "redact",
    "share",
  ],
  runtime: ["format", "store"],
  agent: ["format", "store", "runtime"],
};

/** The page's script is bundled at build time, so what it takes in is no dependency of the package. */
const BUNDLED = { "export-html": { folder: "viewer/", mayImport: ["export-text"] } };

it("knows every library", () => {
  const libraries = readdirSync(join(repoRoot, "packages")).filter((name) => name !== "test-support");
  expect(libraries.sort()).toEqual(
    Object.keys(MAY_IMPORT)
      .map((name) => `session-${name}`)
      .sort(),
  );
});

describe.each(Object.entries(MAY_IMPORT))("session-%s", (name, allowed) => {
  const folder = join(repoRoot, "packages", `session-${name}`);
  const sources = readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.startsWith("generated"))
    .map((file) => ({ file, code: readFileSync(join(folder, "src", file), "utf8") }));
  const offending = (pattern) => sources.filter(({ code }) => pattern.test(code)).map(({ file }) => file);

  it("imports only the packages below it, by their names", () => {
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const declared = Object.keys(dependencies).flatMap(
      (dependency) => /^@baton\/session-(.*)/.exec(dependency)?.[1] ?? [],
    );
    expect(declared.filter((dependency) => !allowed.includes(dependency))).toEqual([]);
    const strays = sources.flatMap(({ file, code }) => {
      const extra = BUNDLED[name] && file.startsWith(BUNDLED[name].folder) ? BUNDLED[name].mayImport : [];
      return [...code.matchAll(/(?:from |import[ (])"@baton\/(?:session-)?([^"]+)"/g)]
        .filter(([, used]) => ![...declared, ...extra].includes(used))
        .map(([used]) => `${file}: ${used}`);
    });
    expect([...strays, ...offending(/from "(\.\.\/)+(session-|apps\/)/)]).toEqual([]);
  });

  it("never prints, exits or reads the environment", () => {
    const files = offending(/\bconsole\.\w+\(|\bprocess\.(env|exit|stdout|stderr)\b/);
    // That one is the text of a program for another process.
    expect(files.filter((file) => file !== "bun-script.ts")).toEqual([]);
  });

  if (["format", "export-text"].includes(name)) {
    it("uses nothing of Node's", () => {
      expect(offending(/"node:|\bBuffer\./)).toEqual([]);
    });
  }
});

/** The first chain of imports that leads back to its start. Imports of types and dynamic ones count. */
function firstCycle(importsOf: Map<string, string[]>) {
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (done.has(file)) return undefined;
    const cycle = (importsOf.get(file) ?? []).reduce(
      (found, next) => found ?? visit(next, [...trail, file]),
      undefined,
    );
    done.add(file);
    return cycle;
  }
  return [...importsOf.keys()].reduce((found, file) => found ?? visit(file, []), undefined);
}

it("sees a cycle", () => {
  expect(firstCycle(new Map(Object.entries({ a: ["b"], b: ["d", "c"], c: ["b"] })))).toEqual(["b", "c", "b"]);
});

const sourceFolders = ["packages", "apps"]
  .flatMap((group) => readdirSync(join(repoRoot, group)).map((name) => `${group}/${name}`))
  .filter((name) => name !== "apps/release");

it.each(sourceFolders)("%s has no import cycle", (name) => {
  const folder = join(repoRoot, name, "src");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => /\.tsx?$/.test(file));
  const importsOf = files.map((file) => {
    const code = readFileSync(join(folder, file), "utf8");
    const paths = Array.from(code.matchAll(/(?:from |import[ (]\s*)"(\.[^"]+)"/g), ([, path]) => path);
    return [file, paths.map((path) => relative(folder, resolve(folder, dirname(file), path)))];
  });
  expect(firstCycle(new Map(importsOf))).toBeUndefined();
});
