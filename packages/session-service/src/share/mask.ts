import { existsSync, realpathSync } from "node:fs";
import type { Session } from "@baton/session-format";
import { type Redaction, type RedactOptions, redactSession, secretsInEnv } from "@baton/session-redact";
import { codeOf, messageOf, SessionServiceError } from "../errors.ts";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { readSettings, settingsPath } from "../settings.ts";

/** Masks `selected`, a part of `source`, with what this machine knows: its environment, settings and home folder. */
export function mask(
  service: Service,
  source: LiveSession,
  selected: Session,
  options: Pick<RedactOptions, "keepSecrets"> = {},
): Redaction {
  const { home, env } = service;
  try {
    return redactSession(selected, {
      ...options,
      selectedFrom: source.session,
      system: source.system,
      home: existsSync(home) ? [home, realpathSync(home)] : home,
      knownSecrets: secretsInEnv(env),
      patterns: readSettings(service).secretPatterns,
    });
  } catch (cause) {
    if (codeOf(cause) !== "invalid-pattern") throw cause;
    const message = `${messageOf(cause)}\nSee secretPatterns in ${settingsPath(service)}`;
    throw new SessionServiceError("bad-settings", message, { cause });
  }
}
