import type { PassphraseRequest } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Ui } from "./ui.ts";

/** Undefined if nobody is there to ask, or they back out. */
export async function askPassphrase(ui: Ui, { location, isNew }: PassphraseRequest): Promise<string | undefined> {
  if (!isNew) return ui.askSecret?.(`Passphrase for ${location}:`);
  const passphrase = await ui.askSecret?.("New passphrase:");
  if (passphrase && (await ui.askSecret?.("Once more:")) !== passphrase)
    throw new CliError("The two passphrases differ. Nothing was written.");
  return passphrase;
}
