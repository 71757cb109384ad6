import { type Hit, valuesOf } from "../hit.ts";
import { passwordLook } from "../password-looks.ts";
import { isPatterned, oddness } from "../randomness.ts";
import { ODDNESS, SHORTEST } from "../thresholds.ts";
import { isPlaceholder } from "../value-looks.ts";
import type { Run } from "./runs.ts";

const BASE64 = /^[\w+/-]+={0,2}$/;
const TEXT = /^[\t\n\r -~]{10}[\t\n\r -~\x80-\xff]*$/;
const LOGIN = /^[A-Za-z][\w.@-]{0,63}:([!-9;-~]{6,128})\n?$/;
const ONE_WORD = /^(?!cursor:)[\w:.+/=-]{24,200}\n?$/;
/** How RSA, PKCS #8, EC, Ed25519 and OpenSSH private keys start, for those that come without their markers. */
const PRIVATE_KEY =
  /^(?:MII...IBA(?:AK[BC]|DANBgkqhkiG9w0BAQEFAAS)|MHcCAQEEI|MIG.AgEAMB|MC4CAQAwBQYDK2|b3BlbnNzaC1rZXktdjE)/;

/** The text that a run is the base64 of, if it is. */
export function decodedText({ text }: Run): string | undefined {
  const decode = (base64: string): string => atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const digits = text.replace(/=?=$/, "");
  if (digits.length % 4 === 1 || !BASE64.test(text) || !TEXT.test(decode(digits.slice(0, 16)))) return undefined;
  const decoded = decode(digits);
  return TEXT.test(decoded) ? decoded : undefined;
}

/** Base64 hides nothing. `findSecrets` is asked about what it decodes to. */
export function encodedSecret(run: Run, decoded: string, findSecrets: (text: string) => Hit[]): Hit | undefined {
  const inside = findSecrets(decoded).flatMap((hit) => valuesOf(hit, decoded));
  const password = LOGIN.exec(decoded)?.[1];
  // GraphQL ids and cursors are `Type:123` in base64.
  if (password && !isPlaceholder(password) && !/^\/\/|^[\da-f-]+$/.test(password)) inside.push(password);
  if (passwordLook(decoded.trim())) inside.push(decoded.trim());
  if (inside.length === 0 && !(ONE_WORD.test(decoded) && oddness(decoded) > ODDNESS.decoded && !isPatterned(decoded)))
    return undefined;
  return { kind: "encoded-secret", start: run.start, end: run.end, values: [run.text, ...inside] };
}

export function bareKey({ start, end, text }: Run): Hit | undefined {
  return text.length >= SHORTEST.encodedKey && PRIVATE_KEY.test(text) ? { kind: "private-key", start, end } : undefined;
}
