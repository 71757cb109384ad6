import { join } from "node:path";
import { repoRoot } from "@baton/test-support";
import { expect, it } from "vitest";
import { sourceFiles } from "../../../scripts/workspace.mjs";

it.each(["apps/cli/src/main.ts", "apps/web/src/client/app.tsx", "packages/session-store/src/index.ts"])(
  "builds again after a change to %s",
  (file) => expect(sourceFiles()).toContain(join(repoRoot, file)),
);
