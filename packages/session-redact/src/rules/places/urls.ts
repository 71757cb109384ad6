import { type Hit, hitOn } from "../hit.ts";
import { oddness } from "../randomness.ts";
import { lineRule, type Rule } from "../rule.ts";
import { ODDNESS, SAMPLE, SHORTEST } from "../thresholds.ts";
import { isPlaceholder, looksRandom, mixesLettersAndDigits } from "../value-looks.ts";

// The password runs to the last @ before the host, as it does for a URL parser.
const URL_LOGIN = /:\/\/([^\s:/"'`<>]{0,200}?)(?::([^\s/"`<>]{1,400}))?@(?=[\w[$])/dg;
/** Go's MySQL driver and Oracle write a login without `://`. */
const DRIVER_LOGIN =
  /@(?:(?:tcp|unix)\((?<=\w:([^\s:"'`]{4,100})@\w+\()|(?=[\w/(])(?<=(?:thin:|oci:|(?:sqlplus|sqlldr|expdp|impdp|connect|CONNECT)(?: -\w+)? )\w{1,40}\/([^\s"'`]{4,100})@))/dg;
const URL_REST = /:\/\/[^\s"'`<>)\]]{16,2000}/g;
/** Addresses that are themselves the permission to post, sign in or use an API. */
const CAPABILITY =
  /hook|trigger|\/bot|notif|[/-]ping\b|heartbeat|ingest|intake|inbound|incoming|receiver|callback|integration|^:\/\/[\w.-]+\/(?:live2?|app)\/(?=[\w-]+$)|invit|reset|magic|verify|confirm|unsubscribe|\/(?:key|token|secret|private|push|send)\b|infura\.|alchemy|quiknode|\brpc\./i;
/** An id follows the name of what it is an id of. What follows an API's version at once is its key. */
const AFTER_VERSION = /(?<=\/(?:v\d{1,2}|api)\/)(?![a-z]+_)[\w-]{20,}/;
const SEGMENT = /(?<=[/@=])[\w~-]{16,}|(?=[A-Za-z\d]{6,15}\/?$)(?<=(?:\/\/hooks?\.|\/deploy\/).*\/)[A-Za-z\d]+/g;
const PARAMETER =
  /(?:[?&#;~]|\\u0026)(?:[\w-]{0,24}(?:sig|signature|hmac|credential)|md5|code|key|appid|jwt|sessionid|jsessionid|sid|ticket|access_?key)=([\w%+/.~=-]{16,2000})/dgi;

/** Passwords in URLs, the signatures of signed ones, and the secret part of a webhook's. */
export const URLS: Rule[] = [
  lineRule(["://"], findInUrls),
  lineRule(["@tcp(", "@unix(", "oracle:", "sqlplus", "sqlldr", "expdp", "impdp", "connect "], findDriverLogins),
  lineRule(
    ["sig=", "signature=", "hmac=", "credential=", "md5=", "code=", "key=", "id=", "jwt=", "ticket="],
    findParameters,
  ),
];

function* findDriverLogins(text: string): Generator<Hit> {
  for (const match of text.matchAll(DRIVER_LOGIN)) {
    const group = match[1] ? 1 : 2;
    if (!isPlaceholder(match[group] as string)) yield hitOn("url-password", match, group);
  }
}

function* findParameters(text: string): Generator<Hit> {
  for (const match of text.matchAll(PARAMETER)) {
    if (isGenerated(match[1] as string)) yield hitOn("url-secret", match, 1);
  }
}

function* findInUrls(text: string): Generator<Hit> {
  for (const match of text.matchAll(URL_LOGIN)) {
    const [, user = "", password] = match;
    if (password && !isPlaceholder(password) && !/^\d+[?#,]/.test(password)) yield hitOn("url-password", match, 2);
    else if (looksRandom(user) && mixesLettersAndDigits(user) && !isPlaceholder(user)) yield hitOn("token", match, 1);
  }
  for (const { 0: url, index } of text.matchAll(URL_REST)) {
    const named = url.search(CAPABILITY);
    const from = named === -1 ? Math.max(url.search(AFTER_VERSION) - 1, -1) : named;
    // A repository's files can be about hooks, and their addresses hold commit hashes.
    if (from === -1 || /\/(?:blob|tree|commits?|compare|pull|raw)\/|githubusercontent/.test(url)) continue;
    for (const segment of url.matchAll(SEGMENT)) {
      const start = index + segment.index;
      if (
        segment.index > from &&
        (isGenerated(segment[0]) || (segment[0].length < SHORTEST.key && oddness(segment[0]) > ODDNESS.placed))
      )
        yield { kind: "url-secret", start, end: start + segment[0].length };
    }
  }
}

function isGenerated(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  return oddness(sample) > ODDNESS.placed && looksRandom(sample) && !isPlaceholder(sample);
}
