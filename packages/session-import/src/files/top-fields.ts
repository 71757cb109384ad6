import { closingQuote } from "@baton/session-format";

const LONGEST_VALUE = 64;

/**
 * The top-level keys of a JSON object that may be cut off anywhere. A key maps to its value if that is a short string,
 * and otherwise to "".
 */
export function topFields(json: string): Map<string, string> {
  const fields = new Map<string, string>();
  if (!/^\s*\{/.test(json)) return fields;
  const token = /["{}[\],]/g;
  let depth = 0;
  let key: string | undefined;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [char] = match;
    if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") {
      if (--depth === 0) break;
    } else if (char === ",") key = depth === 1 ? undefined : key;
    else {
      const end = closingQuote(json, match.index);
      if (end === json.length) break;
      token.lastIndex = end + 1;
      if (depth !== 1) continue;
      const text = end - match.index > LONGEST_VALUE ? "" : json.slice(match.index + 1, end);
      fields.set(key ?? text, key === undefined ? "" : text);
      key ??= text;
    }
  }
  return fields;
}
