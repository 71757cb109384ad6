import { readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf, writeWholeFile } from "@baton/session-store";
import * as z from "zod/mini";
import { SessionServiceError } from "./errors.ts";
import type { Locations } from "./locations.ts";

export const settingsSchema = z.looseObject({
  /** `provider/id` */
  defaultModel: z.optional(z.string()),
  defaultThinkingLevel: z.optional(z.string()),
  /** Regular expressions to mask in shares and in exports with --redact. */
  secretPatterns: z.optional(z.array(z.string())),
  /** What is never masked or listed as a secret: values, e-mail addresses, and fingerprints from `baton secrets`. */
  allowedValues: z.optional(z.array(z.string())),
  /** False refuses every share. */
  sharing: z.optional(z.boolean()),
  /** The folders and databases, besides the default archive, whose sessions are listed and searched. */
  archives: z.optional(z.array(z.string())),
  /** A URL with `{id}` in it. */
  gistViewer: z.optional(z.string()),
});

export type Settings = z.infer<typeof settingsSchema>;

export const settingsPath = (service: Locations): string => join(service.ownDir, "settings.json");

/** Throws if the file is there but does not parse. It may have keys that Baton does not know. */
export const readSettings = (service: Locations): Settings => readSettingsFile(service).settings;

export function readSettingsFile(service: Locations): { text: string; settings: Settings } {
  const path = settingsPath(service);
  let text: string;
  let stored: unknown;
  try {
    text = new TextDecoder().decode(readFileSync(path));
    stored = JSON.parse(text.trim() || "{}");
  } catch (cause) {
    if (codeOf(cause) === "ENOENT" || codeOf(cause) === "ENOTDIR") return { text: "", settings: {} };
    throw new SessionServiceError("bad-settings", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
  const { data, error } = settingsSchema.safeParse(stored);
  if (data) return { text, settings: data };
  throw new SessionServiceError(
    "bad-settings",
    `Cannot read ${path}: ${error.issues[0]?.path.join(".") || "its content"} has the wrong type`,
  );
}

export async function updateSettings(service: Locations, change: Partial<Settings>): Promise<void> {
  await writeWholeFile(settingsPath(service), [
    `${JSON.stringify({ ...readSettings(service), ...change }, null, 2)}\n`,
  ]);
}
