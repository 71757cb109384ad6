import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A path as the user typed it, made absolute from the folder where Baton was started. */
export function userPath(typed: string): string {
  return /^~($|[/\\])/.test(typed) ? join(homedir(), typed.slice(2)) : resolve(typed);
}

/** The argument of a slash command, without quotes around the whole of it. Nothing inside is an escape. */
export function unquote(argument: string): string {
  return /^(["'])(.*)\1$/s.exec(argument.trim())?.[2] ?? argument.trim();
}
