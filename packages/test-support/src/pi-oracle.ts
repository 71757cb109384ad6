import { createRequire } from "node:module";
import { join } from "node:path";
import { repoRoot } from "./machine.ts";

/** What pi itself makes of a session file's text. It is given the text, so it cannot rewrite the file. */
export function piContext(fileText: string): { messages: unknown[]; model: unknown; thinkingLevel: string } {
  const pi = createRequire(import.meta.url)(
    join(repoRoot, "packages/test-support/node_modules/@earendil-works/pi-coding-agent/dist/core/session-manager.js"),
  );
  const records = pi.parseSessionEntries(fileText);
  if (records[0]?.type !== "session") throw new Error("pi finds no session header on the first line");
  pi.migrateSessionEntries(records);
  return pi.buildSessionContext(records.slice(1));
}
