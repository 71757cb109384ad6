import { places, shapes } from "./generate.ts";

// Written after the rules were settled. docs/sharing.md gives the rates of its first run, since mending a miss found
// here makes later ones flatter the rules. To measure again, move these to the tuned sets and write new ones.

export const UNTUNED_SHAPES = shapes(`
airbrake {h40}
aliyun-dashscope sk-{h32}
amazon-lwa-secret amzn1.oa2-cs.v1.{h64}
assemblyai {h32}
azure-cognitive {a52}JQQJ99{a26}
azure-registry {b42}+ACR{a6}
azure-search {a42}AzSe{a6}
baidu bce-v3/ALTAK-{a21}/{h40}
bitbucket-server BBDC-{b44}
blockfrost mainnet{a32}
buildkite-agent bkct_{a12}.{a70}
cashfree cfsk_ma_prod_{h32}_{h8}
chroma ck-{a44}
cloudflare-user cfut_{a48}
codeship {a50}
composio ak_{w20}
defined dnkey-{T26}-{T52}
discord-client {w32}
dropbox-new sl.u.{w900}
ebay PRD-{h12}-{h4}-{h4}-{h4}-{h4}
exa {u}
freemius sk_{b29}
gitlab-deploy gldt-{w20}
grafana-old «{"k":"{a32}","n":"ci","id":1}»
hasura {a64}
heroku-new HRKU-AA{w58}
ibm-cloud {w44}
instagram IGQVJ{w140}
lark t-g{U40}
lemonsqueezy eyJ0eXAiOiJKV1QifQ.eyJ{w300}.{w500}
linkedin AQV{w340}
loops {h32}
mailtrap mt_{a40}
meilisearch {w43}
midtrans Mid-server-{w24}
motherduck md_{a48}
newrelic-insert NRII-{w32}
nexus NuGet-{u}
okta-client {w64}
openai-service sk-svcacct-{w120}
oracle-auth {b20}
planetscale-password pscale_pw_{a43}
postmark-hook https://api.acme.io/inbound/webhook/{a32}
prisma-accelerate prisma://accelerate.prisma-data.net/?api_key=eyJ{w100}.{w43}
replit rpl_{a40}
runway key_{h128}
samsara samsara_api_{a30}
sentry-org sntrys_eyJ{b120}_{b43}
sambanova sn-{u}
slack-app xapp-1-A{U10}-{d13}-{h64}
smartsheet {a37}
square-access EAAA{w60}
stability sk-{a48}
surge ssk_{l40}
tencent-secret {a32}
unleash default:production.{h56}
vercel-new vcp_{a56}
volcengine AKLT{a43}
wise wise_{u}
youtube-stream {l4}-{l4}-{l4}-{l4}-{l4}
`);

export const UNTUNED_PLACES = places(`
+localhost:6432:billing:svc_billing:{p}

machine github.com login kim password {h40}

username=kim
password={p}

index-url = https://ci:{p}@pypi.acme.io/simple

npmAuthToken: "{u}"

basic_auth:
  username: prom
  password: {p}

userPassword: {p}

ProxyPassword {p}

$cfg['Servers'][1]['controlpass'] = '{p}';

storePassword '{p}'

psql "host=db user=app password={p} sslmode=require"

redis-cli -u redis://default:{p}@cache:6379

podman login -u kim -p {p} quay.io

rsync --password-file=<(echo {p}) a rsync://nas/a

openssl enc -aes-256-cbc -k {p} -in a -out a.enc

aws rds create-db-instance --master-user-password {p}

gcloud sql users set-password app --password={p}

az keyvault secret set --vault-name v --name db --value {p}

cf login -a api.acme.io -u kim -p {p}

svn checkout --username kim --password {p} https://svn.acme.io

iwctl --passphrase {p} station wlan0 connect office

dscl . -passwd /Users/kim {p}

echo {p} | su -c id

echo "{p}" | helm registry login r.acme.io -u kim --password-stdin

cat <<EOF | chpasswd
kim:{p}
EOF

$ pass show work/vpn
{p}

$ gcloud secrets versions access latest --secret=db
{p}

{"appId": "{h8}", "password": "{p}", "tenant": "acme"}

users:
- name: admin
  user:
    token: {h32}

Outputs:
admin_password = "{p}"

"Env": ["MYSQL_ROOT_PASSWORD={p}", "LANG=C"]

time=10:02 level=debug msg="connecting" user=app pass={p}

https://bucket.oss.aliyuncs.com/a?OSSAccessKeyId=x&Expires=1700000000&Signature={a27}%3D

https://prod-1.logic.azure.com/workflows/a/triggers/manual/run?sp=%2Frun&sig={w43}

https://ci.acme.io/job/a/build?token={p}

ALTER USER 'root'@'localhost' IDENTIFIED WITH mysql_native_password BY '{p}';

CHANGE MASTER TO MASTER_USER='repl', MASTER_PASSWORD='{p}';

COPY t FROM 's3://b' CREDENTIALS 'aws_access_key_id=x;aws_secret_access_key={h40}';

 rolname | rolpassword
---------+-------------
 app     | {p}

id,email,temp_password,created
7,k,{p},2026-01-05

USER⇥PASS
kim⇥{p}

<tr><td>Password</td><td>{p}</td></tr>

Your temporary password is {p} and expires in 24 hours.

ok the sudo password on that box is {p} lol

use admin and {p} to get into grafana

The passphrase for the key: {p}

Hier ist der API-Schlüssel: {h32}

Mi clave es {p}

Şifrem {p}

Salasana on {p}

Новый пароль — {p}

账号 admin 密码 {p}

kubectl patch secret db -p '{"data":{"url":"«postgres://app:{p}@db/app»"}}'

Proxy-Authorization: Basic «kim:{p}»
`);
