import { existsSync, realpathSync } from "node:fs";
import type { Session } from "@baton/session-format";
import {
  type MaskOptions,
  type Redaction,
  type RedactOptions,
  redactSession,
  secretsInEnv,
  textRedactor,
} from "@baton/session-redact";
import { codeOf, messageOf } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { readSettings, settingsPath } from "../settings.ts";

/** What this machine knows of secrets and its user: its environment, settings and home folder. */
export function maskOptions(service: Service): MaskOptions {
  const { home, env } = service;
  const { secretPatterns: patterns, allowedValues: allowed } = readSettings(service);
  try {
    // Compiling the patterns here lets the error name the file that holds them.
    textRedactor({ patterns });
  } catch (cause) {
    if (codeOf(cause) !== "invalid-pattern") throw cause;
    const message = `${messageOf(cause)}\nSee secretPatterns in ${settingsPath(service)}`;
    throw new SessionServiceError("bad-settings", message, { cause });
  }
  return {
    home: existsSync(home) ? [home, realpathSync(home)] : home,
    knownSecrets: secretsInEnv(env),
    patterns,
    allowed,
  };
}

/** Masks `selected`, a part of `source`. */
export function mask(
  service: Service,
  source: LiveSession,
  selected: Session,
  options: Pick<RedactOptions, "keepSecrets"> = {},
): Redaction {
  return redactSession(selected, {
    ...maskOptions(service),
    ...options,
    selectedFrom: source.session,
    system: source.system,
  });
}
