import { defineConfig } from "vitest/config";
import base from "../../../vitest.base.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["agents/*.test.ts"],
    testTimeout: 240_000,
    maxWorkers: 2,
    maxConcurrency: 2,
    // The other programs have races of their own on a busy machine. A fault of Baton's fails both times.
    retry: 1,
  },
});
