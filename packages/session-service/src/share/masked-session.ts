import { type Redaction, selectShareable, textRedactor } from "@baton/session-redact";
import { withSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { mask, maskOptions } from "./mask.ts";

/** Hands `use` what a share of the session would hold, and a function that masks other text in the same way. */
export function withMaskedSession<Result>(
  service: Service,
  ref: Ref,
  use: (redaction: Redaction, maskText: (text: string) => string) => Promise<Result>,
): Promise<Result> {
  return withSession(service, ref, (source) =>
    use(mask(service, source, selectShareable(source.session)), textRedactor(maskOptions(service))),
  );
}
