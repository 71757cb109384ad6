import { type Hit, WORD_START } from "../hit.ts";
import type { Rule } from "../rule.ts";
import { isPlaceholder, looksRandom } from "../value-looks.ts";

// To add a vendor, add a line. Its cues are pieces, in lower case, of which each token has one near its start.
// Scanning stays linear because a shape's only unbounded repeat is its last part, where it can no longer fail.
// The first shape that fits names the kind, so the narrow `sk-` ones come before the wide one.
const SHAPES: [kind: string, cues: string, shape: RegExp][] = [
  ["anthropic-key", "sk-", /sk-ant-[\w-]{20}[\w-]*/],
  ["openrouter-key", "sk-", /sk-or-v\d-[\w-]{20}[\w-]*/],
  ["openai-key", "sk-", /sk-(?:proj|svcacct|admin|None)-[\w-]{20}[\w-]*|sk-[A-Za-z0-9]{20}T3BlbkFJ\w*/],
  ["api-key", "sk-", /sk-(?:[a-z]{2,8}-){0,2}[A-Za-z0-9]{20}[\w-]*/],
  ["groq-key", "sk_", /gsk_[A-Za-z0-9]{40}\w*/],
  ["xai-key", "xai-", /xai-[A-Za-z0-9]{40}\w*/],
  ["perplexity-key", "pplx-", /pplx-[A-Za-z0-9]{40}\w*/],
  ["cerebras-key", "sk-", /csk-[a-z0-9]{40}\w*/],
  ["nvidia-key", "nvapi-", /nvapi-[\w-]{40}[\w-]*/],
  ["replicate-token", "r8_", /r8_[A-Za-z0-9]{35}\w*/],
  ["huggingface-token", "hf_", /hf_[A-Za-z0-9]{30}\w*/],
  ["github-token", "ghp_ gho_ ghu_ ghs_ ghr_ _pat_", /gh[pousr]_[A-Za-z0-9]{30}\w*|github_pat_\w{30}\w*/],
  [
    "gitlab-token",
    "glpat- glptt- gldt- glrt- glcbt- gloas- glft- glimt- glagent- glsoat-",
    /gl(?:pat|ptt|dt|rt|cbt|oas|ft|imt|agent|soat)-[\w-]{20}[\w-]*(?:\.[0-9a-z]{2}\.[0-9a-z]{9})?/,
  ],
  ["aws-access-key", "akia asia abia acca", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/],
  [
    "aws-bedrock-key",
    "absk bedrock-api",
    /(?:ABSKQmVkcm9ja0FQSUtleS|bedrock-api-key-)[A-Za-z0-9+/]{40}[A-Za-z0-9+/=]*/,
  ],
  ["google-api-key", "aiza", /AIza[\w-]{30}[\w-]*/],
  ["google-oauth-secret", "gocspx-", /GOCSPX-[\w-]{20}[\w-]*/],
  ["google-oauth-token", "ya29. 1//0", /ya29\.[\w.-]{20}[\w.-]*|1\/\/0[\w-]{40}[\w-]*/],
  ["slack-token", "xox xapp-", /(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{10}[A-Za-z0-9-]*/],
  ["slack-webhook", "hooks.slack", /hooks\.slack\.com\/(?:services|workflows|triggers)\/[\w/]{20}[\w/]*/],
  ["discord-webhook", "/api/webhooks", /discord(?:app)?\.com\/api\/webhooks\/\d{10,24}\/[\w-]{30}[\w-]*/],
  ["stripe-key", "sk_ rk_", /[sr]k_(?:live|test)_[A-Za-z0-9]{16}\w*/],
  ["stripe-webhook-secret", "whsec_", /whsec_[A-Za-z0-9+/]{24}[A-Za-z0-9+/=]*/],
  ["npm-token", "npm_", /npm_[A-Za-z0-9]{30}\w*/],
  ["pypi-token", "pypi-", /pypi-AgE[\w-]{40}[\w-]*/],
  ["docker-token", "_pat_ _oat_", /dckr_[po]at_[\w-]{20}[\w-]*/],
  ["sendgrid-key", "sg.", /SG\.[\w-]{16,32}\.[\w-]{30}[\w-]*/],
  ["shopify-token", "shpat_ shpca_ shppa_ shpss_", /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}\w*/],
  ["digitalocean-token", "_v1_", /do[opr]_v1_[a-f0-9]{64}\w*/],
  ["databricks-token", "dapi", /dapi[a-f0-9]{32}\w*/],
  ["linear-key", "lin_api_", /lin_api_[A-Za-z0-9]{32}\w*/],
  ["notion-token", "ntn_", /ntn_[A-Za-z0-9]{40}\w*/],
  ["atlassian-token", "atatt3", /ATATT3[\w=-]{40}[\w=-]*/],
  ["supabase-key", "sbp_ sb_secret_", /sbp_[a-f0-9]{40}\w*|sb_secret_[\w-]{20}[\w-]*/],
  ["sentry-token", "sntry", /sntry[su]_[\w+/=]{40}[\w+/=]*/],
  ["vault-token", "hvs. hvb. hvr.", /hv[sbr]\.[\w-]{24}[\w-]*/],
  ["tailscale-key", "tskey-", /tskey-[a-z]{3,8}-[\w-]{20}[\w-]*/],
  ["telegram-token", ":aa", /(?:bot)?\d{8,10}:AA[\w-]{32}[\w-]*/],
  ["age-key", "age-secret", /AGE-SECRET-KEY-1[A-Z0-9]{58}/],
  ["jwt", "eyj", /eyJ[\w-]{7}[\w.-]*/],
];

const ANY_SHAPE = new RegExp(`${WORD_START}(?:${SHAPES.map(([, , shape]) => `(${shape.source})`).join("|")})`, "y");
const CUES = [...new Set(SHAPES.flatMap(([, cues]) => cues.split(" ")))];
const LONGEST_BEFORE_CUE = 16;

/** Tokens that say by their shape who issued them. */
export const TOKEN_SHAPES: Rule = { cues: CUES, find: findTokenShapes };

function* findTokenShapes(text: string, cues: readonly number[]): Generator<Hit> {
  let at = 0;
  for (const cue of cues) {
    let match: RegExpExecArray | null = null;
    for (at = Math.max(at, cue - LONGEST_BEFORE_CUE); at <= cue && !match; at = match ? ANY_SHAPE.lastIndex : at + 1) {
      ANY_SHAPE.lastIndex = at;
      match = ANY_SHAPE.exec(text);
    }
    if (!match) continue;
    const [kind] = SHAPES[match.indexOf(match[0], 1) - 1] as (typeof SHAPES)[0];
    let end = match.index + match[0].length;
    while (text[end - 1] === ".") end--;
    const token = text.slice(match.index, end);
    if (kind === "jwt" ? isJwt(token) : !isSample(token)) yield { kind, start: match.index, end };
  }
}

/** Any base64 JSON starts like a JWT; only a JWT goes on to a second and a third part. */
function isJwt(token: string): boolean {
  const [, payload, signature] = token.split(".", 3);
  return payload !== undefined && Boolean(signature || payload.startsWith("eyJ"));
}

/** A documentation sample: the prefix, then only x's or words such as "your-key-here". */
function isSample(token: string): boolean {
  const tail = token.slice(-16);
  return /^[xX0_-]+$/.test(tail) || (!looksRandom(tail) && /your[_-]|[_-]here$/i.test(token) && isPlaceholder(token));
}
