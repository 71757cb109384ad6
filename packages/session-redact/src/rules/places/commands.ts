import { finderOf } from "../cue-search.ts";
import { type Hit, WORD_START } from "../hit.ts";
import { lineRule, type Rule } from "../rule.ts";
import { secretName } from "../secret-names.ts";
import { SHORTEST } from "../thresholds.ts";
import { isPlaceholder, looksMadeUp } from "../value-looks.ts";
import { DOUBTFUL, findAfter, type LeadInOptions, leadInRule, wordAt } from "./lead-ins.ts";

/** Any other arguments of the same command, also over continued lines. */
const ARGUMENTS = String.raw`(?: (?:"[^"\n]{0,120}"|[^\n|;&"]|(?<=\\)\n|(?<! |&)&){0,200}?)??`;
const CONTINUED_LINES = 6;
const ONE = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[^\s"'-]\S{0,120}) `;
const USER = String.raw`\\?["']?[^\s:%,"']{0,80}`;
const SECRET_NAME = String.raw`\S{0,60}(?:[Pp]ass|PASS|[Ss]ecret|SECRET|[Tt]oken|TOKEN|[Kk]ey|KEY|_auth)\S{0,20}`;

/** `programs` is a list of names, where `*` stands for any ending. `leadIn` is what comes just before the password. */
function argument(programs: string, leadIn: string, options: LeadInOptions = {}): Rule {
  const names = programs.split(", ");
  const anyName = names.map((name) => name.replace("*", String.raw`[\w.-]{0,16}`)).join("|");
  const cues = names.map((name) => `${name} `.toLowerCase().replace("* ", ""));
  const pattern = new RegExp(`${WORD_START}(?:${anyName})${ARGUMENTS} {1,12}${leadIn}`, "g");
  return leadInRule(cues, pattern, { linesAfter: CONTINUED_LINES, ...options });
}

const READS_A_PASSWORD = String.raw`sudo(?: -\w+)* -\w*S|chpasswd|passwd|smbpasswd|kinit|su\b|cryptsetup|vncpasswd|openconnect|[^\n|;]{0,160}?(?:(?:pass[a-z]{0,6}|token|secret)-(?:stdin|fd)|-pass stdin|--with-(?:token|api-key)|secrets? (?:set|create|put|versions add)|env add|\blogin\b)`;
const PIPED = new RegExp(
  String.raw`\b(?:echo|printf|yes)(?: -[ne]{1,2}| ["']%s(?:\\n)?["'])? (?=[^\n|]{4,300}\| ?(?:sudo )?(?:${READS_A_PASSWORD}))`,
  "g",
);
const WRITTEN_TO_FILE = /\b(?:echo|printf)(?: -n)? (?=\S{6,200} ?>>? ?(\S{1,120}))/g;

const IN_SHELL: Rule[] = [
  argument("curl*", `(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])${USER}:`),
  argument("http, https, xh", `(?:-a|--auth)[ =]${USER}:`),
  argument("mysql*, mariadb*, 7z*, rar, unrar", "-p"),
  argument("sshpass", "-p ?"),
  argument("login, mongo*, cqlsh, cypher-shell, useradd, usermod, ncftp*, rdesktop, rabbitmqadmin", "-p ?", DOUBTFUL),
  argument("redis-*, valkey-*, keydb-*", "(?:-a|--pass|AUTH|auth) "),
  argument("ldap*, add-generic-password, add-internet-password", "-w ?", DOUBTFUL),
  argument("sqlcmd*, bcp, isql, osql, tsql, zip, unzip, ipmitool, mosquitto_*", "-P ?"),
  argument("smbclient, rpcclient, smbmap, net ads", `(?:-U ?|--user[ =])${USER}%`),
  argument("lftp", `-u ${USER},`),
  argument("xfreerdp*, cmdkey", "/p(?:ass)?:"),
  argument("signtool*, certutil*, schtasks*, mstsc*", "[/-]r?p ", DOUBTFUL),
  argument("auth init, auth login, auth set, configure, login", "-[tk] ", { kind: "token", ...DOUBTFUL }),
  argument("plink, pscp, psftp", "-pw "),
  argument("sqlplus, sqlldr, expdp, impdp", String.raw`["']?\w{1,40}/(?=[^\s@]{4,80}(?:\s|$))`, DOUBTFUL),
  argument("snmp*", "-[cAX] ", DOUBTFUL),
  argument("ssh-keygen", "-[NP] "),
  argument("openssl", `(?:["']?pass:|-k )`),
  argument(
    "openssl passwd, mkpasswd, ConvertTo-SecureString, vault login, operator unseal",
    String.raw`(?=[^\s-]\S{5})`,
    DOUBTFUL,
  ),
  argument("keytool, jarsigner", "-[a-z]{0,4}(?:store|key)pass "),
  argument(
    "htpasswd, mosquitto_passwd",
    String.raw`-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:-C \d+ |-[a-zA-Z] )?(?:${ONE}){1,2}`,
    DOUBTFUL,
  ),
  argument("wpa_passphrase, add_user, change_password, authenticate_user, net user", ONE, DOUBTFUL),
  argument("net use", String.raw`(?:/user:\S{1,80} |\\\\\S{1,120} )(?!/)`, DOUBTFUL),
  argument("alias set, host add", String.raw`https?://\S{1,200} ${ONE}`),
  argument(
    "secret set, secret create, put-parameter, create-secret, put-secret-value, update-secret",
    `(?:-b|--body|--value|--secret-string)[ =](?!\\\\?["']?(?:\\{|file:))`,
    { kind: "secret" },
  ),
  argument("configure set, config set, git config, secrets set, env set, defaults write", `${SECRET_NAME} `, {
    kind: "secret",
    ...DOUBTFUL,
  }),

  // Any program that is given a user.
  leadInRule(
    [" -p ", " -w "],
    / (?:-[uUl]|--user(?:name)?)[ =]\S{1,80} (?:-[a-zA-Z] \S{1,80} ){0,3}-[pPw] /g,
    DOUBTFUL,
  ),
  leadInRule(
    ["creds", "-auth", "--cred", "--user", " -u "],
    /(?:--(?:(?:[a-z]{3,5}-)?(?:creds|auth)|credentials|user)| -u)[ =]["']?[A-Za-z][\w.@-]{0,80}:/g,
    DOUBTFUL,
  ),
  // Whatever is put into a store of secrets is one.
  leadInRule(
    ["kv put ", "vault write ", "secrets set ", "create secret "],
    /=(?<=(?:kv put|vault write|secrets set|create secret) [^\n|;]{0,300}(?: |literal=)["']?[\w.]{1,60}=)/g,
    { kind: "secret", ...DOUBTFUL },
  ),
  // An expect script, a login typed into redis-cli, and a here-string.
  leadInRule(["expect"], /assword:? ?\*?\\?["']\s{0,20}[{;]?\s{0,20}send (?:-- )?/g, { linesAfter: 1 }),
  leadInRule(["auth "], /(?:> |^)(?:AUTH|(?<=\d> )auth) (?:[a-z]{1,40} )?/g, DOUBTFUL),
  leadInRule(
    ["<<<"],
    /<<<(?<=(?:sudo -S|passwd|stdin|--with-token|kinit|login|secret create|secret set)[^\n|;]{0,120}) ?/g,
  ),
  leadInRule(
    ["chpasswd"],
    /(?:chpasswd <<-? ?\S{1,20}|<<-? ?\S{1,20} \| ?(?:sudo )?chpasswd)\n\s{0,16}[\w.-]{1,32}:/g,
    { linesAfter: 1 },
  ),
  lineRule(["echo ", "printf ", "yes "], findEchoed),
];

/** A password as a command's argument, or piped into one. Flags that say `password` are assignments, and not here. */
export const COMMANDS: Rule[] = [...IN_SHELL, lineRule(["', '-", '", "-', '","-', "','-"], findInArgumentLists)];

const ARGUMENT_LIST = /(?:(["'])[^"'\n]{1,200}\1, ?){1,60}["'][^"'\n]{1,200}["']/g;
const inShell = finderOf(IN_SHELL);

/** Programs start others, and report their failures, with a list of quoted words. */
function* findInArgumentLists(text: string): Generator<Hit> {
  for (const { 0: list, index } of text.matchAll(ARGUMENT_LIST)) {
    const command = list.slice(1, -1).replace(/["'], ?["']/g, " ");
    for (const { kind, start, end } of inShell(command)) {
      const at = list.lastIndexOf(command.slice(start, end));
      if (at !== -1) yield { kind, start: index + at, end: index + at + end - start };
    }
  }
}

function* findEchoed(text: string): Generator<Hit> {
  for (const hit of findAfter(text, PIPED)) {
    // chpasswd reads `user:password`, and passwd the password twice.
    const [, user = "", password = ""] = /^([a-z_][\w-]*:)?(.*?)(?:\\n|$)/.exec(text.slice(hit.start, hit.end)) ?? [];
    if (password.length >= SHORTEST.given && !isPlaceholder(password))
      yield { ...hit, start: hit.start + user.length, values: [password] };
  }
  for (const match of text.matchAll(WRITTEN_TO_FILE)) {
    const kind = secretName(match[1]?.replace(/\.txt$/, "") ?? "")?.kind;
    const word = kind && wordAt(text, match.index + match[0].length);
    if (word && looksMadeUp(text.slice(word.start, word.end))) yield { kind, ...word };
  }
}
