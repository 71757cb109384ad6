import type { KnownSecret } from "./mask/masker.ts";
import { findSecrets } from "./rules/find-secrets.ts";

/** The secrets among environment variables: values of secret-looking names, and tokens or passwords inside others. */
export function secretsInEnv(env: Readonly<Record<string, string | undefined>>): KnownSecret[] {
  return Object.entries(env).flatMap(([name, text = ""]) =>
    findSecrets(text, name)
      .flatMap((hit) => hit.values ?? [text.slice(hit.start, hit.end)])
      .map((value) => ({ kind: "env-secret", value })),
  );
}
