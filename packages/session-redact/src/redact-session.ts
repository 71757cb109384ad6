import type { Session, SystemState } from "@baton/session-format";
import type { MaskOptions } from "./mask/identity.ts";
import { type Redaction, Redactor, type RedactorOptions } from "./redactor.ts";

export interface RedactOptions extends RedactorOptions {
  /** The live system prompt and tools, to be masked along with the session. */
  system?: SystemState;
  /** The whole session that this one was selected from. Secrets in the parts left out are masked where they recur. */
  selectedFrom?: Session;
}

/** Masks secrets in every string and key of a session. This is best effort: it finds what its rules describe. */
export function redactSession(source: Session, options: RedactOptions = {}): Redaction {
  const { selectedFrom = source, system } = options;
  return new Redactor(options).learnFrom(selectedFrom, system).redact(source, system);
}

/** A function that masks single texts. A secret that it has seen once stays masked in later ones. */
export function textRedactor(options: MaskOptions = {}): (text: string) => string {
  const redactor = new Redactor(options);
  return (text) => redactor.text(text);
}
