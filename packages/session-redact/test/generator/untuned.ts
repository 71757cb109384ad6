import { places, shapes } from "./generate.ts";

// Written after the rules were settled. docs/sharing.md gives the rates of its first run, since mending a miss found
// here makes later ones flatter the rules. To measure again, move these to the tuned sets and write new ones.

export const UNTUNED_SHAPES = shapes(`
netsapiens nsu_{a48}{h8}
objectiveai apk{h32}
codoseo cdo_{w43}
packagist packagist_ort_{h68}
tokportal tok_live_{h32}
loop lk_live_{w40}
memberjunction mj_sk_{h64}
doppler-account dp.sa.{a43}
tailscale-webhook tskey-webhook-{a7}CNTRL-{a18}
cloudflare-account cfat_{a40}{h8}
mattermost-hook https://chat.acme.io/hooks/{l26}
bitrix24-hook https://acme.bitrix24.ru/rest/{d2}/{l16}/
ai71 ai71-api-{u}
abuseipdb {h80}
agora {h32}
aikido-client AIK_SECRET_{a64}
azure-logic https://prod-12.westeurope.logic.azure.com/workflows/5d0c1e7a94b24f6f8a3e27c6b1d09f44/triggers/manual/paths/invoke?api-version=2016-10-01&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig={w43}
azure-signalr Endpoint=https://acme.service.signalr.net;AccessKey={b43}=;Version=1.0;
baremetrics {w25}
bitfinex {h43}
blockprotocol b10ck5.{a32}.{a36}
browserstack {a20}
databento db-{a29}
devcycle dvc_server_{a32}
disqus {a64}
ionic ion_{a42}
lichess lip_{a20}
lighton {w48}
mercury secret-token:mercury_production_wma_{a45}_yrucrem
mergify mergify_application_key_{w64}
persona persona_production_{l33}
proof prf_{a32}
rainforest apikey_{h64}
redirect-pizza rpa_{a30}
sslmate k{d5}_{l26}
telnyx KEY{H32}_{a22}
thunderstore tss_{a36}
valtown vtwn_{a32}
zendesk {a40}
greptile {b48}
ollama {h32}.{w24}
ovh {a32}
polymarket-secret {b43}=
planetscale-service pscale_tkn_{w43}
blynk-device {w32}
blynk-org {w40}
pyx sk-pyx-2{L45}
pyx-publishing tp-pyx-{a64}
thingsboard https://thingsboard.cloud/api/v1/{l20}/telemetry
newrelic-admin NRAA-{h27}
newrelic-rest NRRA-{h42}
pixie-deploy px-dep-{u}
postonce po_live_{h8}_{h48}
onfido api_live.{w11}.{w32}
apideck sk_live_{a93}
smooch {w86}
storyblok {a22}tt
sinch {l32}
serpstack {l32}
checkvist {a14}
cexio {a26}
caspio {l50}
copper {h32}
mixpanel {a32}
meaningcloud {l32}
mite {l16}
tefter {a20}
tickettailor sk_{d4}_{d6}_{h32}
tly {a60}
pandascore {w51}
pivotal {l32}
pdflayer {l32}
tableau {b22}==:{a32}
dareboost {a60}
duo {a40}
formsite {a32}
fibery {h8}.{h35}
fmfw {w32}
faceplusplus {w32}
fixer {a32}
flowlu {a51}
figma-old {d6}-{u}
replyio {a24}
clientary {a25}
restpack {a48}
walkscore {l32}
websitepulse {h32}
vault-recovery hvr.{w138}
dynatrace-platform dt0s16.{U8}.{U64}
`);

