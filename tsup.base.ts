import { defineConfig } from "tsup";

/** How every library is built: one ES module with its types, dependencies left as imports. */
export default defineConfig({
  // What a thread runs is a file of its own.
  entry: ["src/index.ts", "src/*-worker.ts"],
  format: "esm",
  target: "node20",
  // tsup resolves the tsconfig's paths from here, and they are relative to the root.
  dts: { entry: "src/index.ts", compilerOptions: { baseUrl: "../..", stripInternal: true } },
  clean: true,
  removeNodeProtocol: false,
});
