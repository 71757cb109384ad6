// The script of an encrypted page: it decrypts the real page and puts it in this one's place.
import { keyIn, SEALED_ID, unseal } from "./envelope.ts";

const NO_KEY = "This link has no key. Ask the sender for the whole link, which ends in #key= and 43 more characters.";
const WRONG_KEY =
  "The key in this link does not fit. The link may be cut short or belong to another page; ask the sender for it again.";
const NO_CRYPTO =
  "Browsers decrypt only on https or from a file. Save this page and open it with the link's #key= part.";

function say(status: string): void {
  (document.getElementById("status") as HTMLElement).textContent = status;
}

async function unlock(): Promise<void> {
  const key = keyIn(location.hash);
  if (!key) return say(NO_KEY);
  if (!isSecureContext) return say(NO_CRYPTO);
  const binary = atob(document.getElementById(SEALED_ID)?.textContent ?? "");
  const sealed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const packed = await unseal(sealed, key).catch(() => undefined);
  if (!packed) return say(WRONG_KEY);
  const page = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  document.open();
  document.write(page);
  document.close();
}

function start(): void {
  unlock().catch((error) => say(`This page is damaged, or the browser is too old for it. (${error})`));
}

// Pasting the whole link over one without its key does not reload the page.
addEventListener("hashchange", start);
start();
