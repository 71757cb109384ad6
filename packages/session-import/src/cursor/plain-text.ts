import type { JsonObject } from "@baton/session-format";

// The first transcripts were plain text with no escapes, so a marker counts only where Cursor would have put one.

const SPEAKER = /(?<=^|\n *\n)(user|assistant): *\n/;
const CALL = /(?:^|\n)\[Tool call\] (\S+) *(?=\n|$)/;
const ENDINGS = /(?:\n\n?(?:\[Tool result\]|Turn ended: )[^\n]*)+\n*$/;
/** Other lines of this shape are part of the value above, as in a file of YAML or CSS. */
const ARGUMENT =
  /\n {2}(path|file_path|target_file|target_directory|working_directory|command|contents|old_string|new_string|replace_all|code_edit|instructions|explanation|pattern|glob_pattern|query|todos|merge|is_background|required_permissions): /;
const ANY_ARGUMENT = /\n {2}([\w-]+): /;
const HOLDS_CODE = /\n {2}(contents|old_string|new_string|code_edit): /;

/** The records that a transcript of today would have. */
export function recordsInText(text: string): JsonObject[] {
  const [, ...pieces] = text.replaceAll("\r\n", "\n").trimStart().split(SPEAKER);
  return pairsOf(pieces).map(([role, body]) => ({
    role,
    message: { content: role === "user" ? [{ type: "text", text: body.trim() }] : replyParts(body) },
  }));
}

function replyParts(body: string): JsonObject[] {
  const [said = "", ...calls] = body.replace(ENDINGS, "").replace(/\n\n$/, "").split(CALL);
  const [, thinking, text = said] = /^<think>(.*?)<\/think>(.*)$/s.exec(said) ?? [];
  return [
    { type: "reasoning", text: thinking?.trim() },
    { type: "text", text: text.trim() },
    ...pairsOf(calls).map(([name, lines]) => ({ type: "tool_use", name, input: argumentsIn(lines) })),
  ];
}

function argumentsIn(lines: string): JsonObject {
  const [, ...pieces] = lines.split(HOLDS_CODE.test(lines) ? ARGUMENT : ANY_ARGUMENT);
  const args = new Map<string, string>();
  let last = "";
  for (const [name, value] of pairsOf(pieces)) {
    // No argument comes twice.
    if (args.has(name)) args.set(last, `${args.get(last)}\n  ${name}: ${value}`);
    else {
      args.set(name, value);
      last = name;
    }
  }
  return Object.fromEntries(Array.from(args, ([name, value]) => [name, typed(name, value)]));
}

function typed(name: string, value: string): unknown {
  try {
    return /^(todos|merge|replace_all|offset|limit)$/.test(name) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const pairsOf = (pieces: string[]): [string, string][] =>
  pieces.flatMap((piece, at) => (at % 2 === 0 ? [[piece, pieces[at + 1] ?? ""] as [string, string]] : []));
