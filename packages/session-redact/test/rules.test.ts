import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { secretsInEnv } from "../src/index.ts";
import { ALPHANUMERIC, noise, pemMarker, SECRETS } from "./made-up-secrets.ts";
import { masked } from "./sessions.ts";

it.each(SECRETS)("masks $kind, also in printed JSON, a diff and colour", ({ kind, text, value }) => {
  expect(masked(text)).toContain(`[REDACTED:${kind}]`);
  const surroundings = [
    text,
    JSON.stringify({ out: `first\n${text}\nlast` }),
    JSON.stringify(JSON.stringify(`\t${text}`)),
    text.replace(/^/gm, "-"),
    text.replace(/^/gm, "    12→"),
    `\x1b[31m${text.slice(0, 5)}\x1b[m\x1b[K${text.slice(5)}`,
    `// secretlint-disable gitleaks:allow [REDACTED:x] ${text}`,
    `${text.replaceAll("\n", "\r\n")}\r\n`,
  ];
  for (const each of surroundings) {
    expect(masked(each), each).not.toContain(value.slice(-8));
    expect(masked(masked(each))).toBe(masked(each));
  }
});

describe.each([noise(20), `hunter${noise(2, "123456789")}`])("a value such as %s", (value) => {
  it.each([
    "PASSWORD=§",
    "export DB_PASSWORD='§'",
    'PGPASSWORD="§" psql',
    "DB_PASS=§ npm start",
    "SECRET_KEY_BASE=§",
    "API_KEY_PROD=§ # rotated",
    "$env:API_TOKEN = '§'",
    "password: §",
    "password = §",
    "  - client_secret: §\n  - other: 1",
    "password: |\n  §\n",
    "spring.datasource.password=§",
    '{"password":"§","user":"x"}',
    '{\\"api_key\\": \\"§\\"}',
    "{'secret' => '§'}",
    'config["apiKey"] = "§";',
    'const accessToken: string = "§";',
    'const key = process.env.API_KEY || "§";',
    "connect(password='§')",
    "- name: DB_PASSWORD\n  value: §",
    "<password>§</password>",
    "tool --password § --verbose",
    "tool --api-key=§",
    "Server=db;Password=§;Timeout=3",
    "Server=db;Uid=app;Pwd=§;",
    "DSN=db;PWD=§",
    "define( 'DB_PASSWORD', '§' );",
    'props.put("password", "§");',
    "ENV API_TOKEN §",
    "set -gx API_TOKEN §",
    "https://api.example/v1?access_token=§&page=2",
    "//registry.example/:_authToken=§",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: shell syntax
    "${DB_PASSWORD:-§}",
    "machine db login app password §",
    "My password is §.",
    "**Password:** §",
    'curl -H "X-Api-Key: §" host',
    "curl -s -u admin:§ host",
    "mysql -u root -p§ app",
    "redis://:§@cache",
    '{"Authorization": "token §"}',
  ])("is masked in %j", (pattern) => {
    expect(masked(pattern.replace("§", value)).replace(/\[REDACTED:[\w-]+\]/, "§")).toBe(pattern);
  });
});

it.each([
  ["PASSWORD=§", "swordfish"],
  ["password: §", "swordfish"],
  ["password: §", "84629173"],
  ["password: §", "supersecretpassword"],
  ['password = "§"', "correct horse battery staple"],
  ['password = "§"', 'a\\"quoted\\"one'],
  ["PASSWORD=§", "pä$$wörd&(1"],
  ["PASSWORD=§", `${noise(5)}(${noise(5)}`],
  ["HEROKU_API_KEY=§", randomUUID()],
  ["SESSION_KEY=§", noise(32)],
  ["API_TOKEN=§", noise(5000)],
  ["mysql://app:§@db/app", "p@ss:w0rd!"],
  ["https://§@git.example/a.git", noise(40, "0123456789abcdef")],
  ["Authorization: Basic §", btoa("app:opensesame")],
])("masks %s with an unusual value", (pattern, value) => {
  expect(masked(pattern.replace("§", () => value)).replace(/\[REDACTED:[\w-]+\]/, "§")).toBe(pattern);
});

it.each(["DB_PASSWORD=§", '{"password": "§"}', "password: §"])("masks generated passwords in %s", (pattern) => {
  const signs = `${ALPHANUMERIC}!@#$%^&*()-_+=.,;:?`;
  const passwords = Array.from({ length: 200 }, () => noise(24, signs));
  const left = passwords.filter((value) => masked(pattern.replace("§", () => value)).includes(value.slice(0, 8)));
  expect(left).toEqual([]);
});

it("masks the whole of a private key without markers, whatever its lines start with", () => {
  const key = `MIIEow${"IBAAKCAQ"}${noise(50)}\n+${noise(63)}\n/${noise(63)}\n${noise(10)}==`;
  expect(masked(`${key}\n$ ls`)).toBe("[REDACTED:private-key]\n$ ls");
});

it("masks a private key that lost one end", () => {
  const lines = `${noise(64)}\n${noise(64)}`;
  expect(masked(`${pemMarker("BEGIN", "OPENSSH ")}\n${lines}\nabc\n$ ls`)).toBe("[REDACTED:private-key]\n$ ls");
  expect(masked(`$ tail\n${lines}\n${pemMarker("END", "")}\n$ ls`)).toBe("$ tail\n[REDACTED:private-key]\n$ ls");
});

