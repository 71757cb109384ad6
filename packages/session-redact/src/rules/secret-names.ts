import { wordsOf } from "./value-looks.ts";

export interface SecretName {
  kind: "password" | "secret" | "token" | "api-key";
  /** The name only hints at a secret, as `SESSION_KEY` does, so the value has to look generated. */
  weak: boolean;
}

/** Source that finds every name that `secretName` can accept. */
export const NAME_HINT = "pass|pw|psk|secret|token|key|credential|auth";

/** What other languages call a password, and a key or token. */
export const FOREIGN_PASSWORD =
  `passwort|kennwort|mot de passe|\\bmdp\\b|contraseña|contrasena|\\bclave\\b|\\bsenha|palavra-passe|
  \\bparol[aă]|wachtwoord|hasło|\\bhaslo|\\bheslo|lösenord|passord|adgangskode|kodeord|salasana|jelsz[óa]|şifre|lozinka|mật khẩu|kata sandi|
  парол[ьяеі]|κωδικός|סיסמה|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน|密码|密碼|口令|パスワード|暗証番号|비밀번호|암호|패스워드`.replace(
    /\n */g,
    "",
  );
export const FOREIGN_KEY =
  "schlüssel|\\bclé|\\bjeton|\\bchave|\\bchiave|sleutel|klucz|ключ|токен|密钥|金鑰|秘钥|令牌|トークン|キー|토큰";

const KINDS: [RegExp, SecretName["kind"]][] = [
  [
    /(?:pass ?(?:word|wd|phrase)|\w (?:pass|pwd|pw)|^(?:db|ssh|root|admin|user|smtp|ftp|mysql|store|key)(?:pass|pwd?)|passcode|psk)$/,
    "password",
  ],
  [/(?:secret|secret ?(?:access ?)?key(?: base)?|secret string|(?:pre ?)?shared (?:access )?key)$/, "secret"],
  [/token$/, "token"],
  [
    /(?:api|access|account|app|auth|client|encryption|license|master|private|signing|subscription|admin|application|consumer|unseal|recovery|role|write|deploy) ?key$/,
    "api-key",
  ],
];
/** Endings that say which one it is, and leave it a secret. */
const VARIANT = /(?: (?:\d+|b|v|dev|test|staging|prod|production|live|local|old|new|backup|value|data|hex))+$/;
/** Words that make it something about a secret, or a key that is none. */
const HARMLESS =
  /\b(?:public|publishable|pub|cache|primary|foreign|sort|page|cursor|continuation|idempotency|gpg)\b|\b(?:ids?|hash|sha|digest|fingerprint|url|uri|endpoint|file|path|dir|sock|name|type|prefix|header|address|arn)$/;
const WEAK = /\b(?:password|secret|token|api ?keys?|credentials?)\b|\bauth$/;
const HINTED = new RegExp(NAME_HINT, "i");

/** What a variable, field or flag of this name holds, if that is a secret. */
export function secretName(name: string): SecretName | undefined {
  if (!HINTED.test(name)) return undefined;
  const words = wordsOf(name.slice(-80)).join(" ").replace(VARIANT, "");
  const kind = KINDS.find(([ending]) => ending.test(words))?.[1];
  if (kind === "password" || kind === "secret") return { kind, weak: false };
  // Upper-case PWD and PASS are the shell's folder and a test result.
  if (/^(?:pass|pwd|pw)$/.test(words))
    return name === name.toUpperCase() ? undefined : { kind: "password", weak: true };
  if (/\b(?:secret id|(?:primary|secondary) (?:master )?key)$/.test(words)) return { kind: "secret", weak: true };
  if (HARMLESS.test(words)) return undefined;
  if (kind) return { kind, weak: false };
  return WEAK.test(words) || /_KEY(?:_|$)/.test(name) ? { kind: "secret", weak: true } : undefined;
}
