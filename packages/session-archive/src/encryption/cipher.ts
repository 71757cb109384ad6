import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** AES-256-GCM with a random nonce: the nonce, the ciphertext, the tag. It decrypts only with the same `label`. */
export function encrypt(key: Buffer, label: string, clear: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(label));
  return Buffer.concat([nonce, cipher.update(clear), cipher.final(), cipher.getAuthTag()]);
}

/** Undefined if the key, the label or any byte is not the one that it was encrypted with. */
export function decrypt(key: Buffer, label: string, stored: Buffer): Buffer | undefined {
  if (stored.length < NONCE_BYTES + TAG_BYTES) return undefined;
  const cipher = createDecipheriv("aes-256-gcm", key, stored.subarray(0, NONCE_BYTES));
  cipher.setAAD(Buffer.from(label)).setAuthTag(stored.subarray(-TAG_BYTES));
  const clear = cipher.update(stored.subarray(NONCE_BYTES, -TAG_BYTES));
  try {
    cipher.final();
    return clear;
  } catch {
    return undefined;
  }
}
