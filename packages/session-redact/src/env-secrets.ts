import type { KnownSecret } from "./mask/masker.ts";
import { findSecrets } from "./rules/find-secrets.ts";
import { valuesOf } from "./rules/hit.ts";

/** The secrets among environment variables: values of secret-looking names, and tokens or passwords inside others. */
export function secretsInEnv(env: Readonly<Record<string, string | undefined>>): KnownSecret[] {
  return Object.entries(env).flatMap(([name, text = ""]) => {
    const values = new Set(findSecrets(text, name).flatMap((hit) => valuesOf(hit, text)));
    return Array.from(values, (value) => ({ kind: "env-secret", value }));
  });
}