/** Only the secret is a `{p}` or a filler of 16 or more characters. */
export const UNTUNED_PLACES = places(String.raw`
$ cat ~/.pgpass
# staging replica
replica.acme.io:5432:orders:readonly:{p}

$ cat /etc/pgbouncer/userlist.txt
"orders_app" "{p}"
"stats" "{p}"

$ sudo cat /var/lib/jenkins/secrets/initialAdminPassword
{h32}

$ cat /etc/openvpn/client/auth.txt
mara.lind
{p}

$ cat /etc/postfix/sasl_passwd
[smtp.acme.io]:587 alerts@acme.io:{p}

$ cat ~/.passwd-s3fs
media-bucket:uploader:{a40}

$ cat ~/.config/gh/hosts.yml
git.acme.io:
    oauth_token: {h40}
    user: mara
    git_protocol: https

$ cat ~/.kaggle/kaggle.json
{"username":"maralind","key":"{h32}"}

$ cat ~/.bundle/config
---
BUNDLE_GEMS__ACME__IO: "deploy:{p}"
BUNDLE_JOBS: "4"

$ cat ~/.config/pypoetry/auth.toml
[http-basic.internal]
username = "ci"
password = "{p}"

npmRegistries:
  "https://npm.acme.io":
    npmAlwaysAuth: true
    npmAuthIdent: "ci:{p}"

     1⇥DB_HOST=10.2.0.5
     2⇥DB_USER=orders
     3⇥DB_PW={p}
     4⇥MAPS_KEY={a32}

<packageSourceCredentials>
  <acme>
    <add key="Username" value="build" />
    <add key="ClearTextPassword" value="{p}" />
  </acme>
</packageSourceCredentials>

define( 'DB_USER', 'blog' );
define( 'DB_PASSWORD', '{p}' );
define( 'NONCE_SALT', '{b64}' );

sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="ingest" password="{p}";

  neo4j:
    image: neo4j:5
    environment:
      - NEO4J_AUTH=neo4j/{p}

  cache:
    image: redis:7-alpine
    command: ["redis-server", "--appendonly", "yes", "--requirepass", "{p}"]

variable "db_admin_password" {
  type      = string
  sensitive = true
  default   = "{p}"
}

{
  "mcpServers": {
    "tracker": {
      "command": "npx",
      "args": ["-y", "@acme/tracker-mcp", "--api-key", "{u}"]
    }
  }
}

redis-cli -h cache.acme.io -p 6380 --tls -a '{p}' --no-auth-warning INFO keyspace

sqlcmd -S localhost,1433 -U sa -P '{p}' -C -Q "SELECT name FROM sys.databases"

mongodump --host mongo-0.acme.io -u backup -p {p} --authenticationDatabase admin --gzip --archive=nightly.gz

rabbitmqctl add_user worker '{p}' && rabbitmqctl set_permissions -p / worker '.*' '.*' '.*'

ldapsearch -x -H ldaps://ldap.acme.io -D 'cn=svc-wiki,ou=apps,dc=acme,dc=io' -w {p} -b dc=acme,dc=io uid=mara

keytool -importcert -alias acme-ca -file ca.pem -keystore truststore.p12 -storepass {p} -noprompt

helm upgrade --install pg bitnami/postgresql -n data --set auth.postgresPassword={p},auth.database=orders

kubectl -n shop create secret generic mailer --from-literal=user=mailer --from-literal=pw='{p}'

gh secret set DEPLOY_HOOK_SIGNING --repo acme/shop --body "{h32}"

aws ssm put-parameter --name /shop/prod/db --type SecureString --value '{p}' --overwrite

az login --service-principal -u 7c1f52aa-90d3-4b6e-8f21-3a5d0e9c6b17 -p '{p}' --tenant acme.onmicrosoft.com

echo '{p}' | sudo -S apt-get install -y libpq-dev

helm registry login harbor.acme.io -u robot-ci --password-stdin <<< '{a32}'

ssh root@10.2.0.9 "echo 'deploy:{p}' | chpasswd"

curl -s https://sso.acme.io/realms/master/protocol/openid-connect/token \
  -d grant_type=password -d client_id=admin-cli \
  -d username=admin --data-urlencode 'password={p}'

curl -X POST localhost:8080/api/login -H "Content-Type: application/json" -d "{\"email\":\"mara@acme.io\",\"password\":\"{p}\"}"

7z x -p{p} customer-export.7z -o./export

$cred = New-Object PSCredential("ACME\svc_build", (ConvertTo-SecureString "{p}" -AsPlainText -Force))

set -Ux GEOCODER_TOKEN {a20}

https://acmeexports.blob.core.windows.net/daily/orders.parquet?sp=r&se=2026-03-02T18:00:00Z&sv=2022-11-02&sr=b&sig={a43}%3D

https://storage.googleapis.com/acme-dumps/db.sql.gz?X-Goog-Algorithm=GOOG4-RSA-SHA256&X-Goog-Date=20260302T101500Z&X-Goog-Expires=900&X-Goog-SignedHeaders=host&X-Goog-Signature={h512}

To reset your password, open this link within one hour:
https://app.acme.io/accounts/reset/MTQ/{l6}-{h32}/

[I 2026-03-02 10:15:04.211 ServerApp] Jupyter Server 2.14.2 is running at:
[I 2026-03-02 10:15:04.211 ServerApp] http://localhost:8888/lab?token={h48}

Join the call: https://acme.zoom.us/j/84120937465?pwd={a30}.1

$ git remote -v
origin⇥https://mara:{a20}@git.acme.io/shop/api.git (fetch)
upstream⇥git@git.acme.io:platform/api.git (fetch)

$ aws secretsmanager get-secret-value --secret-id shop/db
{
    "Name": "shop/db",
    "SecretString": "{\"username\":\"shop\",\"password\":\"{p}\",\"port\":5432}",
    "VersionStages": ["AWSCURRENT"]
}

$ aws ssm get-parameter --name /shop/prod/smtp-password --with-decryption --query Parameter.Value --output text
{p}

$ gcloud secrets versions access latest --secret=partner-api
{a32}

$ kubectl -n monitoring get secret grafana -o jsonpath='{.data.admin-password}' | base64 -d; echo
{p}

$ vault kv get secret/shop/db
====== Data ======
Key         Value
---         -----
password    {p}
username    shop

$ vault operator init -key-shares=2 -key-threshold=2
Unseal Key 1: {b44}
Unseal Key 2: {b44}

$ terraform output -json
{
  "db_password": {
    "sensitive": true,
    "type": "string",
    "value": "{p}"
  }
}

$ heroku config -a acme-shop
=== acme-shop Config Vars
LANG:              en_US.UTF-8
COOKIE_SIGNING_KEY: {h32}
WEB_CONCURRENCY:   2

$ docker inspect -f '{{.Config.Env}}' shop-db-1
[MARIADB_DATABASE=shop MARIADB_ROOT_PASSWORD={p} GOSU_VERSION=1.17 LANG=C.UTF-8]

$ printenv RESTIC_PASSWORD
{p}

$ openssl rand -hex 16   # new session secret
{h32}

$ python manage.py drf_create_token mara
Generated token {h40} for user mara

2026-03-02T10:15:09.114Z 6 [Note] [MY-010454] [Server] A temporary password is generated for root@localhost: {p}

ℹ️  Password for the elastic user (reset with ´bin/elasticsearch-reset-password -u elastic´):
  {a20}

Looking in indexes: https://ci-reader:{p}@pypi.acme.io/simple
Collecting acme-billing==3.2.0

Run ./scripts/smoke.sh
  shell: /usr/bin/bash -e {0}
  env:
    BASE_URL: https://staging.acme.io
    SMOKE_LOGIN: qa@acme.io:{p}

ALTER ROLE metabase WITH LOGIN ENCRYPTED PASSWORD '{p}' VALID UNTIL 'infinity';

CREATE USER 'repl'@'10.%' IDENTIFIED WITH caching_sha2_password BY '{p}';

INSERT INTO smtp_accounts (host, port, username, password) VALUES ('mail.acme.io', 587, 'billing', '{p}');

CREATE USER MAPPING FOR analyst SERVER legacy OPTIONS (user 'ro', password '{p}');

shop=# select id, name, api_key from partners;
 id |   name    |             api_key
----+-----------+----------------------------------
  1 | Northwind | {h32}
  2 | Contoso   | {h32}
(2 rows)

-[ RECORD 1 ]--+---------------------------------
target_url     | https://erp.acme.io/hooks/orders
signing_secret | {a32}
active         | t

$ sqlite3 app.db 'select username, password from accounts'
mara|{p}
tomas|{p}

User name,Password,Console sign-in URL
tomas,{p},https://acme.signin.aws.amazon.com/console

| Role | Login | Password |
|------|-------|----------|
| Admin | admin@acme.io | {p} |
| Viewer | viewer@acme.io | {p} |

{"level":30,"time":1772446504211,"req":{"method":"POST","url":"/login","body":{"user":"mara","pass":"{p}"}},"msg":"incoming request"}

Namespace(host='db.acme.io', port=5432, user='etl', password='{p}', dry_run=False)

subprocess.CalledProcessError: Command '['mysqldump', '-h', 'db', '-u', 'backup', '-p{p}', 'shop']' returned non-zero exit status 2.

1772446504.211873 [0 10.2.0.14:51822] "AUTH" "default" "{p}"
1772446504.212410 [0 10.2.0.14:51822] "GET" "cart:1182"

send: b'GET /api/v4/projects HTTP/1.1\r\nHost: git.acme.io\r\nPRIVATE-TOKEN: {a20}\r\nAccept: */*\r\n\r\n'

curl 'https://app.acme.io/api/me' \
  -H 'accept: application/json' \
  -b 'theme=dark; sessionid={l32}; lang=en'

# Netscape HTTP Cookie File
#HttpOnly_app.acme.io⇥FALSE⇥/⇥TRUE⇥1774446504⇥sid⇥{a32}

grpcurl -H 'authorization: Token {h40}' api.acme.io:443 shop.v1.Orders/List

db, err := sql.Open("mysql", "shop:{p}@tcp(10.2.0.5:3306)/shop?parseTime=true")

sqlplus -s billing/{p}@//ora.acme.io:1521/ORCLPDB1 @report.sql

"Redis": "cache.acme.io:6380,password={p},ssl=True,abortConnect=False"

celery -A shop worker --broker amqps://worker:{p}@mq.acme.io:5671/shop -l info

auth := smtp.PlainAuth("", "alerts@acme.io", "{p}", "smtp.acme.io")

var hmacKey = []byte("{a32}")

resp = requests.get(f"{base}/rest/api/2/myself", auth=("mara", "{p}"), timeout=10)

with smtplib.SMTP_SSL("smtp.acme.io", 465) as server:
    server.login("reports@acme.io", "{p}")

await page.getByLabel("Email").fill("qa@acme.io");
await page.getByLabel("Password").fill("{p}");
await page.getByRole("button", { name: "Sign in" }).click();

const sessionSecret = process.env.SESSION_SECRET || "{h32}";

SECRET_KEY = os.getenv("DJANGO_SECRET_KEY", "{w50}")

const client = new SearchClient("shop-prod", "{h32}");

ssh in as ubuntu, sudo pw is {p} if it asks

can you log into grafana with admin and {p} and check why the panel is empty

Support sent me a new key: {u}. Put it in the env file and rerun the import.

I created the database user ´reporting´ with the password **{p}**. Keep it somewhere safe.

use {p} as the passphrase for the deploy key

a senha do banco de homologação é {p}, pode testar

пароль от тестового стенда {p}, логин тот же

het wachtwoord van de testserver is {p}

스테이징 DB 비밀번호는 {p} 입니다

sunucunun şifresi {p}, kullanıcı adı root

数据库密码改成{p}了，帮我更新一下配置

apiVersion: v1
kind: Secret
metadata:
  name: shop-db
type: Opaque
data:
  dsn: «postgres://shop:{p}@db:5432/shop»

$ echo -n 'elastic:{p}' | base64
«elastic:{p}»

echo «SMTP_USER=mailer
SMTP_PASSWORD={p}
» | base64 -d > .env

Can't scan the code? Enter this setup key in your authenticator app: {T32}
`);

