export { secretsInEnv } from "./env-secrets.ts";
export { SessionRedactError } from "./errors.ts";
export type { Finding } from "./findings.ts";
export type { MaskOptions } from "./mask/identity.ts";
export { fingerprintOf, maskOf, type SecretOptions } from "./mask/masker.ts";
export { type RedactOptions, redactSession, textRedactor } from "./redact-session.ts";
export { type Giveaways, type Redaction, Redactor, type RedactorOptions } from "./redactor.ts";
/** @internal */
export { compilePatterns } from "./rules/user-patterns.ts";
export { type SecretFinding, scanSession } from "./scan-session.ts";
export { type FoundSecret, SecretScanner } from "./secret-scanner.ts";
export { selectForAgent } from "./select/select-for-agent.ts";
export { type SelectOptions, selectShareable } from "./select/select-shareable.ts";
