import { createHash } from "node:crypto";

// Assembled when the tests run, so that no file holds anything shaped like a token.
export const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const HEX = "0123456789abcdef";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
let calls = 0;

export function noise(length: number, alphabet = ALPHANUMERIC) {
  const bytes = createHash("shake256", { outputLength: length }).update(`${calls++}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

export const pemMarker = (end: string, type = "RSA ") => `-----${end} ${type}PRIVATE ${"KEY"}-----`;
const base64 = (text: string) => Buffer.from(text).toString("base64url");
const token = (kind: string, value: string) => ({ kind, value, text: value });
const within = (kind: string, pattern: string, value: string) => ({ kind, value, text: pattern.replace("§", value) });

/** `value` must not survive when `text` is in a session. */
export const SECRETS = [
  token("anthropic-key", `sk-ant-api03-${noise(40)}-${noise(50)}AA`),
  token("openrouter-key", `sk-or-v1-${noise(64, HEX)}`),
  token("openai-key", `sk-proj-${noise(30)}_${noise(90)}`),
  token("api-key", `sk-${noise(32, HEX)}`),
  token("groq-key", `gsk_${noise(52)}`),
  token("xai-key", `xai-${noise(80)}`),
  token("perplexity-key", `pplx-${noise(48)}`),
  token("cerebras-key", `csk-${noise(48).toLowerCase()}`),
  token("nvidia-key", `nvapi-${noise(64)}`),
  token("replicate-token", `r8_${noise(37)}`),
  token("huggingface-token", `hf_${noise(34)}`),
  token("github-token", `ghp_${noise(36)}`),
  token("github-token", `github_pat_${noise(22)}_${noise(59)}`),
  token("gitlab-token", `glpat-${noise(20)}`),
  token("aws-access-key", `AKIA${noise(16, UPPER)}`),
  token("aws-bedrock-key", `bedrock-api-key-${noise(120)}`),
  token("google-api-key", `AIza${noise(35)}`),
  token("google-oauth-secret", `GOCSPX-${noise(28)}`),
  token("google-oauth-token", `ya29.${noise(90)}`),
  token("slack-token", `xoxb-${noise(12, "123456789")}-${noise(24)}`),
  within("slack-webhook", "https://§", `hooks.slack.com/services/T${noise(8, UPPER)}/B${noise(8, UPPER)}/${noise(24)}`),
  within("discord-webhook", "https://§", `discord.com/api/webhooks/${noise(18, "123456789")}/${noise(68)}`),
  token("stripe-key", `sk_live_${noise(24)}`),
  token("stripe-webhook-secret", `whsec_${noise(32)}`),
  token("npm-token", `npm_${noise(36)}`),
  token("pypi-token", `pypi-AgE${noise(80)}`),
  token("docker-token", `dckr_pat_${noise(27)}`),
  token("sendgrid-key", `SG.${noise(22)}.${noise(43)}`),
  token("shopify-token", `shpat_${noise(32, HEX)}`),
  token("digitalocean-token", `dop_v1_${noise(64, HEX)}`),
  token("databricks-token", `dapi${noise(32, HEX)}`),
  token("linear-key", `lin_api_${noise(40)}`),
  token("notion-token", `ntn_${noise(46)}`),
  token("atlassian-token", `ATATT3${noise(180)}`),
  token("supabase-key", `sbp_${noise(40, HEX)}`),
  token("sentry-token", `sntryu_${noise(64, HEX)}`),
  token("vault-token", `hvs.${noise(90)}`),
  token("tailscale-key", `tskey-auth-${noise(12)}-${noise(32)}`),
  token("telegram-token", `${noise(10, "123456789")}:AA${noise(33)}`),
  token("age-key", `AGE-SECRET-KEY-1${noise(58, UPPER)}`),
  token("jwt", `${base64('{"alg":"HS256"}')}.${base64('{"sub":"1"}')}.${noise(43)}`),
  within("private-key", `${pemMarker("BEGIN")}\n${noise(64)}\n§\n${noise(10)}==\n${pemMarker("END")}`, noise(64)),
  within("url-password", "postgres://app:§@db.internal:5432/app", noise(14)),
  within("authorization", "Authorization: Bearer §", noise(30)),
  within("cookie", "Cookie: theme=dark; sid=§", noise(32, HEX)),
  within("secret", "aws_secret_access_key = §", `${noise(20)}/${noise(9)}+${noise(9)}`),
  within("password", "DB_PASSWORD=§", `${noise(6)}!7#${noise(4)}`),
  within("token", "  auth_token: §", noise(40, HEX)),
  within("api-key", '{"apiKey": "§"}', noise(24)),
];
