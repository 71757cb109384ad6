export { secretsInEnv } from "./env-secrets.ts";
export { SessionRedactError } from "./errors.ts";
export type { Finding } from "./findings.ts";
export type { MaskOptions } from "./mask/identity.ts";
export { type Redaction, type RedactOptions, redactSession } from "./redact-session.ts";
export { textRedactor } from "./redact-text.ts";
export { type SecretFinding, scanSession } from "./scan-session.ts";
export { selectShareable } from "./select/select-shareable.ts";
