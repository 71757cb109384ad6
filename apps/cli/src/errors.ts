import { existsSync } from "node:fs";
import { shellWord } from "./shell-word.ts";

/** A failure that is already worded for the user. */
export class CliError extends Error {
  override readonly name = "CliError";
}

/** The stable code of an error from any of Baton's packages, or from the system. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** The cause, and where Baton has one, the way out. The libraries know no flags, so these are added here. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("syscall" in error && error.syscall === "uv_cwd")
    return "The current folder no longer exists. Change to another.";
  const path = "path" in error && typeof error.path === "string" ? error.path : "FILE";
  const file = shellWord(path);
  const orLoadIt = existsSync(path) ? `; /resume ${file} loads what is in the file` : "";
  const wayOut = new Map([
    ["locked", `Close it there, or work on a copy: baton --fork ${file}`],
    ["damaged-header", `Rebuild the header with: baton --repair ${file}`],
    ["newer-version", "Update Baton to carry it on. --export and --dump can read it now."],
    ["changed", `/fork saves what you see here as a new session${orLoadIt}.`],
    ["streaming", "Wait for the reply, or press Esc to stop it."],
  ]).get(codeOf(error) ?? "");
  return wayOut ? `${error.message}\n${wayOut}` : error.message;
}