/** No secret in any of these: all must come through unchanged. */
export const UNTUNED_HARMLESS = places(String.raw`
func NewVerifier(key ed25519.PublicKey, leeway time.Duration) *Verifier {
⇥return &Verifier{key: key, leeway: leeway, now: time.Now}
}

if subtle.ConstantTimeCompare([]byte(gotToken), []byte(wantToken)) != 1 {
⇥http.Error(w, "invalid token", http.StatusUnauthorized)
}

var (
⇥ErrTokenExpired  = errors.New("auth: token expired")
⇥ErrWeakPassword  = errors.New("auth: password too short")
⇥ErrMissingAPIKey = errors.New("auth: missing API key")
)

const (
⇥headerAPIKey     = "X-Api-Key"
⇥sessionCookieKey = "__Host-session"
⇥ctxKeyUserID     = ctxKey("userID")
)

privKey, err := x509.ParsePKCS8PrivateKey(block.Bytes)

key := argon2.IDKey(password, salt, 3, 64*1024, 4, chacha20poly1305.KeySize)

dsn := fmt.Sprintf("postgres://%s:%s@%s:%d/%s", c.User, c.Password, c.Host, c.Port, c.Name)

CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, tls.TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256},

input := &s3.ListObjectsV2Input{Bucket: &bucket, ContinuationToken: page.NextContinuationToken}

AccessToken string ´protobuf:"bytes,1,opt,name=access_token,json=accessToken,proto3" json:"access_token,omitempty"´

{name: "empty password", password: "", wantErr: ErrWeakPassword},
{name: "missing bearer prefix", header: "Basic", wantStatus: 401},

mockStore.EXPECT().GetSecret(gomock.Any(), "db-credentials").Return(nil, ErrNotFound).Times(1)

// Token returns a cached token, refreshing it 30s before expiry.
// The secret is never logged; see redactURL.

user, pass, ok := r.BasicAuth()

internal/auth/config.go:18:2: G101: Potential hardcoded credentials (gosec)
internal/auth/token.go:77:12: Error return value of ´rand.Read´ is not checked (errcheck)

goroutine 41 [running]:
github.com/acme/shop/internal/auth.(*TokenCache).Get(0xc0001a4f00, {0x1043b2e80, 0xc00031c0f0})
⇥/home/mara/shop/internal/auth/cache.go:58 +0x1c4

BenchmarkHashPassword/cost12-8         ⇥       5⇥ 231480917 ns/op⇥    5296 B/op⇥      11 allocs/op

go: downloading golang.org/x/exp v0.0.0-20250305212735-{h12}
go: upgraded github.com/golang-jwt/jwt/v5 v5.2.1 => v5.2.2

Failing input written to testdata/fuzz/FuzzParseToken/{h16}

github.com/acme/shop/internal/auth/password.go:21:⇥HashPassword⇥⇥87.5%
github.com/acme/shop/internal/auth/token.go:40:⇥⇥ParseToken⇥⇥100.0%

$ go tool buildid ./bin/api
{w20}/{w20}/{w20}/{w20}

var file_auth_v1_auth_proto_msgTypes = make([]protoimpl.MessageInfo, 12)

const key = await crypto.subtle.importKey("raw", secretBytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);

export type TokenKind = "access" | "refresh" | "password-reset" | "email-verification";

const { data: { session }, error } = await supabase.auth.signInWithPassword({ email, password });

const passwordsMatch = form.password === form.confirmPassword;

{rows.map((row) => <ApiKeyRow key={row.id} apiKey={row} onRevoke={handleRevokeKey} />)}

const columns = [{ key: "createdAt", label: "Created" }, { key: "last4Digits", label: "Key" }, { key: "p95LatencyMs", label: "p95" }];

if (event.key === "ArrowDown" || event.key === "F12") event.preventDefault();

export const routes = { forgotPassword: "/auth/forgot-password", token: "/oauth2/v1/token", apiKeys: "/settings/api-keys" };

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const STRONG_PASSWORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).{12,}$/;

vi.mock("../lib/secrets", () => ({ getSecret: vi.fn(), rotateApiKey: vi.fn() }));

expect(res.body).toEqual({ token: expect.any(String), expiresIn: 3600 });
expect(res.body.user.password).toBeUndefined();

await page.getByLabel("Password").fill(process.env.E2E_PASSWORD!);

const logger = pino({ redact: ["req.headers.authorization", "*.password", "*.apiKey"] });

import { S3Client, PutObjectCommand } from "@aws-sdk/client-s3";
import { base64UrlToUint8Array, pkcs8ToCryptoKey } from "./encoding";

src/auth/session.ts(42,7): error TS2322: Type 'string | undefined' is not assignable to type 'string'.
  Property 'refreshToken' is missing in type '{ accessToken: string; }' but required in type 'TokenPair'.

/home/mara/web/src/pages/ResetPassword.tsx
  14:9  warning  'token' is assigned a value but never used  @typescript-eslint/no-unused-vars

    at verifyToken (file:///app/node_modules/.vite/deps/chunk-{U8}.js?v={h8}:1204:17)

<div class="LoginForm_passwordField__{a5} css-{l7}" data-testid="password-input-v2">

<path d="M12 2C9.24 2 7 4.24 7 7v3H6a2 2 0 00-2 2v8a2 2 0 002 2h12a2 2 0 002-2v-8a2 2 0 00-2-2h-1V7c0-2.76-2.24-5-5-5z"/>

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

export const tokens = { colorPrimary: "#1f6feb", radiusLg: "12px", token: "--color-accent-500" };

model ApiKey {
  id        String   @id @default(cuid())
  hashedKey String   @unique
  secret    Bytes?   @db.ByteA
}

  '@csstools/css-tokenizer@3.0.3':
    resolution: {integrity: sha512-{b86}==}
    engines: {node: '>=18'}

npm notice shasum: {h40}
npm notice integrity: sha512-{a13}[...]{a13}==
npm notice total files: 42

oauth2_scheme = OAuth2PasswordBearer(tokenUrl="api/v1/login/access-token")

class Settings(BaseSettings):
    secret_key: SecretStr
    access_token_expire_minutes: int = 30
    db_password: str | None = Field(default=None, alias="PGPASSWORD")

token = secrets.token_urlsafe(32)
digest = hashlib.sha256(token.encode()).hexdigest()

password = serializers.CharField(write_only=True, style={"input_type": "password"})

private_key = serialization.load_pem_private_key(pem_bytes, password=None)

ranked = sorted(results, key=operator.itemgetter("bm25_score"), reverse=True)

with pytest.raises(InvalidTokenError, match="Signature has expired"):
    decode_access_token(expired_token, key=settings.secret_key)

monkeypatch.delenv("ACME_API_KEY", raising=False)

conn = psycopg.connect(host=args.host, user=args.user, password=args.password, sslmode="verify-full")

tokenizer = AutoTokenizer.from_pretrained("meta-llama/Llama-3.1-8B-Instruct", token=hf_token)

revision = "{h12}"
down_revision = "{h12}"

INFO  [alembic.runtime.migration] Running upgrade {h12} -> {h12}, add api_key_last4 to users

app/auth/views.py:31:20: S105 Possible hardcoded password assigned to: "token_type"
Found 1 error.

E       KeyError: 'access_token'
E       assert <Response [401 Unauthorized]>.status_code == 200

self = <app.auth.tokens.TokenStore object at 0x7f{h10}>, token = None

{ url = "https://files.pythonhosted.org/packages/{h2}/{h2}/{h60}/pyjwt-2.10.1-py3-none-any.whl", hash = "sha256:{h64}", size = 22997 },

Using virtualenv: /home/mara/.cache/pypoetry/virtualenvs/auth-service-{w8}-py3.12

passlib==1.7.4
tiktoken==0.9.0
keyring>=25.6.0
secretstorage==3.3.3

{"cell_type": "code", "execution_count": 7, "id": "{h8}", "metadata": {}, "source": ["tokens = enc.encode(text)"]}

Task billing.tasks.rotate_keys[{u}] succeeded in 0.4128s: None

$ git push -u origin fix/PROJ-4821-token-refresh-race
To github.com:acme/shop.git
 + {h7}...{h7} fix/PROJ-4821-token-refresh-race -> fix/PROJ-4821-token-refresh-race (forced update)

 internal/auth/password.go      | 24 ++++++++---
 internal/auth/password_test.go | 61 +++++++++++++++++++++++++++
 2 files changed, 79 insertions(+), 6 deletions(-)

{h8} (Mara Lind 2026-02-11 09:41:07 +0100 58) ⇥secret := cfg.Webhook.Secret

<<<<<<< HEAD
  const token = await getAccessToken();
=======
  const token = await auth.getToken({ template: "api-v2" });
>>>>>>> {h7} (auth: use templated tokens)

stash@{0}: WIP on feat/api-keys: {h7} auth: hash keys at rest

$ git rev-parse HEAD:internal/secrets
{h40}

-⇥Password: os.Getenv("DB_PASS"),
+⇥Password: secrets.MustRead("db_password"),

Change-Id: I{h40}
Signed-off-by: Mara Lind <mara@acme.io>

$ gh auth status
github.com
  ✓ Logged in to github.com account mara (keyring)
  - Git operations protocol: ssh
  - Token scopes: 'gist', 'read:org', 'repo', 'workflow'

$ gh secret list
NAME               UPDATED
CODECOV_TOKEN      2026-01-12T08:14:55Z
R2_SECRET_KEY      2025-11-03T16:40:02Z

secret-scan⇥pass⇥14s⇥https://github.com/acme/shop/actions/runs/{d11}/job/{d11}
e2e-auth⇥pass⇥3m41s⇥https://github.com/acme/shop/actions/runs/{d11}/job/{d11}

gh api graphql -f query='mutation { resolveReviewThread(input: {threadId: "PRRT_kwDO{a12}"}) { thread { isResolved } } }'

"pageInfo": {"hasNextPage": true, "endCursor": "«cursor:v2:2026-03-02T10:15:04Z:48211»"}

https://github.com/acme/shop/pull/918/files#diff-{h64}R42

https://gist.github.com/mara/{h32}

  with:
    token: ***
    persist-credentials: false
    ssh-strict: true

    secrets: inherit
    with:
      cache-key: go-1.24-${"$"}{{ hashFiles('**/go.sum') }}

## Plan
1. Move token parsing into ´internal/auth/v2´.
2. Password reset: single-use, 30-minute TTL.
3. API keys: store SHA-256 only, show last4 in the UI.

**Secret handling:** unchanged. **Token lifetime:** 15m (was 24h). **Password policy:** NIST-800-63B.

nit: the key here is ´tenantId:userId´, so two sessions of one user overwrite each other.

The root cause is that the token is URL-encoded twice, so ´%2B´ becomes ´%252B´ and verification fails.

I didn't read the password from ´.env.production´; set ´DB_PASSWORD´ yourself and rerun ´make migrate´.

All 214 tests pass. The signing key is now Ed25519 instead of RSA-2048, and the secret rotates every 90d.

The password check was added in {h7} and reverted in {h8} because it broke SSO logins.

can you make the password input show/hide on click, same as in SignupFormV2

- [x] auth: reject alg=none (CVE-2022-23529, GHSA-27h2-hvpr-p74q)
- [ ] secrets: migrate to KMSv2
- [ ] tokens: follow RFC9068

The primary key is ´(org_id, sha256)´ and the partition key is ´created_at_utc0´.

A senha deve ter no mínimo 12 caracteres e o token expira em 24h.

Пароль хранится в виде хеша argon2id, токен передаётся в заголовке Authorization.

비밀번호는 bcrypt로 해시하고 토큰은 httpOnly 쿠키에 저장합니다.

Usage: shopctl login [flags]
  -p, --password string     password (prompted if omitted)
      --token-file string   path to a token file (default "~/.shopctl/token")

curl -H "Authorization: Bearer $(gcloud auth print-identity-token)" "$SERVICE_URL/healthz"

: "${"$"}{API_TOKEN:?API_TOKEN must be set}"
read -rsp "Password: " PGPASSWORD

RUN --mount=type=secret,id=npm_token,env=NPM_TOKEN pnpm install --frozen-lockfile

$ docker buildx du
ID                          RECLAIMABLE   SIZE      LAST ACCESSED
{l25}   true          412.7MB   2 days ago

$ kubectl describe secret shop-db
Type:  Opaque
Data
====
password:  24 bytes
username:  4 bytes

auth:
  existingSecret: shop-postgres-v16
  secretKeys:
    adminPasswordKey: postgres-password

    BearerAuth:
      type: http
      scheme: bearer
      bearerFormat: JWT
    password:
      type: string
      format: password

ERROR:  duplicate key value violates unique constraint "api_keys_org_id_name_key"
DETAIL:  Key (org_id, name)=({u}, ci) already exists.

< HTTP/2 401
< www-authenticate: Bearer realm="api", error="invalid_token"
< cf-ray: {h16}-FRA
< x-vercel-id: fra1::iad1::{l5}-{d13}-{h12}

{"type":"error","error":{"type":"authentication_error","message":"invalid x-api-key"},"request_id":"req_011C{a20}"}

2026-03-02 10:15:04  --> invoice.paid [evt_1{a23}]
2026-03-02 10:15:04  <--  [200] POST http://localhost:3000/api/webhooks [evt_1{a23}]

[[kv_namespaces]]
binding = "SESSION_TOKENS"
id = "{h32}"

Command running in background with ID: b{l8}. Output is being written to: /tmp/agent/-home-mara-shop/{u}/tasks/out.log

-rw-------  1 mara mara  411 Mar  2 10:15 id_ed25519
-rw-r--r--  1 mara mara 1704 Mar  2 10:15 oauth2_client_secret.example.json

$ md5sum testdata/tokens.golden
{h32}  testdata/tokens.golden

debug1: Authentications that can continue: publickey,password
debug1: kex: algorithm: sntrup761x25519-sha512@openssh.com

Machine {h14} is now in a good state
image: registry.fly.io/acme-auth:deployment-01J{U23}
`);
