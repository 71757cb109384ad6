import { type Hit, hitOn, shifted } from "../hit.ts";
import { lineRule, type Rule } from "../rule.ts";
import { isPlaceholder, looksMadeUp } from "../value-looks.ts";
import { DOUBTFUL, leadInRule } from "./lead-ins.ts";

/** A line starts here, perhaps after a line number, a diff sign or grep's file name, or inside a string. */
const LINE = String.raw`(?:^|\\n|["']|pgpass:)[ \t]{0,12}(?:\d{1,6}[→\t:] ?|[+>-] ?)?`;
const LINE_END = String.raw`(?=[ \t]{0,8}(?:$|[\r\n"']|\\[nr]))`;
const QUOTE = String.raw`\\{0,7}["']`;
const NAME = String.raw`(?:[A-Za-z_][\w.@-]{0,62}|\*)`;

/** For a line that gives its secret no name. The pattern's group is the secret. */
function unnamed(
  kind: string,
  cues: string[],
  source: string,
  isSecret = (value: string) => !isPlaceholder(value),
): Rule {
  const pattern = new RegExp(source, "dg");
  return lineRule(cues, function* (line) {
    for (const match of line.matchAll(pattern)) if (isSecret(match[1] as string)) yield hitOn(kind, match, 1);
  });
}

const afterDigit = (sign: string): string[] => Array.from("0123456789", (digit) => digit + sign);

