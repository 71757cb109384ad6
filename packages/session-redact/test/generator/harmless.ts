import { places } from "./generate.ts";

const CODE = `
if !strings.Contains(got, "password="+expectedToken) {

if err := os.WriteFile(path, []byte("secret: "+value), 0o644); err != nil {

we need to pass checkpointTranscriptStart=0 here

log("token: " + token + " expires " + when); print("api_key=" . $key); x = 'password=' + pw2 + ';'

fmt.Sprintf("password=%s token=%q secret=%v", password, token, secret)

t.Errorf("token = %q, want %q", got, want)

req.Header.Set("Authorization", "Bearer "+token)

token, err := auth.LookupToken(ctx, host)

const { apiKey: key2, password: pass1 } = options; tokenUsage := calculateTokenUsage(transcript, startLine)

InputTokens:         usage.InputTokens,
CacheReadTokens: 1234567,

export const bindResolveAwsSdkSigV4Config = PBESv2SHA256AndAES256CBC(TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256)

func TestManualCommit_V2Store_RoundTrip_E2E(t *testing.T) {

--- PASS: TestRedact_JSONL/high_entropy_secret_v2 (0.00s)

type Input = Password | Uint8Array;

def login(
    user,
    password,
    host2,
):

{ apiKey: "test-key-123", token: "fake-token", password: "secret123" }

let apiKey=provider2.auth.apiKey;if(!apiKey)return;let credential=1

_ZN4llvm12DenseMapBaseINS_8DenseMapIPKvjE4findERKS3_

route = reverse('admin:%s_%s_history' % names)

remote := fmt.Sprintf("https://%s:%s@git.example.com/%s", user, pass, repo)

	secret := corev1.Secret{
		Data: data,

	token := fields[len(fields)-1]

	Database Secret \`yaml:"database,omitempty"\`

account = Account.where(login: login, password: password).first

ERRORS = { 'MISSING_PASSPHRASE': SignerMissingPassphrase,

if options.rotate_password == 'on_create':

def matches(self, password, stored):
    digest_2 = self.digest(password)

<input type="password" name="password" maxlength="128">

	return fileDescriptor_{h16}, []int{0}

	{"{h40}", "scripts/bootstrap_ci.sh"},

label_password: Kennwort
button_reset_password: パスワードを再設定する
label_api_key: API-Zugangsschlüssel
forgot_password: "Забыли пароль?"
welcome_password: "%{name} 的新密码"
`;

const IDS_AND_HASHES = String.raw`
{h40}

{h64}

{h32}  archive.tar.gz

{u}

{h24}

sha256:{h64}

{h40}..{h40}

index {h7}..{h7} 100644

github.com/acme/lib v0.0.0-20240102030405-{h12} h1:{b43}=

golang.org/x/sys v0.15.0/go.mod h1:{b43}=

"integrity": "sha512-{b86}=="

checksum = "{h64}"

uses: actions/checkout@{h40} # v4

toolu_01{a22} call_{a24} msg_01{a22} req_011{a21} chatcmpl-{a29} resp_{h50} rs_{h50} fc_{h50}

ses_{h12}{a14} prt_{h12}{a14} cus_{a14} pi_{a24} user_2{a26} org-{a24}

PRRT_kwDO{w12} IC_kwDO{w12} «04:User1234567»

01HQ3ZK8V5T2XW9R4M7NBCJ6YD

Entire-Session: 2026-01-05-{u}

agent-{h17}.jsonl rollout-2026-01-05T10-00-00-{u}.jsonl

Cache restored from key: setup-go-Linux-x64-ubuntu24-go-1.22.1-{h64}

Deleted branch myproject-fix-{u}

{"id":"{a28}","signature":"{b300}","etag":"{a27}"}

request id: {a32}

traceparent: 00-{h32}-{h16}-01

/var/folders/9k/{l30}/T/TestThing{d10}/001

/nix/store/{l32}-bash-5.2/bin/bash

node_modules/.pnpm/vitest@4.1.0_{l26}/node_modules dist/assets/index-{w8}.js

C:\Users\me\AppData\{a32}\cache

https://docs.google.com/document/d/{w44}/edit https://claude.ai/code/session_01{a22}

https://github.com/acme/hooks/commit/{h40} https://gist.github.com/kim/{h32}

data:image/png;base64,iVBORw0KGgo{b400}

{b3000}

ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{b43} laptop

ED25519 key fingerprint is SHA256:{b43}.

-----BEGIN CERTIFICATE-----
MIID{b60}
{b64}
{b64}
{b22}==
-----END CERTIFICATE-----

web-7d9f8b6c5d-{l5}   1/1   Running   x86_64-unknown-linux-gnu

0x{h40} 2001:0:ce49:7601:e866:efff:62c3:fffe 1.7976931348623157e+308

ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789

«Nothing in this sentence is a secret at all.»
`;

