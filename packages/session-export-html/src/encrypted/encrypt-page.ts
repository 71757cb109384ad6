import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { unlock } from "../generated/unlock.ts";
import { ENCRYPTED_PAGE_MARK, NONCE_BYTES, SEALED_START } from "./envelope.ts";

export interface EncryptedPage {
  /** A page that shows the original once its link supplies the key. */
  html: string;
  /** `key=…`, for the link's fragment. Browsers do not send that part to any server. */
  fragment: string;
}

// This policy stays in force for the decrypted page, so it only bars the network. That page brings its stricter one.
const POLICY = "default-src 'unsafe-inline' data: blob:; base-uri 'none'; form-action 'none'";

/** Encrypts a page from `renderPage`, title included, with a fresh 256-bit key. */
export async function encryptPage(page: AsyncIterable<Uint8Array | string>): Promise<EncryptedPage> {
  const packed = await promisify(gzip)(await buffer(page));
  const key = await crypto.subtle.generateKey({ name: "AES-GCM", length: 256 }, true, ["encrypt"]);
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const encrypted = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, packed);
  const { k } = await crypto.subtle.exportKey("jwk", key);
  return { html: wrapper(Buffer.concat([iv, new Uint8Array(encrypted)]).toString("base64")), fragment: `key=${k}` };
}

function wrapper(sealed: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${ENCRYPTED_PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex">
<title>Encrypted session</title>
<link rel="icon" href="data:,">
<style>main { font: 16px/1.5 system-ui, sans-serif; max-width: 32rem; margin: 20vh auto 0; padding: 0 1.5rem }</style>
</head>
<body>
<main>
<h1>Encrypted session</h1>
<p id="status" role="status">Decrypting. If this stays, JavaScript is off or the page is cut short.</p>
</main>
${SEALED_START}${sealed}</script>
<script>${unlock.text}</script>
</body>
</html>
`;
}
