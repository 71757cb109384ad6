import { defineConfig } from "tsup";

// One folder that runs without node_modules. It is split at each dynamic import, so a command loads only its own code.
export default defineConfig({
  entry: ["src/baton.ts"],
  format: "esm",
  target: "node20",
  splitting: true,
  noExternal: [/.*/],
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
