import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { pidExists, unlessFailing } from "@baton/session-store";
import type { StorageRules } from "../adapter.ts";

export const copilotStorage: StorageRules = {
  rewrittenFiles: /\/workspace\.yaml$/,
  runningIn: (_, path) =>
    unlessFailing(() => readdirSync(dirname(path)))
      ?.flatMap((name) => Number(/^inuse\.(\d+)\.lock$/.exec(name)?.[1]) || [])
      .find(pidExists),
};
