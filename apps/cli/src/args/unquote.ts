/** The argument of a slash command, without quotes around the whole of it. Nothing inside is an escape. */
export function unquote(argument: string): string {
  return /^(["'])(.*)\1$/s.exec(argument.trim())?.[2] ?? argument.trim();
}
