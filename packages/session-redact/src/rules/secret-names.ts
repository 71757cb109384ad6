import { wordsOf } from "./value-looks.ts";

export interface SecretName {
  kind: "password" | "secret" | "token" | "api-key";
  /** The name only hints at a secret, as `SESSION_KEY` does, so the value has to look generated. */
  weak: boolean;
}

/** Every name that `secretName` can accept holds one of these. */
export const NAME_HINTS = [
  "pass",
  "pw",
  "psk",
  "secret",
  "token",
  "key",
  "credential",
  "auth",
  "_salt",
  "kennwort",
  "contrasena",
  "senha",
  "wachtwoord",
];

const KINDS: [RegExp, SecretName["kind"]][] = [
  [
    /(?:pass ?(?:word|wd|phrase)|\w (?:pass|pwd|pw)|^(?:db|ssh|root|admin|user|smtp|ftp|mysql|store|key|control|bind|mail|imap|proxy|ldap|sql|pg|redis|sudo|wifi)(?:pass|pwd?)|passcode|passwort|kennwort|contrasena|senha|wachtwoord|mot de passe|psk)$/,
    "password",
  ],
  [/(?:secret|secret ?(?:access ?)?key(?: base)?|secret string|(?:pre ?)?shared (?:access )?key)$/, "secret"],
  [/token$/, "token"],
  [
    /(?:api|access|account|app|auth|client|encryption|license|master|private|signing|subscription|admin|application|consumer|unseal|recovery|role|write|deploy) ?key$/,
    "api-key",
  ],
];
/** Endings that say which one it is, and leave it a secret. */
const VARIANT = /(?: (?:\d+|b|v|dev|test|staging|prod|production|live|local|old|new|backup|value|data|hex))+$/;
/** Words that make it something about a secret, or a key that is none. */
const HARMLESS =
  /\b(?:public|publishable|pub|cache|primary|foreign|sort|page|cursor|continuation|idempotency|gpg)\b|\b(?:ids?|hash|sha|digest|fingerprint|url|uri|endpoint|file|path|dir|sock|name|type|prefix|header|address|arn)$/;
/** A form's text, or a switch. With another word in between, the first may be a product's name: `LABEL_STUDIO_PASSWORD`. */
const ABOUT = /^(?:label|button|forgot|lost)(?: reset| change)? (?:password|api key)$|\brotate password$/;
const WEAK = /\b(?:password|secret|token|api ?keys?|credentials?)\b|\bauth$/;
const HINTED = new RegExp(NAME_HINTS.join("|"), "i");

/** What a variable, field or flag of this name holds, if that is a secret. */
export function secretName(name: string): SecretName | undefined {
  if (!HINTED.test(name)) return undefined;
  const words = wordsOf(name.slice(-80)).join(" ").replace(VARIANT, "");
  // Helm's charts name the Kubernetes object that holds a secret.
  if (/\bexisting secret$/.test(words)) return undefined;
  const kind = KINDS.find(([ending]) => ending.test(words))?.[1];
  const weak = ABOUT.test(words);
  if (kind === "password" || kind === "secret") return { kind, weak };
  // Upper-case PWD and PASS are the shell's folder and a test result.
  if (/^(?:pass|pwd|pw)$/.test(words))
    return name === name.toUpperCase() ? undefined : { kind: "password", weak: true };
  if (/\b(?:secret id|(?:primary|secondary) (?:master )?key)$/.test(words)) return { kind: "secret", weak: true };
  if (HARMLESS.test(words)) return undefined;
  if (kind) return { kind, weak };
  return WEAK.test(words) || /_KEY(?:_|$)|_SALT$/.test(name) ? { kind: "secret", weak: true } : undefined;
}