/** Secrets in SQL, and in files and calls that do not simply assign them to a name such as `password`. */
export const CONFIG_FILES: Rule[] = [
  leadInRule(
    ["identified "],
    /identified (?:with \w{1,40} (?:by|as)|by) (?:password )?(?=["'\\]|\S{1,40}\d(?<=(?:user|grant) [^\n]{1,200}))/gi,
  ),
  leadInRule(
    ["password", "crypt("],
    /(?:password(?: for \S{1,80} ?=)? [EN]?|password\(|\bcrypt\()(?='[^'\s]{4,200}'(?:[;),\s"]|$))/gi,
  ),

  // Directives of Redis, OpenLDAP, strongSwan, HAProxy and routers, and netrc.
  leadInRule(
    ["requirepass", "masterauth", "rootpw", "bindpw", "auth_pass", "wpa-psk", ": psk", ": eap", ": xauth"],
    new RegExp(
      String.raw`\b(?:requirepass|masterauth|rootpw|bindpw|auth_pass|wpa-psk)[ \t]{1,12}(?=\S{1,200}${LINE_END})|: (?:PSK|EAP|XAUTH) (?=")`,
      "g",
    ),
  ),
  leadInRule(
    ["password ", "secret ", "key ", "key-string", "community", "stats auth"],
    /(?:password|secret|key|key-string) [05789] |(?:snmp-server |r[ow])community |(?:pre-shared-|isakmp |-server )key |stats auth \w{1,40}:/g,
    DOUBTFUL,
  ),
  leadInRule(["machine "], /machine \S{1,120}\s{1,16}(?:(?:login|user|port) \S{1,80}\s{1,16}){1,2}password /g, {
    linesAfter: 3,
  }),

  // A user and a password as a pair of arguments.
  leadInRule(
    ["auth", "credential", "login(", "signin", "getconnection("],
    new RegExp(
      String.raw`(?:auth ?[=:] ?[([]|(?:Auth|Credentials?|[lL]ogin|authenticate|signIn\w{0,24}|auth\.basic)\(|getConnection\([^,\n]{1,200}, ?)${QUOTE}[^"'\s]{1,80}${QUOTE}, ?(?=${QUOTE})`,
      "g",
    ),
    DOUBTFUL,
  ),
  // The private parts of a JSON Web Key, and what AWS, Azure and Terraform print as a plain `value`.
  leadInRule(['"kty'], /"(?:[dpqk]|d[pq]|qi)\\?": ?(?=\\?"[\w-]{32})/g, { kind: "private-key", linesAfter: 12 }),
  leadInRule(
    ["securestring", '"keyname', '"sensitive', "/secrets/"],
    /(?:SecureString|"keyName|"sensitive\\?": ?true|vault\.azure\.net\/secrets\/)(?:[^{}]|\{[^{}]{0,100}\}){0,300}?"[Vv]alue\\?": ?(?=\\?")/g,
    { kind: "secret", linesAfter: 12, ...DOUBTFUL },
  ),
  leadInRule(["password"], /type=\\?["']password\\?["'][^<>]{0,120}? value=/g, DOUBTFUL),

  // .pgpass: host:port:database:user:password.
  unnamed(
    "password",
    [...afterDigit(":"), ":*:"],
    String.raw`:(?:\d{4,5}|\*):(?<=${LINE}[\w.*-]{1,120}:[\d*]+:)${NAME}:${NAME}:([^\s"']{4,200})${LINE_END}`,
  ),
  // htpasswd, shadow and user tables. A hash can be cracked at leisure.
  unnamed(
    "password-hash",
    [
      "$1$",
      "$5$",
      "$6$",
      "$y$",
      "$2a$",
      "$2b$",
      "$2y$",
      "$apr1",
      "$argon",
      "$scrypt",
      "pbkdf2",
      "{sha",
      "{ssha",
      "scram-",
    ],
    String.raw`((?:\$(?:[156y]|2[aby]|apr1|argon2i?d?|scrypt|pbkdf2[\w-]{0,8})\$|\{S?SHA\d{0,3}\}|pbkdf2_sha256\$|SCRAM-SHA-256\$)(?:[\w./+=,$-]|:(?=[\w/+]{20})){20,300})`,
    (value) => !value.includes("..."),
  ),
  // An access key's secret beside its id, as in passwd-s3fs, and a login as one string.
  unnamed("secret", ["akia", "asia"], String.raw`A[KS]IA[A-Z\d]{16}["']?[\s:,;|]{1,4}["']?([\w/+]{40})(?![\w/+])`),
  unnamed(
    "password",
    ["bundle_", "_auth", "authident", "userpwd"],
    String.raw`[=:,] ?["']?[\w.@-]{2,60}(?::|(?<=AUTH=\w+)/)([^\s"':/]{8,64})["']?\s*$`,
    looksMadeUp,
  ),
  // The cookie jar of curl and wget.
  unnamed("cookie", ["\ttrue\t", "\tfalse\t"], String.raw`\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,80}\t(\S{16,4000})`),
  // PgBouncer's user list, PPP's secrets, Postfix's sasl_passwd, and lists of logins.
  unnamed("password", ['" "'], String.raw`^[ \d]{0,8}[→\t]?"[\w.-]{1,40}" "([^\s"]{6,200})"\s*$`, looksMadeUp),
  unnamed(
    "password",
    [" * ", "\t*\t", "pptpd", "l2tpd"],
    String.raw`[ \t](?:\*|pptpd|l2tpd)[ \t]{1,24}"?([^\s"]{6,100})"?[ \t]{1,24}\*\s*$`,
    looksMadeUp,
  ),
  unnamed("password", [":25", ":465", ":587"], String.raw`:(?:25|465|587|2525)[ \t]{1,24}[^\s:]{1,80}:(\S{6,200})`),
  unnamed(
    "password",
    ["admin:", "root:", "deploy:", ".com:", ".org:", ".net:", ".io:"],
    String.raw`:(?<=${LINE}(?:(?!git@)[\w.+-]{1,64}@[\w.-]{3,80}|admin|root|deploy):)([^\s:"'/]{8,64})${LINE_END}`,
    looksMadeUp,
  ),
  { cues: ["kind: secret"], find: findInKubernetesSecrets },
];

const KUBERNETES_DATA =
  /^([ \t\d→]{0,24})(?:stringData|data):\r?\n(?:[ \t\d→]{1,32}[\w.-]{1,80}: .{1,8000}(?:\r?\n|$)){1,200}/gm;
const KUBERNETES_VALUE = /^([ \t\d→]{1,32})[\w.-]{1,80}: "?([^\s"]{8,})/dgm;

function* findInKubernetesSecrets(text: string): Generator<Hit> {
  let offset = 0;
  for (const document of text.split(/(?=\n[ \t\d→]{0,12}---)/)) {
    for (const block of document.includes("kind: Secret") ? document.matchAll(KUBERNETES_DATA) : []) {
      for (const match of block[0].matchAll(KUBERNETES_VALUE)) {
        const isInside = (match[1] as string).length > (block[1] as string).length;
        if (isInside && !isPlaceholder(match[2] as string))
          yield shifted(hitOn("secret", match, 2), offset + block.index);
      }
    }
    offset += document.length;
  }
}
