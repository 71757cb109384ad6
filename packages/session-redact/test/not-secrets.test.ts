import { expect, it } from "vitest";
import { textRedactor } from "../src/index.ts";
import { generate, places } from "./generator/generate.ts";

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

it.each([CODE, IDS_AND_HASHES, PROSE_AND_COMMANDS].flatMap(places))("leaves %j alone", (template) => {
  const redact = textRedactor();
  for (let seed = 0; seed < 20; seed++) {
    const { text } = generate(template, seed);
    expect(redact(text)).toBe(text);
  }
});
