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
`);
