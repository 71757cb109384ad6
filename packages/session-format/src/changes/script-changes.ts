import { type FileChange, hunkOf } from "./file-change.ts";
import { unescaped } from "./shell-commands.ts";

export interface StringLiteral {
  text: string;
  /** The code between the literal before and this one. */
  lead: string;
}

/** Comments are matched too, so that an apostrophe in one opens no string. */
const LITERAL =
  /^[ \t]*(?:#|\/\/)[^\n]*|("""|''')((?:\\.|[^\\])*?)\1|(["'])((?:\\.|[^\\\n])*?)\3|`((?:\\.|[^\\`])*)`/gms;
const WRITES = /\.write(?:_text|lines)?\(|\b(?:write|append)File(?:Sync)?\(/;
const ONLY_PRINTS = /\bstd(?:out|err)\.write\(/g;
const PATH = /^[\w@~./-]*(?:\/[\w.-]+|[\w-]\.[a-z]\w{0,7})$/i;
const OPENS = /(?:\b(?:Path|open|\w+File(?:Sync)?)\(|\b(?:p|f|\w*(?:path|file)\w*)\s*=)\s*$/i;
const SOUGHT =
  /(?:\.(?:replace|replaceAll|sub|index|r?find|indexOf|split|count|includes|startswith)\(|\b(?:old|before|needle|anchor|marker|search|pattern|target)\w*\s*=)\s*r?$/i;
const NO_CONTENT =
  /(?:\b(?:print|log|error|exit|SystemExit|\w*Error|require|import)\s*\(|\b(?:if|not|assert|from)|encoding\s*=)\s*f?$/;

/** The strings of a Python or JavaScript program, in order. */
export function stringLiterals(script: string): StringLiteral[] {
  let end = 0;
  return Array.from(script.matchAll(LITERAL)).flatMap((match) => {
    const lead = script.slice(Math.max(end, match.index - 60), match.index);
    const text = match[2] ?? match[4] ?? match[5];
    end = match.index + match[0].length;
    return text === undefined ? [] : { text: /(?:\br|String\.raw)$/.test(lead) ? text : unescaped(text), lead };
  });
}

/** A program that writes files usually holds the new text as a string, after the path and any text that it replaces. */
export function scriptChanges(script: string): FileChange[] {
  if (!WRITES.test(script.replace(ONLY_PRINTS, ""))) return [];
  const literals = stringLiterals(script);
  const isPath = ({ text, lead }: StringLiteral): boolean => text.length < 300 && PATH.test(text) && OPENS.test(lead);
  const changes: FileChange[] = [];
  let path = literals.find(isPath)?.text ?? "";
  let before = "";
  for (const [at, literal] of literals.entries()) {
    const { text, lead } = literal;
    const next = literals[at + 1];
    // A helper of the script's own is called as `edit(path, old, new)` or `edit(old, new)`.
    const startsPair = !before && /^\s*,\s*r?$/.test(next?.lead ?? "") && !/^\s*,/.test(literals[at + 2]?.lead ?? "");
    if (isPath(literal) || (!before && text.length < 300 && PATH.test(text) && text.includes("/"))) path = text;
    else if (NO_CONTENT.test(lead) || /^([rwa][bt+]?|utf-?8)$/i.test(text)) continue;
    else if (SOUGHT.test(lead) || (startsPair && /[(,]\s*r?$/.test(lead) && !/^utf-?8$/i.test(next?.text ?? "")))
      before = text;
    else {
      const kind = before ? "fragment" : /\.(replace|sub)\w*\(/.test(script) ? "lines" : "content";
      if (before || text.trim()) changes.push({ path, kind, hunks: [hunkOf(before, text)], everywhere: !!before });
      before = "";
    }
  }
  return changes;
}
