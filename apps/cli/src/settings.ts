import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWholeFile } from "@baton/session-store";
import * as z from "zod/mini";
import { CliError, codeOf, describeError } from "./errors.ts";
import type { Host } from "./host.ts";

const settingsSchema = z.looseObject({
  /** `provider/id` */
  defaultModel: z.optional(z.string()),
  defaultThinkingLevel: z.optional(z.string()),
  /** Regular expressions to mask in shares and in exports with --redact. */
  secretPatterns: z.optional(z.array(z.string())),
  /** A URL with `{id}` in it. */
  gistViewer: z.optional(z.string()),
});

export type Settings = z.infer<typeof settingsSchema>;

const settingsPath = (host: Host): string => join(host.ownDir, "settings.json");

/** Throws if the file is there but wrong: going on without it could drop a user's secret patterns. */
export function readSettings(host: Host): Settings {
  const path = settingsPath(host);
  let stored: unknown;
  try {
    stored = JSON.parse(new TextDecoder().decode(readFileSync(path)).trim() || "{}");
  } catch (cause) {
    if (codeOf(cause) === "ENOENT" || codeOf(cause) === "ENOTDIR") return {};
    throw new CliError(`Cannot read ${path}: ${describeError(cause)}`, { cause });
  }
  const { data, error } = settingsSchema.safeParse(stored);
  if (data) return data;
  throw new CliError(`Cannot read ${path}: ${error.issues[0]?.path.join(".") || "its content"} has the wrong type`);
}

export async function updateSettings(host: Host, change: Partial<Settings>): Promise<void> {
  await writeWholeFile(settingsPath(host), [`${JSON.stringify({ ...readSettings(host), ...change }, null, 2)}\n`]);
}
