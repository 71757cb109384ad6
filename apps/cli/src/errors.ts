import { existsSync } from "node:fs";
import { codeOf, platform } from "@baton/session-store";

/** A failure that is already worded for the user. */
export class CliError extends Error {
  override readonly name = "CliError";
}

/** The cause, and where Baton has one, the way out. The libraries know no flags, so these are added here. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("syscall" in error && error.syscall === "uv_cwd")
    return "The current folder no longer exists. Change to another.";
  const path = "path" in error && typeof error.path === "string" ? error.path : "FILE";
  const file = platform.shellWord(path);
  const orLoadIt = existsSync(path) ? `; /resume ${file} loads what is in the file` : "";
  const code = codeOf(error) ?? "";
  const wayOut = new Map([
    ["locked", `\nClose it there, or work on a copy: baton --fork ${file}`],
    ["damaged-header", `\nRebuild the header with: baton --repair ${file}`],
    ["newer-version", "\nUpdate Baton to carry it on. --export and --dump can read it now."],
    ["changed", `\n/fork saves what you see here as a new session${orLoadIt}.`],
    ["streaming", "\nWait for the reply, or press Esc to stop it."],
    ["no-match", " baton --list --all shows every session."],
    ["other-project", `\nRun Baton there, or copy it here with: baton --fork ${file}`],
    ["folder-gone", `\nIf it moved here, say so with baton relink OLD; or copy the session here: baton --fork ${file}`],
    ["only-archived", `\nTo remove it for good: baton delete ${file} --forget`],
    ["no-archive", "\nbaton backup makes one. --to and --from name another place."],
    ["needs-passphrase", "\nGive its passphrase in a terminal, or in BATON_ARCHIVE_PASSWORD."],
    ["needs-new-passphrase", "\nGive one in a terminal or in BATON_ARCHIVE_PASSWORD, or pass --no-encrypt."],
    ["wrong-passphrase", "\nTry again. If BATON_ARCHIVE_PASSWORD is set, that is the one that was tried."],
    ["damaged", "\nbaton backup --verify names the sessions that it affects."],
    ["not-own-file", `\nFor a clean copy: baton --export ${file} clean.jsonl`],
    ["session-in-the-way", " Choose another name, or pass --force to replace it."],
    ["too-large", "\nShare less with --last N, send an export as a file, or set up a share handler."],
  ]).get(code);
  // The library's own advice for this one names no option.
  const cause = code === "too-large" ? error.message.split("\n", 1)[0] : error.message;
  return `${cause}${wayOut ?? accessAdvice(code, codeOf(error.cause))}`;
}

function accessAdvice(code: string, systemCode: string | undefined): string {
  const denied = [code, systemCode].some((one) => one === "EACCES" || one === "EPERM");
  if (code === "read-failed")
    return denied ? "\nCheck who owns it and its folder; a run under sudo is the usual cause." : "";
  if (!denied && code !== "EROFS" && systemCode !== "EROFS") return "";
  return "\nMake it and its folder writable, or choose another place; --agent-dir DIR moves Baton's own files.";
}
