import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import type { BlameText } from "@baton/session-catalog";
import { codeOf, messageOf } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { git, MOST_BYTES } from "../git.ts";
import { PARTS, type Service, userPath } from "../service.ts";
import { lineOrigins } from "./line-origins.ts";
import { refuse } from "./refuse.ts";

/** An editor or a compiler may add a column, which is left aside. */
const LINES = /^(.+?):(\d+)(?:[-,](\d+)|:\d+)?:?$/s;
/** Earlier names only strengthen the evidence, and in a long history take git a while. */
const RENAMES_MS = 500;

interface FileQuestion {
  file: BlameText;
  project: string;
  /** Absent outside a repository. */
  findOrigins?(): ReturnType<typeof lineOrigins>;
}

/** The lines that `FILE[:LINE[-LINE]]` names, within their file as it is on disk. */
export async function fileQuestion(service: Service, typed: string): Promise<FileQuestion> {
  const isWholeName = existsSync(userPath(service, typed));
  const [, name = typed, from, to = from] = isWholeName ? [] : (LINES.exec(typed) ?? []);
  const [, file] = from || isWholeName ? [] : (/^(.+):[^:]*$/s.exec(typed) ?? []);
  if (file && existsSync(userPath(service, file))) refuse(`Lines are given as FILE:LINE or FILE:LINE-LINE: ${typed}`);
  const { path, lines } = readLines(userPath(service, name), name);
  const [first, last] = [Number(from ?? 1), Number(to ?? lines.length)];
  if (from && (first < 1 || last < first)) refuse(`Lines count from 1, and the first comes first: ${typed}`);
  if (from && first > lines.length)
    refuse(`${name} has only ${lines.length} ${lines.length === 1 ? "line" : "lines"}.`);

  const folder = dirname(path);
  const renames = [
    "log",
    "--follow",
    "--no-relative",
    "--diff-filter=R",
    "--name-status",
    "--format=",
    "-z",
    "--",
    basename(path),
  ];
  const [prefix, log] = await Promise.all([
    git(service, folder, ["rev-parse", "--show-prefix"]),
    git(service, folder, renames, { timeout: RENAMES_MS }),
  ]).catch((error) => {
    if (codeOf(error) === "untrusted-repository") service.notify({ kind: "warning", message: messageOf(error) });
    else if (codeOf(error) !== "cannot-blame") throw error;
    return [];
  });
  // Without git, the project is the folder that the user is in, if the file is under it.
  const below = relative(service[PARTS].catalog.locate(service.cwd).folder, path).replaceAll("\\", "/");
  const isBelow = prefix === undefined && !below.startsWith("../");
  const now = isBelow ? below : `${prefix?.replace(/\n$/, "") ?? ""}${basename(path)}`;
  const names = [now, ...(log?.split("\0").filter((_, at) => at % 3 === 1) ?? [])];
  const asked = lines.map((_, at) => at + 1 >= first && at < last);
  const { project } = service[PARTS].catalog.locate(isBelow ? service.cwd : folder);
  const findOrigins = prefix === undefined ? undefined : () => lineOrigins(service, path);
  return { file: { names, firstLine: 1, lines, asked }, project, findOrigins };
}

function readLines(given: string, name: string): { path: string; lines: string[] } {
  try {
    const stats = statSync(given);
    if (!stats.isFile()) refuse(`${name} is not a file.`);
    if (stats.size > MOST_BYTES) refuse(`${name} is past the limit of 32 MB for blame.`);
    const text = new TextDecoder().decode(readFileSync(given));
    if (text.includes("\0")) refuse(`${name} is not UTF-8 text.`);
    return { path: realpathSync(given), lines: text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [] };
  } catch (cause) {
    if (cause instanceof SessionServiceError) throw cause;
    return refuse(
      codeOf(cause) === "ENOENT" ? `File not found: ${name}` : `Cannot read ${name}: ${messageOf(cause)}`,
      cause,
    );
  }
}
