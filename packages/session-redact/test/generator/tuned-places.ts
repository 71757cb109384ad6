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
`);
