import { createRequire } from "node:module";
import { unlessFailing } from "@baton/session-store";
import type Sqlite from "libsql";

/** Undefined where libsql has no binary. An `import` would first scan its code for exports, which doubles the time. */
export const loadSqlite = (): typeof Sqlite | undefined =>
  unlessFailing(() => createRequire(import.meta.url)("libsql"));
