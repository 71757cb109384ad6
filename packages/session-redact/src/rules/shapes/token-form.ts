import { isPatterned, oddness } from "../randomness.ts";
import { ODDNESS, SHARE, SHORTEST } from "../thresholds.ts";
import { wordsOf } from "../value-looks.ts";

/** How sure a run's own form makes it a token. A `marked` one has a prefix such as `sk_`; a `faint` one is short or plain hex. */
export type TokenForm = "marked" | "clear" | "faint";

const KEY_WORDS = new Set("sk pat key apikey api token tok tkn secret sec live auth access private".split(" "));
/** Prefixes of ids, hashes and names that end in one. */
const ID_WORDS = new Set(
  `id ids uuid guid sha md blake hash digest checksum commit rev tree blob etag git nonce pub public
  call toolu srvtoolu mcptoolu tooluse tool msg message req request resp response chatcmpl cmpl gen rs ws ig ctc
  ses sess session prt part thread conv conversation turn item asst agent subagent task job run step batch file plan todo
  checkpoint snapshot rollout backup trace span event evt log error err build deploy deployment dpl prj artifact chunk
  cache tmp temp worktree branch container pod node pvc volume vol instance image ami layer sandbox workspace project
  proj org team user acct account cus customer sub price pi pm ch seti si ft txn order invoice doc page record row boundary test`.split(
    /\s+/,
  ),
);
/** How images, archives, fonts, programs, certificates and public keys start in base64. */
const DATA =
  /^(?:iVBORw0K|\/9j\/|R0lGOD|UklGR|JVBER|UEsDB|H4sI|AGFzbQ|d09G|f0VMR|AAAA[BCE]\w{1,2}[NV]|AAABAA|MII|MIG|MFk|MCow)/;
const PUBLIC_NAME =
  /^(?:[A-Z]{1,6}_(?:[kl][wA]|lQ)[ADH]|Qm\w{44}$|baf[ky]\w{50}|0x[\da-fA-F._p+-]+$|v\d+\.\d+\.\d|\d+\.\d{8}|0[01][\dA-HJKMNP-TV-Z]{24}$|c[i-n][a-z\d]{23}$|age1|fc_[\da-f]{40}|[a-z]+_01[\dA-Za-z]{22}(?:[\dA-Z]{2})?$|[\d.]+[eE][+-]?\d+$|_+Z[NSTKL\d]|_R[NI])/;
const FILE_OR_HOST =
  /\.(?:[a-z][a-z\d]{0,3}|jsonl|local|internal|service|scope|patch|woff2|sqlite3?|[a-z]{5,9}\.[a-z]{2,3})$/;
/** Words, then an abbreviation in capitals: `cpu.HasAVX512VNNI`. */
const MEMBER = /^(?:\w{1,12}\.)+(?:[A-Z][a-z]{1,12}){1,3}[A-Z]{2}[A-Z\d]{4,20}(?:[A-Z]?[a-z]{3,}\d*){0,3}$/;
/** A name that a code generator made unique with a short hash. */
const GENERATED_NAME = /^(?!.*(?:[Kk]ey|[Tt]oken|[Ss]ecret))[a-z]+(?:[A-Z][a-z]+)+_[\da-f]{16}$/;
/** An SVG path: its commands' letters among numbers. */
const DRAWING = /^(?=.*[hlmsvz])(?:[\d.+-]{0,40}[achlmqstvz]{1,2}(?=[\d.-]|$))+[\d.+-]*$/i;
const REGION = /^[a-z]+_[\w-]+\.(?:eu|us)$/;
export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const HEX = /[\da-f]{24,}|[\dA-F]{24,}/;
/** Object ids, MD5, SHA-1 and SHA-2. */
export const HASH_LENGTHS = new Set([24, 32, 40, 64, 128]);
const PREFIX = /^(?:[A-Za-z][A-Za-z\d]{0,11}[_.-]{1,2}){1,4}/;
/** Licence and recovery keys. */
const GROUPS = /^(?:[A-Z\d]{4,12}-){3,}[A-Z\d]{4,8}$/;
const NAMED_PART = /^(?:[A-Za-z][a-z]*(?:[A-Z][a-z]+)*|[A-Z]+)\d*$/;
/** Past this, random text without a prefix is data. */
const LONGEST_BARE = 1200;
const SAMPLE = 200;
const ODD = 0.36;
/** How much less odd its longest part may be, and how much odder a short token has to be. */
const LEEWAY = { onePart: 0.1, short: 0.08 };

