import type { Hit } from "../hit.ts";
import { isPlaceholder, looksMadeUp } from "../value-looks.ts";
import { findAfter, type LeadIn } from "./lead-ins.ts";

/** A line starts here, perhaps after a line number, a diff sign or grep's file name. */
const LINE = String.raw`(?:^|\n|\\n|["'])[ \t]{0,12}(?:\d{1,6}[→\t:] ?|[+>-] ?)?`;
const LINE_END = String.raw`(?=[ \t]{0,8}(?:$|[\r\n"']|\\[nr]))`;
const QUOTE = String.raw`\\{0,7}["']`;

const leadIn = (source: string, flags = "", rest: Omit<LeadIn, "pattern"> = {}): LeadIn => ({
  pattern: new RegExp(source, `g${flags}`),
  ...rest,
});
const DOUBTFUL = { doubtful: true };

const LEAD_INS: LeadIn[] = [
  // SQL.
  leadIn(
    String.raw`identified (?:with \w{1,40} )?(?:by|as) (?:password )?(?!random|the |an? )(?=["'\\]|\w{1,40}\d)`,
    "i",
  ),
  leadIn(
    String.raw`(?:password(?: for \S{1,80} ?=)? (?:[EN](?='))?|password\(|\bcrypt\()(?='[^'\s]{4,200}'(?:[;),\s"]|$))`,
    "i",
  ),
  // Directives of Redis, OpenLDAP, strongSwan, routers and mail programs.
  leadIn(
    String.raw`\b(?:requirepass|masterauth|rootpw|bindpw|auth_pass|wpa-psk|auth-pass \S{1,40})[ \t"]{1,12}(?=\S{1,200}${LINE_END})|: (?:PSK|EAP|XAUTH) (?=")`,
  ),
  leadIn(
    String.raw`(?:(?:password|secret|key|key-string) [05789]|snmp-server community|r[ow]community|pre-shared-key|isakmp key|stats auth \w{1,40}:) ?(?<=[ :])`,
    "",
    DOUBTFUL,
  ),
  leadIn(
    String.raw`\b(?:login|user) \S{1,80}\s{1,12}password (?=\S{1,200}(?:${LINE_END}| account| machine))(?<=(?:machine|account|default)[^]{1,200})`,
  ),
  // A user and a password as a pair of arguments.
  leadIn(
    String.raw`(?:auth ?[=:] ?[([]|(?:Auth|Credentials?|login|Login|authenticate|signIn\w{0,24}|auth\.basic)\(|getConnection\([^,\n]{1,200}, ?)${QUOTE}[^"'\s]{1,80}${QUOTE}, ?(?=${QUOTE})`,
    "",
    DOUBTFUL,
  ),
  // The private part of a JSON Web Key, and the secret that AWS, Azure and Terraform print under a plain name.
  leadIn(String.raw`"(?:d|dp|dq|qi|k)\\?": ?(?=\\?"[\w-]{32})`, "", { kind: "private-key", ...DOUBTFUL }),
  leadIn(
    String.raw`(?:SecureString|"keyName|"permissions|"sensitive\\?": ?true)[^{}]{0,120}?"[Vv]alue\\?": ?(?=\\?")`,
    "",
    { kind: "secret", ...DOUBTFUL },
  ),
  leadIn(String.raw`type=\\?["']password\\?["'][^<>]{0,120}? value=`, "", DOUBTFUL),
];

/** Files whose lines have no names. The group is the secret. */
const LINES: [kind: string, line: RegExp, isSecret?: (value: string) => boolean][] = [
  // .pgpass: host:port:database:user:password.
  [
    "password",
    new RegExp(
      String.raw`:(?:\d{4,5}|\*):(?:[A-Za-z_][\w.-]{0,62}|\*):(?:[A-Za-z_][\w.@-]{0,62}|\*):([^\s"']{4,200})${LINE_END}`,
      "dg",
    ),
  ],
  // htpasswd, shadow and user tables. A hash can be cracked at leisure.
  [
    "password-hash",
    /((?:\$(?:[156y]|2[abxy]|apr1|argon2i?d?|scrypt|pbkdf2[\w-]{0,8})\$|\{S?SHA\d{0,3}\}|pbkdf2_sha256\$|SCRAM-SHA-256\$)[\w./+=,$:-]{20,300})/dg,
    (value) => !value.includes("..."),
  ],
  // passwd-s3fs, PgBouncer's user list, PPP's secrets, Postfix's sasl_passwd.
  ["secret", /(?<=\b[A-Z\d]{20})[:,]([\w/+]{40})(?![\w/+])/dg],
  ["password", /" "(?<=(?:^|[\n→\t])"[\w.-]{1,40}" ")([^\s"]{6,200})"(?=$|[\r\n])/dg, looksMadeUp],
  ["password", /[ \t](?:\*|pptpd|l2tpd)[ \t]{1,24}"?([^\s"]{6,100})"?[ \t]{1,24}\*(?=$|[\r\n])/dg, looksMadeUp],
  ["password", /:(?:25|465|587|2525)[ \t]{1,24}[^\s:]{1,80}:(\S{6,200})/dg],
];
const LOGIN_LINE = new RegExp(
  String.raw`:(?=[^\s:]{8})(?<=${LINE}(?:[\w.+-]{1,64}@[\w.-]{3,80}|admin|root|deploy|administrator):)([^\s:"'/]{8,64})${LINE_END}`,
  "dg",
);
const KUBERNETES_DATA =
  /^([ \t\d→]{0,24})(?:stringData|data):\r?\n(?:[ \t\d→]{1,32}[\w.-]{1,80}: .{1,4000}(?:\r?\n|$)){1,200}/gm;

/** Secrets in SQL, and in files and calls that give them no name such as `password`. */
export function* findInConfigFiles(text: string): Generator<Hit> {
  for (const each of LEAD_INS) yield* findAfter(text, each);
  for (const [kind, line, isSecret] of [...LINES, ["password", LOGIN_LINE, looksMadeUp] as const]) {
    for (const match of text.matchAll(line)) {
      const value = match[1] as string;
      const [start, end] = (match.indices as RegExpIndicesArray)[1] as [number, number];
      if (isSecret ? isSecret(value) : !isPlaceholder(value)) yield { kind, start, end };
    }
  }
  if (text.includes("kind: Secret")) yield* findInKubernetesSecrets(text);
}

function* findInKubernetesSecrets(text: string): Generator<Hit> {
  let offset = 0;
  for (const document of text.split(/(?=\n[ \t\d→]{0,12}---)/)) {
    for (const block of document.includes("kind: Secret") ? document.matchAll(KUBERNETES_DATA) : []) {
      const indent = (block[1] as string).length;
      for (const { 1: lead = "", 2: value = "", index, 0: line } of block[0].matchAll(
        /^([ \t\d→]+)[\w.-]+: "?([^\s"]{8,})/gm,
      )) {
        const end = offset + block.index + index + line.length;
        if (lead.length > indent && !isPlaceholder(value)) yield { kind: "secret", start: end - value.length, end };
      }
    }
    offset += document.length;
  }
}