const PROSE_AND_COMMANDS = `
The password is hashed with argon2id, and the key is derived by PBKDF2.

Reset the password in step 2, see auth_test.go:42. The password must be 12-64 characters.

Das Passwort ist zu kurz. 密码不能为空。 La contraseña es obligatoria.

The key insight is that commit {h40} broke it. The cache key is {h32}.

Tests pass: 12/12. All pass in v1.2.3.

mkdir -p build/out2 && docker run -u 1000:1000 -p 8080:80 app && ssh -l kim -p 2222 host

mysql -u root -p orders; psql -U kim -p 5432 orders; unzip -o a.zip; git config user.signingkey ~/.ssh/id.pub

echo "$TOKEN" | docker login -u kim --password-stdin

$ git rev-parse HEAD
{h40}

| Token | Meaning |
|---|---|
| identifier | A name |

| key | value |
|---|---|
| timeout | 30s |

main.go:1234:5: undefined: token
`;

const EVERYDAY = `
func (s *Server) checkPassword(hash, password string) error {
⇥return bcrypt.CompareHashAndPassword([]byte(hash), []byte(password))
}

token, err := s.tokens.Refresh(ctx, req.RefreshToken)
if err != nil {
⇥return nil, fmt.Errorf("refresh token: %w", err)
}

type Credentials struct {
⇥Username string ´json:"username"´
⇥Password string ´json:"password,omitempty"´
⇥APIKey   string ´env:"API_KEY"´
}

cfg := &oauth2.Config{
⇥ClientID:     opts.ClientID,
⇥ClientSecret: opts.ClientSecret,
}

const tokenEnvVar = "ACME_AUTH_TOKEN"

cmd.Flags().StringVarP(&password, "password", "p", "", "registry password")

case token.IDENT, token.STRING:
⇥p.tok = p.scanner.Next()

req.Header.Set("Authorization", "Bearer "+accessToken)

interface Session {
  accessToken: string;
  refreshToken?: string | null;
  secret: Uint8Array;
}

const schema = z.object({ password: z.string().min(12), token: z.string().uuid() });

const [password, setPassword] = useState("");

<input type="password" name="password" autoComplete="current-password" value={password} />

const apiKey = process.env.OPENAI_API_KEY ?? config.openai.apiKey;

await fetch(url, { credentials: "same-origin", headers: { Authorization: ´Bearer ${"$"}{token}´ } });

const TOKEN_STORAGE_KEY = "acme.auth.token.v2";

useQuery({ queryKey: ["api-keys", orgId], queryFn: listApiKeysForOrg });

{ "password": "Password", "forgotPassword": "Forgot your password?", "passwordTooShort": "Use at least 12 characters" }

enum AuthError { InvalidToken = "INVALID_TOKEN", WrongPassword = "WRONG_PASSWORD" }

expect(screen.getByLabelText("Password")).toHaveAttribute("type", "password");

def login(username: str, password: SecretStr, token: Optional[str] = None) -> Session:

password = getpass.getpass("Password: ")

tokenizer.pad_token = tokenizer.eos_token
bos_token = "<|begin_of_text|>"

password_hash = Column(String(128), nullable=False)

PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]

client = boto3.client("s3", aws_access_key_id=key_id, aws_secret_access_key=secret_key)

    Args:
        password: Plaintext to verify against the stored hash.
        token: Short-lived credential returned by login().

pub struct Auth { pub token: Option<SecretString>, pub key: Arc<Ed25519KeyPair> }

let secret = Zeroizing::new(derive_key_hkdf_sha256(&password, &salt)?);

let token = CancellationToken::new();

error[E0382]: borrow of moved value: ´password´
  --> src/auth/password.rs:42:18

env:
  GITHUB_TOKEN: ${"$"}{{ secrets.GITHUB_TOKEN }}
permissions:
  id-token: write

- name: DB_PASSWORD
  valueFrom:
    secretKeyRef:
      name: orders-db-v2
      key: password

tls:
  - secretName: wildcard-acme-io-2026

POSTGRES_PASSWORD_FILE=/run/secrets/db_password

master_password = random_password.db.result
kms_key_id      = aws_kms_key.rds.arn

      + password = (sensitive value)
      + token    = (known after apply)

API_KEY=<your-api-key>
DB_PASSWORD=
JWT_SECRET=

DATABASE_URL=postgres://$DB_USER:$DB_PASSWORD@localhost:5432/app

echo "$REGISTRY_TOKEN" | docker login ghcr.io -u "$USER" --password-stdin

PasswordAuthentication no
PermitRootLogin prohibit-password

password    requisite     pam_pwquality.so retry=3

mkdir -p build/out2 && ssh -p 2222 deploy@web-01 && docker run -p 8080:80 -u 1000:1000 nginx

CREATE TABLE api_keys (id uuid PRIMARY KEY, token_hash bytea NOT NULL, password varchar(255));

UPDATE users SET password = $1, reset_token = NULL WHERE id = $2;

   Column    |  Type   | Nullable
-------------+---------+----------
 password    | text    | not null
 api_key     | varchar |

The password is hashed with Argon2id before it is stored.

The token is base64url-encoded and expires after 15 minutes.

I changed the password field to use autocomplete="new-password".

The key is AES-256-GCM, derived with PBKDF2-HMAC-SHA256.

Your password is incorrect, so the second attempt returned HTTP401.

The secret is stored in 1Password under Engineering/Staging.

Key insight: ´refreshAccessToken()´ runs twice under StrictMode.

First pass: rename ´parseV2Header´. Second pass: delete dead code.

Use OAuth2 as the login method and drop Basic authentication entirely.

Das Passwort ist mindestens zwölf Zeichen lang.

Le mot de passe est obligatoire pour continuer.

La contraseña es incorrecta, inténtalo de nuevo.

密码使用 bcrypt 加密，令牌保存在 localStorage 中。

パスワードは8文字以上で入力してください。

| Variable | Description | Required |
| --- | --- | --- |
| API_TOKEN | Token for the REST API | yes |
| DB_PASSWORD | Database password | no |

FATAL:  password authentication failed for user "app_rw2"

ERROR 1045 (28000): Access denied for user 'root'@'localhost' (using password: YES)

[sudo] password for kim:
Sorry, try again.

SyntaxError: Unexpected token '<', "<!DOCTYPE "... is not valid JSON

commit {h40}
    fix(auth): rotate refresh token on reuse

{h7} Add password reset flow
{h7} Remove hardcoded secret

diff --git a/auth/token.go b/auth/token.go
index {h7}..{h7} 100644

uses: actions/create-github-app-token@{h40} # v2

Digest: sha256:{h64}
Status: Downloaded newer image for postgres:17

$ docker run -d redis:7
{h64}

CONTAINER ID   IMAGE          STATUS       NAMES
{h12}   acme/auth:v2   Up 2 hours   token-service

NAME                          READY   STATUS    RESTARTS   AGE
auth-api-{h10}-{l5}     1/1     Running   0          3d

$ kubectl get secrets
NAME                  TYPE                                  DATA   AGE
default-token-{l5}   kubernetes.io/service-account-token   3      90d

  uid: {u}
  resourceVersion: "{d9}"
  volumeName: pvc-{u}

"node_modules/js-tokens": {
  "version": "4.0.0",
  "integrity": "sha512-{b86}=="
}

node_modules/.pnpm/next-auth@5.0.0_react@19.0.0_{l26}/node_modules/next-auth/index.js

/nix/store/{l32}-libsecret-0.21.4/lib

golang.org/x/oauth2 v0.24.0 h1:{b43}=
golang.org/x/oauth2 v0.24.0/go.mod h1:{b43}=

name = "secrecy"
version = "0.10.3"
checksum = "{h64}"

i-0{h16}  subnet-0{h16}  sg-0{h16}  ami-0{h16}

arn:aws:secretsmanager:eu-west-1:{d12}:secret:prod/db-{a6}

"KeyId": "arn:aws:kms:us-east-1:{d12}:key/{u}"

x-amz-request-id: {U16}
x-amz-id-2: {b76}
ETag: "{h32}"

Deployment dpl_{a28} ready for project prj_{a28} (team_{a24})

Preview: https://acme-web-{l9}-acme.vercel.app

{"id": "pi_3{a23}", "customer": "cus_{a14}", "payment_method": "pm_1{a23}"}

const PRO_PLAN = "price_1{a23}";

Signed in as user_2{a26} in org_2{a26}

traceparent: 00-{h32}-{h16}-01

level=info msg="token refreshed" trace_id={h32} request_id={u}

/var/folders/{l2}/{l30}/T/tmp.{a10}/out.json

/tmp/TestTokenRefresh{d10}/001/credentials.json

It looks up the credentials for ´https://localhost:8080/...´ by host.

dist/assets/ResetPassword-{w8}.js   4.21 kB │ gzip: 1.70 kB
dist/assets/index-{w8}.css   18.02 kB

GET /_next/static/{w21}/_buildManifest.js 200

{"id":"{w21}","parentId":"{w21}","type":"message"}

https://www.youtube.com/watch?v={w11}&list=PL{w32}

https://docs.google.com/document/d/1{w43}/edit?tab=t.0

https://www.notion.so/acme/Auth-design-{h32}

https://www.figma.com/design/{a22}/Login?node-id=12-345

{"type":"tool_use","id":"toolu_01{a22}","name":"Bash"}

{"id":"chatcmpl-{a29}","tool_call_id":"call_{a24}","system_fingerprint":"fp_{h10}"}

"usage": {"input_tokens": {d5}, "cache_read_input_tokens": 1{d7}, "output_tokens": {d3}}

max_tokens=200000 token_budget: 1_000_000 tokens/sec: 84.2

=== RUN   TestLogin/wrong_password_returns_401
--- PASS: TestLogin/wrong_password_returns_401 (0.02s)
PASS
ok  ⇥acme.io/auth/token⇥0.412s

 PASS  src/auth/resetPassword.test.ts
  ✓ rejects an expired token (12 ms)

tests/test_auth.py::test_password_reset[sha256-True] PASSED [ 42%]

Running target/debug/deps/token_store-{h16}

ED25519 key fingerprint is SHA256:{b43}.

gpg: using RSA key {H40}

Cache restored from key: Linux-pnpm-{h64}

{ _id: ObjectId("{h24}"), idempotencyKey: "{u}" }

{"id": "PR_kwDO{a12}", "url": "https://github.com/acme/app/pull/412"}

created order 01JC8Z3K5V7T2XW9R4M6NBHQYD for account cm{l23}

prisma/migrations/20260104100211_add_password_reset_token/migration.sql

$ pwd
/home/kim/src/acme-v2
PWD=/home/kim/src/acme-v2
SSH_AUTH_SOCK=/tmp/ssh-{a12}/agent.{d4}

$ echo «hello from the build server» | base64 -d

case ssa.OpRISCV64FNMSUBD, OpCvt32Fto64F: return cpu.X86.HasAVX512VPOPCNTDQ

type Field =
  | "password"
  | "options"

TOKEN=$(acme-cli print-token --raw)

<path d="M4 20 5v8.333h-2V9H2v14h16v-3zM3 7h14c0-.9 810h3127v-853h-2230v-1057h2230"/>

Cipher suites that use ChaCha20 need a PKCS#12-encoded keychain.

$ md5 -q release.zip
{h32}

{h40} Count each api token once

node_modules/.pnpm/@acme+ui@1.0.0_@smith_{h32}
`;

/** Texts with no secret in them. The rules were adjusted against these. */
export const HARMLESS = [CODE, IDS_AND_HASHES, PROSE_AND_COMMANDS, EVERYDAY].flatMap(places);
