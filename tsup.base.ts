import { defineConfig } from "tsup";

/** How every library is built: one ES module with its types, dependencies left as imports. */
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
});
