import { build } from "esbuild";
import { generateInlineBundles } from "../../../scripts/inline-bundles.mjs";

await generateInlineBundles(build, new URL("../src/", import.meta.url), {
  app: "client/app.tsx",
  site: "client/site.tsx",
  style: "client/styles/app.css",
});
