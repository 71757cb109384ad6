import { compilePatterns } from "@baton/session-redact";
import { codeOf, messageOf } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import type { Locations } from "./locations.ts";
import { readSettingsFile, type Settings, settingsPath, settingsSchema } from "./settings.ts";

const KNOWN_KEYS = Object.keys(settingsSchema.shape);
const JSON_STRING = /("(?:[^"\\]|\\.)*")(\s*:)?/g;

/** For whatever masks or backs up: a setting that would do nothing could drop a user's pattern or archive. */
export function checkedSettings(service: Locations): Settings {
  const { text, settings } = readSettingsFile(service);
  const path = settingsPath(service);
  const unknown = Object.keys(settings).find((key) => !KNOWN_KEYS.includes(key));
  if (unknown !== undefined) {
    const message = `Unknown key "${unknown}" in ${path}\nThe keys are ${KNOWN_KEYS.join(", ")}.`;
    throw new SessionServiceError("bad-settings", message);
  }
  // JSON.parse keeps only the last of two. No setting has keys of its own.
  const keys = [...text.matchAll(JSON_STRING)].flatMap(([, key, colon]) => (colon ? [key] : []));
  const repeated = keys.find((key, at) => keys.indexOf(key) < at);
  if (repeated) throw new SessionServiceError("bad-settings", `${repeated} is in ${path} twice. Join the two.`);
  try {
    compilePatterns(settings.secretPatterns ?? []);
  } catch (cause) {
    if (codeOf(cause) !== "invalid-pattern") throw cause;
    throw new SessionServiceError("bad-settings", `${messageOf(cause)}\nSee secretPatterns in ${path}`, { cause });
  }
  return settings;
}
