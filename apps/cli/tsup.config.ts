import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "tsup";
import { lazyBuiltins } from "../../scripts/lazy-builtins.mjs";
import { bundledLicences } from "../../scripts/licences.mjs";
import { narrowImports } from "../../scripts/narrow-imports.mjs";
import { oneCoreChunk } from "../../scripts/one-core-chunk.mjs";

// One folder that holds everything but SQLite, whose binary differs by platform, and the thread pool, which starts files
// of its own. It is split at each dynamic import, so a command loads only its own code.
export default defineConfig({
  entry: {
    baton: "src/baton.ts",
    "index-worker": "../../packages/session-catalog/src/index-worker.ts",
    "giveaway-worker": "../../packages/session-service/src/giveaway-worker.ts",
    "scan-worker": "../../packages/session-service/src/scan-worker.ts",
  },
  format: "esm",
  target: "node20",
  splitting: true,
  noExternal: [/^(?!(libsql|tinypool)$)/],
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  esbuildPlugins: [
    lazyBuiltins,
    oneCoreChunk(resolve("src/main.ts")),
    narrowImports,
    {
      name: "licences",
      setup: (build) =>
        build.onEnd(({ metafile }) => {
          const notices = bundledLicences(metafile).map(
            ({ name, version, text }) => `# ${name} ${version}\n\n${text}\n`,
          );
          mkdirSync("dist", { recursive: true });
          writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
        }),
    },
  ],
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
