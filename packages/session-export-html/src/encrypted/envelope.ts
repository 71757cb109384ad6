// What the writer, the reader and the browser agree on. Pages and links outlive releases: these never change.

export const ENCRYPTED_PAGE_MARK = '<meta name="baton-page" content="encrypted">';

/** This element holds, in base64, a nonce and then the gzipped page under AES-GCM. */
export const SEALED_ID = "sealed";
export const SEALED_START = `<script type="application/octet-stream" id="${SEALED_ID}">`;
export const NONCE_BYTES = 12;

const KEY_PART = /[#&]key=([\w-]*)/;

/** A link ends in `#key=KEY`, or in `#entry-ID&key=KEY` if it leads to an entry. */
export function keyIn(link: string): string | undefined {
  return KEY_PART.exec(link.replace(/^[^#]*/, ""))?.[1] || undefined;
}

/** The gzipped page. Rejects if the key is wrong or the data was changed, which AES-GCM cannot tell apart. */
export async function unseal(sealed: Uint8Array<ArrayBuffer>, key: string): Promise<ArrayBuffer> {
  const secret = await crypto.subtle.importKey("jwk", { kty: "oct", k: key }, "AES-GCM", false, ["decrypt"]);
  const iv = sealed.subarray(0, NONCE_BYTES);
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, secret, sealed.subarray(NONCE_BYTES));
}
