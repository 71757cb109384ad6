import { mergeConfig } from "vitest/config";
import base from "../../vitest.base.ts";

export default mergeConfig(base, { test: { globalSetup: ["test/support/build.ts"], hookTimeout: 180_000 } });
