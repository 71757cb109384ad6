import { type Hit, shifted } from "../hit.ts";
import { secretName } from "../secret-names.ts";
import { isPlaceholder, looksMadeUp } from "../value-looks.ts";
import { findAfter, type LeadIn, wordAt } from "./lead-ins.ts";

/** Any other arguments of the same command, also over continued lines. */
const ARGUMENTS = String.raw`(?: (?:[^\n|;]|(?<=\\)\n){0,300}?)??`;
const ONE = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[^\s"'-]\S{0,120}) `;
const USER = String.raw`["']?[^\s:%,"']{0,80}`;
const SECRET_NAME = String.raw`\S{0,60}(?:[Pp]ass|PASS|[Ss]ecret|SECRET|[Tt]oken|TOKEN|[Kk]ey|KEY|_auth)\S{0,20}`;

/** Programs, and what stands before the password on their command line. Flags that say `password` are assignments. */
const PASSWORD_ARGUMENTS: [programs: string, leadIn: string, doubtful?: true][] = [
  ["curl", `(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])${USER}:`],
  ["https?|xh|ab|wrk", `(?:-[aA]|--auth)[ =]${USER}:`],
  ["mysql[a-z_]{0,8}|mariadb[a-z-]{0,8}|7z[az]?|rar|unrar", "-p"],
  ["sshpass", "-p ?"],
  ["mongo[a-z]{0,7}|cqlsh|cypher-shell|useradd|usermod|ncftp[a-z]{0,3}|evil-winrm|rdesktop", "-p ", true],
  ["login", "-p ", true],
  ["redis-cli|valkey-cli|keydb-cli", "(?:-a|--pass|AUTH|auth) "],
  ["ldap[a-z]{3,6}|security add-[a-z]{7,8}-password", "-w ?"],
  ["sqlcmd|bcp|[io]sql|tsql|zip|unzip|ipmitool|mosquitto_[ps]ub|kcadm", "-P ?"],
  ["smbclient|rpcclient|smbmap|net", `(?:-U ?|--user[ =])${USER}%`],
  ["lftp", `-u ${USER},`],
  ["xfreerdp3?|cmdkey", "/p(?:ass)?:"],
  ["sqlplus|sqlldr|expdp|impdp|rman", String.raw`["']?\w{1,40}/(?=[^\s@]{4,80}(?:\s|$))`, true],
  ["snmp[a-z]{3,8}", "-[cAX] ", true],
  ["ssh-keygen", "-[NP] "],
  ["openssl", `(?:["']?pass:|-k )`],
  [
    "openssl passwd|mkpasswd|ConvertTo-SecureString|vault login|vault operator unseal|add-authtoken",
    String.raw`(?=\S{6})`,
    true,
  ],
  ["keytool|jarsigner", "-[a-z]{0,4}(?:store|key)pass "],
  ["htpasswd", `-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:-C \\d+ )?(?:${ONE}){1,2}(?=\\S)`, true],
  ["wpa_passphrase|add_user|change_password|net user", `(?<=(?:phrase|user|password) )${ONE}`, true],
  ["net use", String.raw`(?:/user:\S{1,80} |\\\\\S{1,120} )(?!/)`, true],
  ["mc alias set|mc config host add", String.raw`https?://\S{1,200} ${ONE}`],
  [
    "secrets? (?:set|create|put)|put-parameter|create-secret|put-secret-value|update-secret",
    `(?:-b|--body|--value|--secret-string)[ =](?!["']?[{f])`,
  ],
  ["configure set|config set|config:set|config|secrets set|env:set|env set|defaults write", `${SECRET_NAME} `, true],
];
const COMMANDS = PASSWORD_ARGUMENTS.map(([programs, leadIn, doubtful]) => ({
  program: new RegExp(`^(?:${programs})$`),
  leadIn: { pattern: new RegExp(`^(?:${programs})(?:\\.exe)?${ARGUMENTS} ${leadIn}`, "g"), doubtful } satisfies LeadIn,
}));
const PROGRAM = new RegExp(`\\b(${PASSWORD_ARGUMENTS.map(([programs]) => programs).join("|")})(?=(?:\\.exe)? )`, "g");
const LONGEST_COMMAND = 800;

const ANY_PROGRAM: LeadIn[] = [
  { pattern: / (?:-[uUl]|--user(?:name)?)[ =]\S{1,80} (?:-[a-zA-Z] \S{1,80} ){0,3}-[pPw] /g, doubtful: true },
  { pattern: /--(?:creds|[a-z]{3,4}-creds|auth|basic-auth|credentials|user)[ =]["']?[\w.@-]{1,80}:/g, doubtful: true },
  // An expect script, and a login typed into redis-cli.
  { pattern: /assword:? ?\\?["']\s{0,20}[{;]?\s{0,20}send (?:-- )?/g },
  { pattern: /(?:> |\n|^)AUTH (?:[a-z]{1,40} )?/g, doubtful: true },
];

const READS_A_PASSWORD = String.raw`sudo(?: -\w+)* -\w*S|chpasswd|passwd|smbpasswd|kinit|su\b|cryptsetup|vncpasswd|[^\n|;]{0,160}?(?:(?:password|passphrase|token|secret)-(?:stdin|fd)|--with-(?:token|api-key)|secrets? (?:set|create|put|versions add)|env add|\blogin\b)`;
const PIPED = new RegExp(
  String.raw`\b(?:echo|printf)(?: -[ne]{1,2}| ["']%s(?:\\n)?["'])? (?=[^\n|]{4,300}\| ?(?:sudo )?(?:${READS_A_PASSWORD}))`,
  "g",
);
const HERE_STRING = /(?<=(?:sudo -S|passwd|stdin|--with-token|kinit|login)[^\n|;]{0,120})<<< ?/g;
const WRITTEN_TO_FILE = /\b(?:echo|printf)(?: -n)? (?=\S{6,200} ?>>? ?(\S{1,120}))/g;

/** A password as a command's argument, or piped into one. */
export function* findInCommands(text: string): Generator<Hit> {
  for (const match of text.matchAll(PROGRAM)) {
    const line = text.slice(match.index, match.index + LONGEST_COMMAND);
    for (const { program, leadIn } of COMMANDS) {
      if (!program.test(match[0])) continue;
      for (const hit of findAfter(line, leadIn)) yield shifted(hit, match.index);
    }
  }
  for (const leadIn of ANY_PROGRAM) yield* findAfter(text, leadIn);
  if (text.includes("<<<")) yield* findAfter(text, { pattern: HERE_STRING });
  if (!text.includes("echo") && !text.includes("printf")) return;
  for (const hit of findAfter(text, { pattern: PIPED })) {
    // chpasswd reads `user:password`, and passwd the password twice.
    const [, user = "", password = ""] = /^([a-z_][\w-]*:)?(.*?)(?:\\n|$)/.exec(text.slice(hit.start, hit.end)) ?? [];
    if (password.length >= 4 && !isPlaceholder(password))
      yield { ...hit, start: hit.start + user.length, values: [password] };
  }
  for (const match of text.matchAll(WRITTEN_TO_FILE)) {
    const kind = secretName(match[1]?.replace(/\.txt$/, "") ?? "")?.kind;
    const word = kind && wordAt(text, match.index + match[0].length);
    if (word && looksMadeUp(text.slice(word.start, word.end))) yield { kind, ...word };
  }
}