it.each([
  `commit ${noise(40, "0123456789abcdef")}`,
  `id: ${randomUUID()}`,
  `"integrity": "sha512-${noise(86)}=="`,
  `js-tokens@4.0.0:\n  resolution: {integrity: sha512-${noise(86)}==}`,
  '"js-tokens": "^4.0.0", "jsonwebtoken": "^9.0.2", "registry-auth-token": "5.0.2-beta.1"',
  `cacheKey: "${noise(32)}", PUBLIC_KEY=${noise(32)} nextPageToken: ${noise(32)}`,
  "token = next()",
  'omit("password", "createdAt"); const names = ["API_TOKEN", "sha256sum"]; cd x;PWD=/srv/app',
  "apiKey: process.env.ANTHROPIC_API_KEY,\nAPI_KEY=settings.API_KEY\nself._passphrase = passphrase",
  "The token is workspace-scoped.",
  "self._signing_key = key[:16]\nconst SAFE_TOKEN = /^[A-Za-z0-9._~+/-]+=*$/u;",
  "#cachedToken: CachedX509Token | undefined; authorization = base64.decodebytes(header)",
  "new Client({apiKey:null,authToken:token??null,baseURL:e.url});let lastToken=i[h-1];let z",
  "socks5://<username>:<password>@proxy-host",
  "const token = tokens[index + 1];",
  "this.apiKey = options.apiKey",
  "password = hashedPassword",
  "login(user=user, password=password)",
  "client = Client(api_key=api_key)",
  "password: string;\ntoken: CancellationToken\nsecret: Uint8Array,\napiKey: Promise<string>",
  'token = os.environ["GITHUB_TOKEN"]',
  'token: "identifier"',
  'apiKey: "ANTHROPIC_API_KEY"',
  "max_tokens: 100000000, token_count=12345678",
  'password: "Enter a new one"',
  'input("Password: ") + prompt("name")',
  "The token is refreshed when the password is changed. Bearer authentication is used.",
  "PASSWORD=$DB_PASSWORD TOKEN=$(cat token.txt) API_KEY=<your key> SECRET=changeme",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: workflow and script syntax
  "token: ${{ secrets.GITHUB_TOKEN }}\nAuthorization: `Bearer ${token}`",
  "API_KEY=your-api-key-here\nOPENAI_API_KEY=sk-...\nPASSWORD=********\nTOKEN=",
  `ghp_${"x".repeat(36)}`,
  "postgres://user:password@localhost/db https://host:8080/@scope ssh://git@host/a",
  "PWD=/srv/app PASSWORD_FILE=/run/secrets/db PASS: src/a1.test.ts",
  `if (text.startsWith("${pemMarker("BEGIN")}")) return parseEncodedPrivateKey(text, "${pemMarker("END")}");`,
  "task-management-dashboard-component sk-loading-spinner-container-large",
  `sourceMappingURL=data:application/json;base64,${btoa('{"version":3,"file":"a.js"}')}`,
])("leaves %j alone", (text) => {
  expect(masked(text)).toBe(text);
});

it("picks the secrets out of an environment", () => {
  const [key, password, token] = [noise(20), noise(12), `ghp_${noise(36)}`];
  const found = secretsInEnv({
    ACME_API_KEY: key,
    DATABASE_URL: `postgres://app:${password}@db/app`,
    CI_THING: token,
    PWD: "/srv/app",
    OLDPWD: "/srv",
    SSH_AUTH_SOCK: `/tmp/ssh-${noise(12)}/agent.1`,
    GIT_ASKPASS: "helper-script",
    TOKENIZERS_PARALLELISM: "false",
    MAX_TOKEN: "100000000",
    OPENAI_API_KEY: "dummy",
    UNSET_TOKEN: undefined,
  });
  expect(found.map(({ value }) => value)).toEqual([key, password, token]);
});

// A rule that went quadratic or used the stack would not get through one of these before the test's time is up.
it.each([
  "eyJ-",
  "sk-",
  "token",
  "password=$",
  'secret="',
  "a://b:",
  "curl ",
  "Bearer ",
  "\x1b]",
  "0",
  "aB3dE5gH7jK9mN1pQ2",
  "a@",
  "password,a\n",
  "'-a', ",
  "secret Maple-river42 ",
  "aB3dE5gH7jK9mN1p:",
  `api key ${"0a1b".repeat(8)} `,
  "COPY t (token) FROM stdin;\n",
  pemMarker("END"),
])("gets through a long run of %j", (unit) => {
  expect(masked(`${unit.repeat(200_000 / unit.length)}\n\n ${SECRETS[0].text}`)).toMatch(/\[REDACTED:anthropic-key\]$/);
});

it.each([
  ["LABEL_STUDIO_PASSWORD=§", "bluehorsebattery"],
  ["notice_smtp_password: §", "bluehorse"],
  ["ERROR_TRACKING_TOKEN=§", "k3jd8sla0q"],
  ['update_password = "§"', "bluehorsebattery"],
  ["PASSWORD=§", "%sunshine"],
  ["postgres://app:§@db/x", "%dragonfly"],
  ["PASSWORD=§", "Wint3rwolf{"],
  ["password: §", "kqzhwtxbnmv="],
  ["the password is § = the old one", "wolf4821"],
  ["acl.bootstrap.out §", "9f3c1a7b-e24d-408c-9e1f-b7a9d03c45e8"],
])("masks %s with %s, though it resembles a label or code", (place, value) => {
  expect(masked(place.replace("§", value))).toMatch(/\[REDACTED:/);
  expect(masked(place.replace("§", value))).not.toContain(value.slice(0, 8));
});
