import { mergeConfig } from "vitest/config";
import base from "../../vitest.base.ts";

export default mergeConfig(base, {
  test: {
    // Any package's slowest tests, such as sweeps over the corpus or over faults, which would double `npm test`.
    include: ["../*/test/**/*.long.ts", "../../packages/*/test/**/*.long.ts"],
    globalSetup: ["test/support/build.ts"],
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
