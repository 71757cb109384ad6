import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// Tests see a scratch HOME and none of this machine's keys, endpoints or agent folders.
const KEPT = /^(PATH|CI|LANG|LC_\w+|TZ|TMPDIR|NODE_ENV|VITEST\w*|TINYPOOL\w*|BATON_TEST_\w+|SystemRoot|Path|TEMP)$/;
for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];

const home = realpathSync(mkdtempSync(join(tmpdir(), "baton-home-")));
process.env.HOME = home;
if (process.platform === "win32") process.env.USERPROFILE = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.BATON_TEST_SEED ?? 1) });
