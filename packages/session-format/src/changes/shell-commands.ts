/** One simple command of a shell script, with its quotes taken off. Nothing is expanded. */
export interface ShellCommand {
  words: string[];
  /** Its here-document or here-string. */
  input?: string;
  /** The file that its output goes to. */
  output?: { path: string; appends: boolean };
  /** The command whose output it reads. */
  pipedFrom?: ShellCommand;
}

const TOKEN = /[ \t]+|\\\r?\n|#.*|\r?\n|\d?>&[\d-]*|<<<|<<-?|[\d&]?>[>|]?|<|&&|\|\||[;&|()]/y;
const WORD_PART = /\$'((?:[^'\\]|\\.)*)'|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\([^\r\n])|([^\s;&|()<>'"\\$]+|\$)/sy;

/** As far as it can be read: an unclosed quote ends it. */
export function shellCommands(script: string): ShellCommand[] {
  const commands: ShellCommand[] = [{ words: [] }];
  const awaited: { command: ShellCommand; end: string; isLiteral: boolean }[] = [];
  let redirection = "";
  for (let at = 0; at < script.length; ) {
    const command = commands.at(-1) as ShellCommand;
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(script)?.[0];
    if (token === undefined) {
      const [word, end] = wordAt(script, at);
      if (end === at) break;
      if (redirection === "<<<") command.input = word;
      else if (redirection.startsWith("<<")) awaited.push({ command, end: word, isLiteral: end - at > word.length });
      else if (/^[1&]?>/.test(redirection)) command.output = { path: word, appends: redirection.endsWith(">>") };
      else if (!redirection) command.words.push(word);
      [redirection, at] = ["", end];
      continue;
    }
    at += token.length;
    if (/^[\d&]?[<>](?!&)/.test(token)) redirection = token;
    else if (token === "|") commands.push({ words: [], pipedFrom: command });
    else if (/^[\r\n;&|()]/.test(token)) commands.push({ words: [] });
    for (const { command, end, isLiteral } of /^\r?\n/.test(token) ? awaited.splice(0) : []) {
      const [body, next] = hereDocumentAt(script, at, end);
      command.input = isLiteral ? body : body.replace(/\\([$`\\])/g, "$1");
      at = next;
    }
  }
  return commands.filter(({ words }) => words.length > 0);
}

function wordAt(script: string, start: number): [word: string, end: number] {
  let word = "";
  let end = start;
  WORD_PART.lastIndex = start;
  for (let part = WORD_PART.exec(script); part; part = WORD_PART.exec(script)) {
    const [, escaped, single, double, character, bare] = part;
    word += single ?? character ?? bare ?? double?.replace(/\\([$`"\\])/g, "$1") ?? unescaped(escaped ?? "");
    end = WORD_PART.lastIndex;
  }
  return [word, end];
}

function hereDocumentAt(script: string, start: number, end: string): [body: string, next: number] {
  for (let at = start; at < script.length; ) {
    const next = script.indexOf("\n", at) + 1 || script.length;
    if (script.slice(at, next).trim() === end) return [script.slice(start, at), next];
    at = next;
  }
  return [script.slice(start), script.length];
}

/** The backslash escapes that printf, sed and the scripting languages share. */
export const unescaped = (text: string): string =>
  text.replace(/\\([nrt\\'"`$\n])/g, (_, mark: string) => ({ n: "\n", r: "", t: "\t", "\n": "" })[mark] ?? mark);
