import { existsSync, realpathSync } from "node:fs";
import { type MaskOptions, secretsInEnv } from "@baton/session-redact";
import { checkedSettings } from "../checked-settings.ts";
import type { Service } from "../service.ts";

/** What this machine knows of secrets and its user: its environment, settings and home folder. */
export function maskOptions(service: Service): MaskOptions {
  const { home, env } = service;
  const { secretPatterns: patterns, allowedValues: allowed } = checkedSettings(service);
  return {
    home: existsSync(home) ? [home, realpathSync(home)] : home,
    knownSecrets: secretsInEnv(env),
    patterns,
    allowed,
  };
}
