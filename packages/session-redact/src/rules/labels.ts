import { wordsOf } from "./value-looks.ts";

/** Last words of a label or field whose value is random but opens nothing. */
const PUBLIC_LABEL = new RegExp(
  String.raw`(?:^| )(?:${`ids?|(?:commit|user|trace|request|job|build)id|uid|uuid|guid|sid|oid|
  rev|revision|ref|commit|hash|hashes|sha|md|h|digest|checksum|sum|integrity|etag|
  fingerprint|thumbprint|signature|sig|nonce|salt|cursor|after|before|marker|version|boundary|base|mappings|encrypted content|opaque|challenge|
  (?:page|next|continuation|sync) token|(?:public|pub|host|cache|idempotency|site|publishable|socket) ?key|pubkey|peer|rsa|nistp|ed|
  cert|certificate|address|branch|name|slug|model|session|request|trace|call|class|image|data|kid|n|x|y`.replace(
    /\s*\n\s*/g,
    "",
  )})(?: \d+)*$`,
);
const LABEL =
  /(?<![\w -])([\w -]*\w)[\\"'`*\]]{0,9} {0,20}(?:[:=,(]|:=|===?|=>| is)?(?:(?<=:)\r?\n)?[ \t[]{0,20}[\\"'`]{0,8}$/;
const REACH = 48;

/** The words that name the value which follows `before`, as in `request id: `. */
export function labelBefore(before: string): string {
  return LABEL.exec(before.slice(-REACH))?.[1] ?? "";
}

export function isPublicLabel(label: string): boolean {
  return label !== "" && PUBLIC_LABEL.test(wordsOf(label.slice(-REACH)).join(" "));
}
