import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "@baton/test-support";
import { describe, expect, it } from "vitest";

/** The table in docs/architecture.md. */
const MAY_IMPORT = {
  format: [],
  store: ["format"],
  import: ["format", "store"],
  catalog: ["format", "store", "import"],
  "export-html": ["format"],
  "export-text": ["format"],
  redact: ["format"],
  share: [],
  archive: [],
  service: ["format", "store", "import", "catalog", "archive", "export-html", "export-text", "redact", "share"],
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
    expect(offending(/\bconsole\.\w+\(|\bprocess\.(env|exit|stdout|stderr)\b/)).toEqual([]);
  });

  if (["format", "export-text"].includes(name)) {
    it("uses nothing of Node's", () => {
      expect(offending(/"node:|\bBuffer\./)).toEqual([]);
    });
  }
});
