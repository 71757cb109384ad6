import { readFileSync } from "node:fs";
import { dirname } from "node:path";

/**
 * An esbuild plugin that keeps all that `core` imports in one file. esbuild makes a chunk for each set of entry points
 * that share code, which cut the start of every command into forty files. So each lazy part is made to import `core` too.
 */
export const oneCoreChunk = (core) => ({
  name: "one-core-chunk",
  setup(build) {
    build.onResolve({ filter: /^(\.|@baton\/)/ }, async ({ path, kind, importer, resolveDir }) => {
      if (kind !== "dynamic-import" || importer.includes("node_modules")) return undefined;
      const target = await build.resolve(path, { kind: "import-statement", resolveDir });
      return target.path === core ? undefined : { path: target.path, namespace: "part" };
    });
    build.onLoad({ filter: /./, namespace: "part" }, ({ path }) => {
      const names = /^export default /m.test(readFileSync(path, "utf8")) ? ["*", "{ default }"] : ["*"];
      const exports = names.map((name) => `export ${name} from ${JSON.stringify(path)};`);
      return { contents: [`import ${JSON.stringify(core)};`, ...exports].join("\n"), resolveDir: dirname(path) };
    });
  },
});
