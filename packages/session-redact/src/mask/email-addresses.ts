const DOMAIN = /(?:@|%40)((?:[A-Za-z\d-]{1,63}\.){0,8}(?:[A-Za-z\d-]{1,63}|\(none\)))/g;
const LOCAL_PART = /[\p{sc=Latin}\d_](?:[\p{sc=Latin}\d_.+-]|(?<=\b[odOD])'){0,63}$/u;
/** Any ending is taken between angle brackets. Elsewhere `name@file.ext` and `a@b.field` are as likely. */
const KNOWN_ENDING =
  /\.(?:(?!js|ts|go|py|md|rb)[a-z]{2}|com|org|net|edu|gov|mil|int|info|biz|name|pro|dev|app|xyz|tech|cloud|email|mail|online|site|studio|team|works|systems|software|digital|agency|company|group|design|health|lan|home|corp|local|localdomain|internal|example|test|invalid|COM|ORG|NET|EDU)$/;
const NOBODY = /^(?:git|no-?reply)$/;

/** Shows each e-mail address as `[email]`, but for those in `allowed`. */
export function hideEmailAddresses(text: string, allowed: readonly string[] = []): string {
  if (!text.includes("@") && !text.includes("%40")) return text;
  let hidden = "";
  let done = 0;
  for (const { 0: rest, 1: domain = "", index } of text.matchAll(DOMAIN)) {
    const end = index + rest.length;
    if (!KNOWN_ENDING.test(domain) && (text[end] !== ">" || !/^[A-Za-z]/.test(domain))) continue;
    const before = text.slice(Math.max(done, index - 80), index);
    // What an escape or a colour code ends with is no part of the name.
    const name = LOCAL_PART.exec(before.replace(/\\(?:[nrt]|u[\da-f]{4})|%[\dA-F]{2}|\[[\d;]*m/g, " "))?.[0];
    if (!name || NOBODY.test(name) || allowed.includes(name + rest)) continue;
    const start = index - name.length;
    const isUrlLogin = /:\/\/[^\s/]*$/.test(before) && !/[?&=]/.test(before.slice(before.lastIndexOf("://")));
    if (isUrlLogin || (!KNOWN_ENDING.test(domain) && text[start - 1] !== "<")) continue;
    hidden += `${text.slice(done, start)}[email]`;
    done = end;
  }
  return hidden + text.slice(done);
}
