import type { BlameQuestion, BlameText } from "@baton/session-catalog";
import { diffLines } from "@baton/session-format";
import { SessionServiceError } from "../errors.ts";
import { git } from "../git.ts";
import { PARTS, type Service } from "../service.ts";

/** Written by programs, and often larger than the rest of the commit. */
const GENERATED = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lock|[^/]+\.min\.(js|css))$/;
/** `diff-tree` reads few of the user's settings. These override the rest, and run no program that those name. */
const PLAIN_DIFF = [
  ...["diff-tree", "-r", "-p", "--root", "--no-commit-id", "--unified=3", "--find-renames", "--diff-algorithm=myers"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short"],
];
const BINARY = /^Binary files .* differ$/m;

/** The lines that a commit added and removed, with their neighbours. */
export async function commitQuestion(service: Service, revision: string): Promise<BlameQuestion> {
  const { cwd } = service;
  const verify = async (name: string): Promise<string | undefined> =>
    (await git(service, cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]))?.trim();
  // In two steps, since `:/message` would take `^{commit}` for a part of the message.
  const object = await verify(revision);
  const commit = object && (await verify(`${object}^{commit}`));
  const about = commit && (await git(service, cwd, ["rev-list", "--timestamp", "--parents", "-1", commit, "--"]));
  if (!about) {
    const inRepository = (await git(service, cwd, ["rev-parse", "--git-dir"])) !== undefined;
    const message = inRepository ? `No commit '${revision}' in this repository.` : `${cwd} is not in a git repository.`;
    throw new SessionServiceError("cannot-blame", message);
  }
  // A merge is compared with its first parent.
  const [seconds, , parent] = about.trim().split(" ");
  const shown = await diffOf(service, parent ? [parent, commit] : [commit]);
  const [texts, before]: [BlameText[], BlameText[]] = [[], []];
  for (const file of shown.split(/(?<=^|\n)diff --git /).slice(1)) {
    const [head = "", ...hunks] = file.split(/(?<=\n)(?=@@ -\d)/);
    const names = [...new Set(["+++", "---"].flatMap((mark) => pathAfter(mark, head) ?? []))];
    for (const hunk of GENERATED.test(names[0] ?? "") || file.includes("\0") ? [] : hunks) {
      const lines = diffLines(hunk);
      const side = (sign: "+" | "-"): BlameText => {
        const own = lines.filter((line) => line.sign === sign || line.sign === " ");
        // Only the lines as they became are shown by number.
        const firstLine = own[0]?.number ?? 1;
        return { names, firstLine, lines: own.map(({ text }) => text), asked: own.map((line) => line.sign === sign) };
      };
      texts.push(side("+"));
      before.push(side("-"));
    }
  }
  const time = Number(seconds) * 1000;
  return { texts, commit: { time, before }, project: service[PARTS].catalog.locate(cwd).project };
}

/** An attribute such as `-diff` makes git call a text file binary. With real binary files in it, a diff may be too large. */
async function diffOf(service: Service, commits: string[]): Promise<string> {
  const diff = (...more: string[]): Promise<string | undefined> =>
    git(service, service.cwd, [...PLAIN_DIFF, ...more, ...commits, "--"]);
  const usual = await diff();
  if (usual === undefined)
    throw new SessionServiceError("cannot-blame", "git cannot show that commit. A partial clone may lack its files.");
  return (BINARY.test(usual) && (await diff("--text").catch(() => undefined))) || usual;
}

/** git quotes a path that holds a quote or a control character, and puts a tab after one with a space. */
function pathAfter(mark: string, head: string): string | undefined {
  const line = head.split("\n").find((line) => line.startsWith(`${mark} `));
  const [, quote, path] = /^... ("?)[ab]\/(.*?)\1\t?$/.exec(line ?? "") ?? [];
  return quote ? path?.replace(/\\(["\\])/g, "$1") : path;
}
