import type { BlameChange, BlameText } from "@baton/session-catalog";
import { diffLines } from "@baton/session-format";
import { git } from "../git.ts";
import type { Service } from "../service.ts";
import { refuse } from "./refuse.ts";

/** Written by programs, and often larger than the rest of the commit. */
const GENERATED = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lock|[^/]+\.min\.(js|css))$/;
/** `diff-tree` and `diff-index` read few of the user's settings. These override the rest, and run no program that those name. */
const PLAIN_DIFF = [
  ...["-p", "--find-renames", "--diff-algorithm=myers"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short"],
];
const WIDE = { lines: 1000, length: 2 << 20 };
const BINARY = /^Binary files .* differ$/m;

/**
 * With the rest of each file, if that fits: an edit whose lines stand there already did not write their copy. `room` is
 * for a caller that needs many diffs.
 */
export async function diffOf(service: Service, command: string[], trees: string[], room = Infinity): Promise<string> {
  const withContext = async (lines: number): Promise<string> => {
    const diff = (...more: string[]): Promise<string | undefined> =>
      git(service, service.cwd, [...command, ...PLAIN_DIFF, `--unified=${lines}`, ...more, ...trees, "--"]);
    const usual = (await diff()) ?? refuse("git cannot show those changes. A partial clone may lack their files.");
    // An attribute such as `-diff` makes git call a text file binary. With real binary files, a diff may be too large.
    return (BINARY.test(usual) && (await diff("--text").catch(() => undefined))) || usual;
  };
  // If it fails for anything but its size, the narrow one fails too and says why.
  const wide = room > 0 ? await withContext(WIDE.lines).catch(() => undefined) : undefined;
  return wide !== undefined && wide.length <= Math.min(room, WIDE.length) ? wide : withContext(3);
}

/** The lines that a diff adds and removes, with their neighbours. */
export function diffTexts(diff: string): BlameChange {
  const change: BlameChange = { after: [], before: [] };
  for (const file of diff.split(/(?<=^|\n)diff --git /).slice(1)) {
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
      change.after.push(side("+"));
      change.before.push(side("-"));
    }
  }
  return change;
}

/** git quotes a path that holds a quote or a control character, and puts a tab after one with a space. */
function pathAfter(mark: string, head: string): string | undefined {
  const line = head.split("\n").find((line) => line.startsWith(`${mark} `));
  const [, quote, path] = /^... ("?)[ab]\/(.*?)\1\t?$/.exec(line ?? "") ?? [];
  return quote ? path?.replace(/\\(["\\])/g, "$1") : path;
}
