import { build } from "esbuild";
import { generateInlineBundles } from "../../../scripts/inline-bundles.mjs";

await generateInlineBundles(build, new URL("../src/", import.meta.url), {
  script: "viewer/main.ts",
  unlock: "encrypted/unlock.ts",
  style: "styles/page.css",
});
