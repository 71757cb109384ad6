import { places } from "./generate.ts";

/** Where credentials stand in a terminal. Keys are mostly hex, which only its place can tell from a hash. */
export const TUNED_PLACES = places(String.raw`
db.internal:5432:orders:app:{p}

     1→*:*:*:postgres:{p}

machine api.example.com
  login kim
  password {p}

kim:$apr1$r31a8c2e${"$"}{a22}

root:$6$saltsalt${"$"}{a86}:19000:0:99999:7:::

"app" "{p}"

kim  pptpd  {p}  *

[smtp.example.com]:587 kim:{p}

requirepass {p}

rootpw⇥{p}

: PSK "{p}"

network={
  ssid="office"
  psk="{p}"
}

PresharedKey = {b43}=

username admin privilege 15 password 0 {p}

snmp-server community {p} RO

{"auths":{"registry.example":{"auth":"«kim:{p}»"}}}

<add key="SmtpPassword" value="{p}" />

<key>Password</key>
<string>{p}</string>

variable "db_password" {
  type    = string
  default = "{p}"
}

{"kty":"EC","crv":"P-256","d":"{w43}"}

redis-cli -h cache -a {p} ping

127.0.0.1:6379> AUTH {p}

mongosh --host db -u root -p {p}

ldapsearch -x -D cn=admin,dc=acme -w {p} -b dc=acme

sqlcmd -S db -U sa -P '{p}' -Q "select 1"

sqlplus scott/{p}@orcl

smbclient //nas/share -U kim%{p}

htpasswd -bc .htpasswd kim {p}

openssl pkcs12 -export -in a.pem -passout pass:{p}

keytool -list -keystore a.jks -storepass {p}

zip -r -P {p} out.zip src

7z a -p{p} out.7z src

az login --service-principal -u app -p {p} --tenant acme

docker run --rm \
  -e POSTGRES_PASSWORD={p} postgres

curl -X POST https://api.example.com/v1 \
  -u kim:{p}

net user kim {p} /add

ConvertTo-SecureString "{p}" -AsPlainText -Force

nmcli dev wifi connect office password {p}

rabbitmqctl add_user kim {p}

ssh-keygen -t ed25519 -N '{p}' -f id

security add-generic-password -a kim -s db -w {p}

aws configure set aws_secret_access_key {h40}

gh secret set DEPLOY --body "{p}"

kubectl create secret generic db --from-literal=password={p}

echo '{p}' | sudo -S apt update

echo "kim:{p}" | chpasswd

echo {h32} | docker login -u kim --password-stdin

printf '%s' '{p}' | gpg --batch --passphrase-fd 0 -d a.gpg

sudo -S true <<< "{p}"

echo -n {p} > db_password.txt

expect "Password:"
send "{p}\r"

$ echo $DB_PASSWORD
{p}

$ openssl rand -hex 32
{h64}

$ kubectl get secret db -o jsonpath='{.data.pw}' | base64 -d
{p}

https://b.s3.amazonaws.com/a.zip?X-Amz-Expires=900&X-Amz-Signature={h64}

https://acme.blob.core.windows.net/c/a?sv=2022-11-02&sp=r&sig={a20}%2B{a22}%3D

https://d1.cloudfront.net/a.mp4?Expires=1700000000&Signature={w80}&Key-Pair-Id=K2

https://maps.example.com/api?q=x&key={h32}

https://app.example.com/reset/{h40}

otpauth://totp/Acme:kim?secret={T32}&issuer=Acme

app:{p}@tcp(db:3306)/orders

jdbc:oracle:thin:scott/{p}@db:1521:orcl

kind: Secret
data:
  dsn: «{p}»

    client-key-data: «-----BEGIN RSA PRIVATE ${"KEY"}-----
{b64}
{b64}»

{"Parameter": {"Name": "/prod/db", "Type": "SecureString", "Value": "{p}"}}

"SecretString": "{\"username\":\"app\",\"password\":\"{p}\"}"

[{"keyName": "key1", "permissions": "FULL", "value": "{h64}"}]

"db": {
  "sensitive": true,
  "type": "string",
  "value": "{p}"
}

Key         Value
---         -----
password    {p}

Unseal Key 1: {h64}

A temporary password is generated for root@localhost: {p}

CREATE USER app IDENTIFIED BY '{p}';

ALTER ROLE app WITH LOGIN ENCRYPTED PASSWORD '{p}';

SET PASSWORD FOR 'app'@'%' = '{p}';

INSERT INTO users (id, name, password) VALUES (1, 'kim', '{p}'), (2, 'lee, jr', '{p}');

 id | name | api_key
----+------+---------
  1 | kim  | {h32}

+------+----------+
| user | password |
+------+----------+
| kim  | {p} |

| Password | ´{p}´ |

name,url,username,password
mail,https://mail.example,kim,{p}
bank,,"Lee, J",{p}

user⇥token⇥role
kim⇥{h40}⇥admin

NAME    PASSWORD         AGE
kim     {p}    3d

the password for the staging database is {p}, please don't commit it

I changed the root password to "{p}".

use {p} as the password

log in with admin / {p}

Credentials: admin:{p}

Here is my API key for the weather service: {h32}

wifi pw: {p}

Das Passwort für den Server lautet {p}.

Le mot de passe est {p}

La contraseña del servidor es {p}

A senha é {p}

Пароль от базы: {p}

数据库密码是{p}，请保密

パスワードは{p}です

비밀번호는 {p} 입니다

令牌：{h32}

requests.get(url, auth=("kim", "{p}"))

smtp.login("kim", "{p}")

echo «DB_PASSWORD={p}» | base64 -d

«kim:{p}»

[client]
user=backup
password="{p}"

default login anonymous password {p}

//nas/share /mnt cifs username=kim,password={p},uid=1000 0 0

AKIAIOSFODNN7EXAMPLE:{h40}

<server><id>nexus</id><username>ci</username><password>{p}</password></server>

RELEASE_KEY_PASSWORD={p}

credentials += Credentials("Nexus", "nexus.acme.io", "ci", "{p}")

:rubygems_api_key: {h32}

BUNDLE_GEMS__ACME__IO: "kim:{p}"

ansible_become_pass: {p}

10.0.0.5 ansible_user=root ansible_ssh_pass={p}

<auth-user-pass>
kim
{p}
</auth-user-pass>

client nas1 { ipaddr = 10.0.0.2
  secret = {p}
}

user worker on >{p} ~* +@all

org.apache.kafka.common.security.plain.PlainLoginModule required username="app" password="{p}";

wget --ftp-user=kim --ftp-password={p} ftp://files.acme.io/a

influx -username kim -password {p}

clickhouse-client --user default --password {p}

vault kv put secret/app db={p}

etcdctl --user root:{p} get /

govc about -u 'admin:{p}@vc.acme.io'

psexec \\srv -u ACME\kim -p {p} cmd

gpg --batch --passphrase {p} -c notes.txt

qpdf --password={p} --decrypt a.pdf b.pdf

mysqladmin -u root password '{p}'

x11vnc -storepasswd {p} /etc/x11vnc.pass

curl -H "PRIVATE-TOKEN: {h20}" https://git.acme.io/api

curl -d "username=kim&password={p}" https://acme.io/login

curl -b "sessionid={h32}" https://acme.io

kubeadm join 10.0.0.1:6443 --token {l6}.{l16}

yes {p} | passwd kim

echo -e "{p}\n" | kinit kim

helm install db bitnami/postgresql --set auth.postgresPassword={p}

terraform apply -var 'db_password={p}'

$ cat /var/lib/jenkins/secrets/initialAdminPassword
{h32}

$ heroku auth:token
{u}

"passwords": [
  {
    "name": "password",
    "value": "{p}"
  }
]

Password for the elastic user (reset with bin/elasticsearch-reset-password):
  {p}

GENERATED ROOT PASSWORD: {p}

RootUser: minio
RootPass: {p}

http://127.0.0.1:8888/lab?token={h48}

https://storage.googleapis.com/b/o?X-Goog-Expires=600&X-Goog-Signature={h128}

https://cdn.acme.io/v.m3u8?hdnts=exp=1700000000~acl=/*~hmac={h64}

Endpoint=sb://acme.servicebus.windows.net/;SharedAccessKeyName=Root;SharedAccessKey={h44}

amqps://app:{p}@mq.acme.io/vhost

CREATE LOGIN app WITH PASSWORD = N'{p}';

UPDATE accounts SET passwd='{p}' WHERE id=4;

db.createUser({ user: "app", pwd: "{p}", roles: [] })

CREATE USER app IDENTIFIED BY {p} DEFAULT TABLESPACE users;

*************************** 1. row ***************************
    user: kim
password: {p}

┌─────────┬──────────┐
│ service │ secret   │
├─────────┼──────────┤
│ billing │ {h32} │
└─────────┴──────────┘

User name,Access key ID,Secret access key
kim,AKIAIOSFODNN7EXAMPLE,{h40}

"login";"passwort"
"kim";"{p}"

1|kim|{p}|admin

you can ssh in as ubuntu, the password's {p}

I set it up with username kim and password {p} yesterday

{p} is what I use to unlock the vault

La password del database è {p}

Het wachtwoord voor de router is {p}

Moje hasło to {p}

Sunucu şifresi: {p}

管理员的密码改成了 {p}

Authorization: Basic «svc:{p}»

DOCKER_AUTH=«{"auths":{"r.io":{"password":"{p}"}}}»

await page.fill("#password", "{p}");

prod-db.cluster-abc.eu-west-1.rds.amazonaws.com:5432:*:report_ro:{p}

https://kim:{p}@git.acme.io

set imap_pass = "{p}"

AuthPass={p}

[registries.acme]
token = "Bearer {h40}"

define('AUTH_KEY', '{b64}');

<Resource name="jdbc/app" username="app" password="{p}" />

'password' => env('DB_PASSWORD', '{p}'),

Environment="SMTP_PASS={p}"

tacacs-server key {p}

set system root-authentication plain-text-password-value {p}

mongodump --uri="mongodb+srv://app:{p}@c0.acme.net/app"

PGPASSWORD={p} pg_dump -h db orders

mysqldump -h db -uroot -p{p} orders > a.sql

oc login https://api.acme.io:6443 -u kubeadmin -p {p}

twine upload -u __token__ -p {h32} dist/a.whl

xcrun notarytool submit a.zip --apple-id kim --password {p}

signtool sign /f cert.pfx /p {p} app.exe

mosquitto_pub -h mq -u sensor -P {p} -t a -m 1

doctl auth init -t {h64}

bw unlock {p}

wp user create kim --user_pass={p}

echo {p} | cryptsetup luksOpen /dev/sdb1 data

printf "{p}\n{p}\n" | smbpasswd -s -a kim

docker secret create db_pw - <<< '{p}'

$ aws ecr get-login-password
{h64}

$ terraform output -raw db_password
{p}

"SecretAccessKey": "{h40}",

Environment:
      REDIS_PASSWORD:  {p}

Data
====
token:      {h40}

=== acme Config Vars
SECRET_KEY_BASE:  {h128}

  ~ administrator_login_password = "{p}" -> null

Initial admin account: admin / {p}

https://api.acme.io/export.csv?user=4&expires=1700000000&signature={h40}

https://zoom.us/j/123456789?pwd={a32}

https://acme.io/login/magic?t={h32}

GRANT ALL ON app.* TO 'app'@'%' IDENTIFIED BY '{p}' WITH GRANT OPTION;

CREATE USER MAPPING FOR app SERVER s OPTIONS (user 'app', password '{p}');

insert into api_clients (name, client_secret)
values ('billing', '{h32}');

-[ RECORD 1 ]-----
usename | app
passwd  | {p}

host;login;pwd
db1;kim;{p}

| Environment | User | Password |
| --- | --- | --- |
| staging | qa | {p} |

Service      Username   API Key
billing      ci         {h32}

FYI the VPN password changed, it's {p} now

my password is: {p}

Try the key {h32} and tell me if it works

login is kim, pass is {p}

Mon nouveau mot de passe : {p}

Mein Kennwort ist "{p}"

Lösenordet är {p}

Mật khẩu là {p}

пароль {p}, логин kim

サーバーのパスワード：{p}

CONFIG_B64=«[db]
password = {p}
»

new MySqlConnection("server=db;uid=app;pwd={p}")

ftp.login(user="kim", passwd="{p}")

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

$ cat ~/.vnc/passwd.txt
{p}

$ cat /run/secrets/postgres_password
{p}

$ cat config/master.key
{h32}

$ cat ~/.erlang.cookie
{U20}

$ cat /etc/rsyncd.secrets
backup:{p}

$ cat /etc/dovecot/users
kim@acme.io:{PLAIN}{p}:1000:1000::/home/kim

[nas]
type = sftp
host = 10.0.0.8
user = kim
pass = {w38}

account work
host smtp.acme.io
from kim@acme.io
auth on
password {p}

poll imap.acme.io protocol IMAP user "kim" there with password "{p}" is kim here ssl

userlist ops
  user admin insecure-password {p}

listen stats
  bind :8404
  stats auth admin:{p}

vrrp_instance VI_1 {
  authentication {
    auth_type PASS
    auth_pass {p}
  }
}

key "rndc-key" {
⇥algorithm hmac-sha256;
⇥secret "{b43}=";
};

[client.admin]
⇥key = AQ{b36}==
⇥caps mon = "allow *"

createUser monitor SHA "{p}" AES

sentinel auth-pass mymaster {p}

const char* ssid = "HomeNet";
const char* pass = "{p}";

WIFI:T:WPA;S:Office;P:{p};;

d-i passwd/root-password-again password {p}

{h32},kubelet-bootstrap,10001,"system:bootstrappers"

{
  "http-basic": {
    "repo.acme.io": { "username": "ci", "password": "{p}" }
  }
}

sshpass -p '{p}' scp dist.tgz deploy@10.0.4.2:/srv/

ipmitool -I lanplus -H 10.0.0.20 -U ADMIN -P {p} chassis power status

cqlsh 10.0.0.7 9042 -u cassandra -p {p}

cypher-shell -a bolt://graph:7687 -u neo4j -p '{p}' 'MATCH (n) RETURN count(n)'

neo4j-admin dbms set-initial-password {p}

mc alias set store https://s3.acme.io minioadmin {p}

grafana-cli admin reset-admin-password {p}

lftp -u deploy,{p} sftp://files.acme.io -e 'mirror -R dist; quit'

xfreerdp /v:10.0.0.12 /u:Administrator /p:{p} /cert:ignore

net use Z: \\nas\team {p} /user:ACME\kim

cmdkey /add:files01 /user:kim /pass:{p}

security unlock-keychain -p "{p}" build.keychain

networksetup -setairportnetwork en0 Office {p}

unzip -P {p} payroll.zip -d /tmp/payroll

apksigner sign --ks release.jks --ks-pass pass:{p} app.apk

argocd login argo.acme.io --username admin --password {p} --grpc-web

dotnet nuget push bin/Acme.1.2.0.nupkg -k {u} -s https://nuget.acme.io/v3/index.json

dotnet user-secrets set "Smtp:Password" "{p}"

pulumi config set --secret dbPassword {p}

vault login {a24}

http -a kim:{p} GET api.acme.io/v2/orders

beeline -u jdbc:hive2://hive:10000 -n etl -p {p} -e 'show tables'

mosquitto_passwd -b /etc/mosquitto/passwd sensor {p}

./config.sh --url https://github.com/acme/app --token {U29}

echo -n "{h32}" | wrangler secret put WEATHER_KEY

printf '%s' '{p}' | gcloud secrets create db-pass --data-file=-

echo "mysql-server mysql-server/root_password password {p}" | sudo debconf-set-selections

$ npm login
Username: kim
Password: {p}
Email: (this IS public) kim@acme.io

? Paste your API key: › {h32}
✔ Saved to ~/.config/acme/config.json

child.expect("assword:")
child.sendline("{p}")

tmux send-keys -t deploy 'sudo systemctl restart app' Enter
tmux send-keys -t deploy '{p}' Enter

: 1767261600:0;mysql -h 10.0.2.4 -u report -p'{p}' sales

app       4121  0.3  1.2 812344 98120 ?  Sl  09:14  0:07 java -Dspring.datasource.password={p} -jar app.jar

https://files.acme.io/dl/report.pdf?md5={w22}&expires=1767261600

https://firebasestorage.googleapis.com/v0/b/acme.appspot.com/o/payroll.pdf?alt=media&token={u}

https://swift.acme.io/v1/AUTH_ops/b/dump.sql?temp_url_sig={h40}&temp_url_expires=1767261600

http://localhost:3000/callback#access_token={a40}&token_type=bearer&expires_in=3600

https://calendar.google.com/calendar/ical/kim%40acme.io/private-{h32}/basic.ics

rtsp://admin:{p}@192.168.1.64:554/Streaming/Channels/101

ffmpeg -re -i demo.mp4 -c copy -f flv rtmp://live.acme.io/app/{a24}

$ az storage account keys list -n acmelogs -o table
CreationTime          KeyName    Permissions    Value
--------------------  ---------  -------------  ------
2026-01-04T10:00:00Z  key1       FULL           {b86}==

$ aws iam create-access-key --user-name ci --output text
ACCESSKEY⇥AKIA{T12}WXYZ⇥2026-01-04T10:00:00+00:00⇥{b40}⇥Active⇥ci

$ aws apigateway get-api-key --api-key {l10} --include-value
{
    "id": "{l10}",
    "value": "{a40}",
    "name": "partner",
    "enabled": true
}

$ gcloud compute reset-windows-password win-1
ip_address: 34.1.2.3
password:   {p}
username:   kim

$ argocd admin initial-password -n argocd
{a16}
 This password must be only used for first time login.

$ consul acl bootstrap
SecretID:         {u}
Description:      Bootstrap Token (Global Management)
Local:            false

Changed password for user kibana_system
PASSWORD kibana_system = {a20}

Using generated security password: {u}

Postgres cluster acme-db created
  Username:    postgres
  Password:    {p}
  Hostname:    acme-db.internal
  Proxy port:  5432

$ railway variables
║ NODE_ENV        │ production ║
║ SESSION_SECRET  │ {h48} ║

$ kubectl get deploy api -o yaml | grep -A4 env:
        env:
        - name: DB_PASS
          value: {p}
        - name: DB_HOST

"environment": [{"name": "PORT", "value": "8080"}, {"name": "SMTP_PASSWORD", "value": "{p}"}]

{"ParameterKey": "DBMasterPassword", "ParameterValue": "{p}"}

127.0.0.1:6379> CONFIG GET requirepass
1) "requirepass"
2) "{p}"

$ netsh wlan show profile Office key=clear
    Security key           : Present
    Key Content            : {p}

$ op item get staging-db --reveal
Title:       staging-db
Fields:
  username:    app
  password:    {p}

#9 [build 4/7] RUN |1 NPM_TOKEN={u} /bin/sh -c npm ci

2026-01-04T10:02:11.4821Z + curl -sS --user deploy:{p} -T app.war https://repo.acme.io/releases/

ok: [db1] => (item={'name': 'app', 'password': '{p}', 'priv': 'app.*:ALL'})

CREATE MASTER KEY ENCRYPTION BY PASSWORD = '{p}';

EXEC sp_addlinkedsrvlogin 'ERP', 'false', NULL, 'erp_ro', '{p}';

SELECT pgp_sym_decrypt(ssn, '{p}') FROM people LIMIT 5;

UPDATE users SET pw_hash = crypt('{p}', gen_salt('bf')) WHERE email = 'kim@acme.io';

PRAGMA key = '{p}';

db.auth("admin", "{p}")

COPY public.integrations (id, provider, access_token, created_at) FROM stdin;
1⇥crm⇥{h40}⇥2026-01-04 10:00:00
\.

mysql> select name, value from settings;
+---------------+----------------+
| name          | value          |
+---------------+----------------+
| smtp_host     | mail.acme.io   |
| smtp_password | {p} |
+---------------+----------------+

>>> df.head(2)
   id   login        password
0   1     kim  {p}
1   2     lee  {p}

folder,favorite,type,name,login_uri,login_username,login_password,login_totp
Work,,login,Jira,https://jira.acme.io,kim,{p},

  Parameters: {"user"=>{"email"=>"kim@acme.io", "password"=>"{p}"}, "commit"=>"Log in"}

DEBUG loaded config {Host:db Port:5432 User:app Password:{p} SSL:false}

thread 'main' panicked at src/db.rs:41:9: connect failed: Config { user: "app", password: Some("{p}"), port: 5432 }

Traceback (most recent call last):
  File "/srv/sync.py", line 12, in <module>
    conn = pymysql.connect("db", "etl", "{p}", "sales")
pymysql.err.OperationalError: (2003, "Can't connect to MySQL server")

#0 /var/www/db.php(8): PDO->__construct('mysql:host=db;d...', 'shop', '{p}')

10.0.0.4 - - [04/Jan/2026:10:02:11 +0000] "GET /data/2.5/weather?q=Oslo&appid={h32} HTTP/1.1" 200 512

> GET /v1/items HTTP/2
> Host: api.acme.io
> Ocp-Apim-Subscription-Key: {h32}
> Accept: */*

< HTTP/1.1 302 Found
< Set-Cookie: PHPSESSID={l26}; path=/; HttpOnly
< Location: /admin

"headers": [{"name": "accept", "value": "*/*"}, {"name": "x-auth-token", "value": "{h32}"}]

220 files.acme.io FTP ready
USER deploy
331 Please specify the password.
PASS {p}
230 Login successful.

a1 LOGIN kim@acme.io {p}
a1 OK Logged in

AUTH LOGIN
334 VXNlcm5hbWU6
a2ltQGFjbWUuaW8=
334 UGFzc3dvcmQ6
«{p}»
235 2.7.0 Authentication successful

<wsse:UsernameToken><wsse:Username>erp</wsse:Username><wsse:Password Type="PasswordText">{p}</wsse:Password></wsse:UsernameToken>

Driver={ODBC Driver 18 for SQL Server};Server=tcp:sql.acme.io,1433;Uid=app;Pwd={{p}};Encrypt=yes

Connection c = DriverManager.getConnection("jdbc:postgresql://db/app", "app", "{p}");

req.SetBasicAuth("deploy", "{p}")

client.Credentials = new NetworkCredential("noreply@acme.io", "{p}");

const sequelize = new Sequelize("shop", "shop", "{p}", { dialect: "mysql" });

const token = jwt.sign({ sub: user.id }, "{h32}", { expiresIn: "1h" });

const API_KEY: &str = "{h32}";

config :acme, AcmeWeb.Endpoint,
  secret_key_base: "{b64}"

(def db {:dbtype "postgresql" :user "app" :password "{p}"})

request.setValue("{h32}", forHTTPHeaderField: "X-Api-Key")

User.objects.create_superuser("admin", "admin@acme.io", "{p}")

@@ -3,3 +3,3 @@
-SIGNING_KEY = "{h40}"
+SIGNING_KEY = os.environ["SIGNING_KEY"]

deploy/prod.yml-17-  user: app
deploy/prod.yml:18:  pwd: {p}
deploy/prod.yml-19-  pool: 10

sed -i 's/^DB_PASSWORD=.*/DB_PASSWORD={p}/' .env

export ADMIN_PW="${"$"}{ADMIN_PW:-{p}}"

creds for the staging box are deploy / {p}, go ahead

oh sorry wrong password, try {p}

I've reset the admin account. You can sign in with:
- **Email:** admin@acme.io
- **Password:** ´{p}´

the zip is encrypted, {p} should open it

here's the token, don't put it in git
{h40}

mdp du serveur de recette : {p}

oye la contraseña del wifi ahora es {p} jaja

hab das PW auf {p} geändert, probier nochmal

kata sandi databasenya {p} ya

Heslo k databázi je {p}

ось ключ від апі {h32}, перевір

كلمة المرور هي {p}

测试环境 root/{p}，你直接连上去看看

APIキーは {h32} を使ってください

$ kubectl get secret smtp -o jsonpath='{.data}'
{"password":"«{p}»","username":"bWFpbGVy"}

"UserData": {"Value": "«#!/bin/bash
export DB_PASSWORD={p}
systemctl start app
»"}
`);
