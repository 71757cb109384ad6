import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** Every command needs most of these two, and loads them faster in one piece. */
const WHOLE = ["@baton/session-format", "@baton/session-store"];
const RE_EXPORT = /^export (?:type )?\{([^}]*)\} from "[^"]+";$/gm;

const indexOf = (name) => fileURLToPath(new URL(`../packages/${name.split("/")[1]}/src/index.ts`, import.meta.url));

/**
 * An esbuild plugin that gives each importer of a Baton package an index with only the exports that it names. When it
 * splits code, esbuild loads all that an index can reach, used or not: a listing would load the viewer.
 */
export const narrowImports = {
  name: "narrow-imports",
  setup(build) {
    build.onResolve({ filter: /^@baton\/session-[\w-]+$/, namespace: "file" }, ({ path, importer, kind }) => {
      if (kind !== "import-statement" || WHOLE.includes(path)) return undefined;
      return {
        path: `${path} for ${importer.split(/[/\\](?:apps|packages)[/\\]/).at(-1)}`,
        namespace: "narrow",
        pluginData: { name: path, importer },
      };
    });
    build.onLoad({ filter: /./, namespace: "narrow" }, ({ pluginData: { name, importer } }) => {
      const clauses = readFileSync(importer, "utf8").matchAll(
        new RegExp(`(\\{[^}]*\\}|\\*( as \\w+)?) from "${name}"`, "g"),
      );
      const wanted = Array.from(clauses, ([, clause]) => clause).join();
      const isWanted = (list) => wanted.includes("*") || valuesIn(list).some((one) => valuesIn(wanted).includes(one));
      const index = readFileSync(indexOf(name), "utf8");
      const contents = index.replace(RE_EXPORT, (line, list) => (isWanted(list) ? line : ""));
      return { contents, loader: "ts", resolveDir: dirname(indexOf(name)) };
    });
  },
};

const valuesIn = (list) => list.replace(/\btype \w+/g, "").match(/\w+/g) ?? [];