/** Undefined for words, paths, hashes, ids and data. */
export function tokenForm(run: string): TokenForm | undefined {
  const text = run.slice(0, SAMPLE);
  if (isName(run)) return undefined;
  const prefix = prefixOf(text);
  const body = text.slice(prefix.length).replace(/A{6,}/, "A");
  if (body.includes("/") && !isBase64(body)) return undefined;
  if (!prefix && (DATA.test(text) || run.length > (/[g-z]/i.test(text) ? LONGEST_BARE : 256))) return undefined;
  const words = prefix.split(/[_.-]/).flatMap((part) => (NAMED_PART.test(part) ? wordsOf(part) : []));
  const marked = words.some((word) => KEY_WORDS.has(word)) && !words.some((word) => /^(?:pub|public|id)$/.test(word));
  // Ids are shorter than this, unless they are hex.
  if (!marked && isIdPrefix(words, text))
    return /^(?=.*[g-z])[\w-]{40,}$/.test(body) && !UUID.test(body) && isRandom(body) ? "faint" : undefined;

  const hex = (UUID.exec(body) ?? HEX.exec(body))?.[0];
  // After a key's prefix, short groups may look like more of the prefix.
  if (marked && /(?:-[a-z\d]{5,8}){4}$/.test(text) && oddness(text.slice(-24)) > ODD + 0.1) return "marked";
  if (/^[a-z]{2,8}_(?=.*\d)(?=.*[a-f])[\da-f]{14,23}$/.test(text)) return isPatterned(body) ? undefined : "faint";
  const shortest = marked
    ? SHORTEST.marked
    : prefix || (/[a-z]/.test(body) && /[A-Z]/.test(body) && oddness(body) > ODDNESS.random)
      ? SHORTEST.key
      : SHORTEST.bare;
  if (!(hex ? isHexKey(hex, body, prefix) : body.length >= shortest && isRandom(body))) return undefined;
  if (marked) return "marked";
  if (isIdentifier(body)) return oddness(body) > ODDNESS.identifier ? "faint" : undefined;
  // Vendors' prefixes are short. A longer one before a hash is more often a name, as of a cache or a release.
  if (prefix) return hex && prefix.length > SHORTEST.part && !/_$/.test(prefix) ? "faint" : "clear";
  return run.length >= SHORTEST.token && /[g-z]/i.test(body) ? "clear" : "faint";
}

/** Whether a word's start or end says that it is a name, an id or data. */
export function isRecognised(word: string): boolean {
  return isName(word) || DATA.test(word) || isIdPrefix(wordsOf(/^[A-Za-z]+[_:./-]/.exec(word)?.[0] ?? ""), word);
}

function isName(run: string): boolean {
  const text = run.slice(0, SAMPLE);
  return (
    (FILE_OR_HOST.test(run.slice(-16)) && !REGION.test(run)) ||
    [PUBLIC_NAME, MEMBER, GENERATED_NAME, DRAWING].some((name) => name.test(text))
  );
}

function isIdPrefix(words: string[], text: string): boolean {
  // In `acme_org_…` a vendor comes first and says what the key is for. `test_…` is a payment key's mode.
  const telling = text.includes("_") && !UUID.test(text) ? words.slice(0, 1) : words;
  return telling.some((word) => ID_WORDS.has(word) && (word !== "test" || words.length > 2));
}

/** The leading parts that a person named, such as `acme_live_`. */
function prefixOf(text: string): string {
  const lead = PREFIX.exec(text.slice(0, UUID.exec(text)?.index))?.[0] ?? "";
  const parts = lead.split(/(?<=[_.-])(?![_.-])/);
  const random = parts.findIndex(
    (part, at) =>
      oddness(part) > ODD && (part.length > SHORTEST.part || (at > 0 && /[a-z][A-Z]|[A-Z].*[a-z].*\d/.test(part))),
  );
  return parts.slice(0, random === -1 ? undefined : random).join("");
}

/** Abbreviations and version numbers make a name odd, as in `AwsSdkSigV4Config`, but most of it is still words. */
function isIdentifier(text: string): boolean {
  const words = text.match(/(?:^[a-z]|[A-Z])[a-z]{2,}|SHA\d*|AES\d*|RSA|PKCS\d*|X509/g) ?? [];
  return /[A-Z]/.test(text) && words.join("").length > text.length * SHARE.identifier && oddness(text) < ODDNESS.random;
}

function isBase64(text: string): boolean {
  const names = text.split("/");
  const isWord = (name: string): boolean => /^[A-Z]?[a-z]{3,}$/.test(name) && oddness(name) < ODDNESS.word;
  const isMixed = /[A-Z].*[A-Z].*[A-Z]/.test(text) && /[a-z]/.test(text);
  return isMixed && !/[_.~-].*\/|\/.*[_.~-]/.test(text) && names.length < text.length / 6 && !names.some(isWord);
}

function isHexKey(hex: string, body: string, prefix: string): boolean {
  if (isPatterned(hex) || body.includes("..")) return false;
  if (prefix) return true;
  const rest = body.replace(hex, "");
  if (!rest) return hex.length > SHORTEST.hexId && !hex.includes("-") && !HASH_LENGTHS.has(hex.length);
  // Words, dates, counters and more ids beside a hash or UUID make a longer name, not a key.
  return !/^[\d.T_-]*$|(?:^|[._-])(?=[a-f]*[g-z])[a-z]{3,}(?:$|[._-])|^\d{4}-\d\d-|^00-/.test(rest) && !UUID.test(rest);
}

function isRandom(body: string): boolean {
  if (/^[\da-f_.-]+$/.test(body) || isPatterned(body)) return false;
  if (GROUPS.test(body)) return oddness(body) > ODD + 0.1 && /\d[A-Z]/.test(body);
  const longest = body.split(/[_.~+/-]/).reduce((a, b) => (b.length > a.length ? b : a));
  const isMixed = /[a-z][A-Z]/.test(body) && /[A-Z][A-Z\d]|\d[A-Za-z]/.test(body);
  if (
    longest.length <
      (isMixed ? (oddness(body) > ODDNESS.random ? SHORTEST.madeUp : SHORTEST.part + 1) : SHORTEST.key) ||
    oddness(longest) < ODD - LEEWAY.onePart
  )
    return false;
  // The shorter the text, the likelier an abbreviation is odd by chance.
  return oddness(body) >= (body.length < SHORTEST.longToken ? ODD + LEEWAY.short : ODD);
}
