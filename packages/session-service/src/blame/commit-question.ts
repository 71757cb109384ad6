import type { BlameQuestion, BlameText } from "@baton/session-catalog";
import { diffLines } from "@baton/session-format";
import { SessionServiceError } from "../errors.ts";
import { PARTS, type Service } from "../service.ts";
import { git } from "./git.ts";

/** Written by programs, and often larger than the rest of the commit. */
const GENERATED = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lock|[^/]+\.min\.(js|css))$/;
/** Whatever the user's settings say, and without running any program that they name. A merge is against its first parent. */
const PLAIN_DIFF = [
  ...["--format=%ct", "--unified=3", "--find-renames", "--first-parent", "-m", "--root", "--no-relative", "--no-notes"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short"],
];

/** The lines that a commit added and removed, with their neighbours. */
export async function commitQuestion(service: Service, revision: string): Promise<BlameQuestion> {
  const { cwd } = service;
  const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
  const commit = (await git(service, cwd, [...verify, `${revision}^{commit}`]))?.trim();
  const shown = commit && (await git(service, cwd, ["show", ...PLAIN_DIFF, commit, "--"]));
  if (!shown) {
    const inRepository = (await git(service, cwd, ["rev-parse", "--git-dir"])) !== undefined;
    const message = inRepository ? `No commit '${revision}' in this repository.` : `${cwd} is not in a git repository.`;
    throw new SessionServiceError("cannot-blame", message);
  }
  const [texts, before]: [BlameText[], BlameText[]] = [[], []];
  for (const file of shown.split(/(?<=\n)diff --git /).slice(1)) {
    const [head = "", ...hunks] = file.split(/(?<=\n)(?=@@ -\d)/);
    const names = [...new Set(["+++", "---"].flatMap((mark) => pathAfter(mark, head) ?? []))];
    for (const hunk of GENERATED.test(names[0] ?? "") ? [] : hunks) {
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
  const time = Number.parseInt(shown, 10) * 1000;
  return { texts, commit: { time, before }, project: service[PARTS].catalog.locate(cwd).project };
}

/** git quotes a path that holds a quote or a control character, and puts a tab after one with a space. */
function pathAfter(mark: string, head: string): string | undefined {
  const line = head.split("\n").find((line) => line.startsWith(`${mark} `));
  const [, quote, path] = /^... ("?)[ab]\/(.*?)\1\t?$/.exec(line ?? "") ?? [];
  return quote ? path?.replace(/\\(["\\])/g, "$1") : path;
}
