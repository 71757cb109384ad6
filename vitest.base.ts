import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** Tests read sibling packages from source, so one package's tests need no other package's build. */
export default defineConfig({
  resolve: {
    alias: [
      { find: "@baton/web", replacement: `${packages}/../apps/web/src/index.ts` },
      { find: /^@baton\/([a-z-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: [`${packages}/test-support/src/setup.ts`],
    // Loading the packages again for each file would be a quarter of the time. Those with mocks or counters pass --isolate.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
