import { execFile } from "node:child_process";
import { codeOf } from "@baton/session-store";
import { SessionServiceError } from "./errors.ts";
import type { Service } from "./service.ts";

/** Of one file, or of the diffs that are asked about. */
export const MOST_BYTES = 32 << 20;

/** What the user may have set otherwise, and would change what git prints. */
const SETTINGS = ["core.quotePath=false", "log.showSignature=false", "diff.suppressBlankEmpty=false"];

/** What git prints, or undefined if it refuses or takes longer than `timeout`. */
export function git(
  { env }: Service,
  folder: string,
  args: string[],
  { timeout = 0, input }: { timeout?: number; input?: string } = {},
): Promise<string | undefined> {
  // A partial clone would fetch what it lacks, and reading history must not use the network.
  const settled = { ...env, GIT_NO_LAZY_FETCH: "1", GIT_LITERAL_PATHSPECS: "1", GIT_DIFF_OPTS: undefined };
  const words = ["-C", folder, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
  // Not execa, whose loading would make a blame a tenth to a fifth slower.
  return new Promise((resolve, reject) => {
    const { stdin } = execFile(
      "git",
      words,
      { env: settled, timeout, maxBuffer: MOST_BYTES },
      (cause, stdout, stderr) => {
        if (cause && stderr.includes("safe.directory")) {
          const remedy = /git config --global --add safe\.directory .*/.exec(stderr)?.[0] ?? "add it to safe.directory";
          const message = `git refuses the repository at ${folder}, which another user owns.\nIf you trust it: ${remedy}`;
          return reject(new SessionServiceError("untrusted-repository", message, { cause }));
        }
        const message = new Map([
          ["ENOENT", "Blaming a commit or staged changes needs git, which is not installed."],
          ["ERR_CHILD_PROCESS_STDIO_MAXBUFFER", "The diff is past the limit of 32 MB for blame."],
        ]).get(codeOf(cause) ?? "");
        if (message) reject(new SessionServiceError("cannot-blame", message, { cause }));
        else resolve(cause ? undefined : stdout);
      },
    );
    // If git leaves without reading, its status says why.
    stdin?.on("error", () => {}).end(input);
  });
}
