import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** How many folders below the top of its clone a session is taken to have run, at most. */
const DEEPEST = 5;
const FILES_TRIED = 30;

export interface Move {
  from: string;
  to: string;
}

/** Where a path of the other machine is here. Undefined if it lies outside the folder that moved. */
export function pathAfter({ from, to }: Move, path: string): string | undefined {
  const rest = path.startsWith(from) ? path.slice(from.length) : undefined;
  return rest !== undefined && /^[/\\]/.test(rest) ? join(to, ...rest.split(/[/\\]/)) : undefined;
}

/** Either folder may be a subfolder of its clone. The changed `files` tell which of those around them correspond. */
export function moveOf(former: string, cwd: string, files: string[]): Move {
  const froms = [former];
  while (froms.length <= DEEPEST && /.[/\\]./.test(froms.at(-1) as string))
    froms.push((froms.at(-1) as string).replace(/[/\\][^/\\]*$/, ""));
  const tos = [cwd];
  while (tos.length <= DEEPEST && !existsSync(join(tos.at(-1) as string, ".git")))
    tos.push(dirname(tos.at(-1) as string));
  const top = existsSync(join(tos.at(-1) as string, ".git")) ? (tos.at(-1) as string) : cwd;
  const moves = [{ from: former, to: cwd }, ...froms.map((from) => ({ from, to: top }))];
  const found = (move: Move): number =>
    files.slice(0, FILES_TRIED).filter((file) => existsSync(pathAfter(move, file) ?? "")).length;
  return moves.reduce((best, move) => (found(move) > found(best) ? move : best));
}
