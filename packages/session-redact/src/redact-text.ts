import { identityHider, type MaskOptions } from "./mask/identity.ts";
import { Masker } from "./mask/masker.ts";
import { withoutHarnessText } from "./select/harness-text.ts";

/**
 * A function that makes single texts, such as titles and snippets, fit to leave the machine. It masks secrets, hides
 * e-mail addresses and the home folder, and drops harness text. A secret that it has seen once stays masked in later
 * texts. Mask before cutting a text short: half a secret may not be known for one.
 */
export function textRedactor(options: MaskOptions = {}): (text: string) => string {
  const masker = new Masker(options);
  for (const secret of options.knownSecrets ?? []) masker.learn(secret);
  const hideIdentity = identityHider(options);
  return (text) => {
    masker.learnFrom(text);
    return hideIdentity(masker.mask(withoutHarnessText(text)));
  };
}
