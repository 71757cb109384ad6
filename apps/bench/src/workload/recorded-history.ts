import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { generatedOnce } from "./files.ts";

/** Public repositories that keep their agents' transcripts on a branch, with the commits of that and of the code. */
const REPOSITORIES = {
  "git-sync": { transcripts: "8e24a4e9214edf84e753675e5c3ebe0f60e15264", code: "298c7f1f1be3" },
  cli: { transcripts: "394f81fab87f71aa8938d91ff7a067c524ff344b", code: "f446dcfc09fd" },
};
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=")/;

/** A repository with the sessions behind it. */
export interface RecordedHistory {
  name: string;
  home: string;
  clone: string;
  /** The ids of the sessions that the project recorded for each commit. */
  commits: Record<string, string[]>;
}

/** Lays it out in `dir` on first use, from the bare clone `<mirrors>/<name>.git`, which it fetches if it is not there. */
export function recordedHistory(dir: string, mirrors: string, name: keyof typeof REPOSITORIES): RecordedHistory {
  const [root, mirror] = [join(dir, name), join(mirrors, `${name}.git`)];
  const [home, clone] = [join(root, "home"), join(root, "clone")];
  const { transcripts, code } = REPOSITORIES[name];
  const url = `https://github.com/entireio/${name}.git`;
  const git = (...args: string[]): Buffer => execFileSync("git", args, { maxBuffer: 1 << 28, stdio: "pipe" });
  const linesOf = (...args: string[]): string[] =>
    String(git(...args))
      .trim()
      .split("\n");

  const commits = generatedOnce(`${root}.json`, () => {
    if (!existsSync(mirror)) git("clone", "--bare", url, mirror);
    rmSync(root, { recursive: true, force: true });
    git("clone", "--shared", "--no-checkout", mirror, clone);
    git("-C", clone, "checkout", "-B", "main", code);
    git("-C", clone, "remote", "set-url", "origin", url);

    // A session is stored once for each of its commits. The largest copy is the last.
    const copies = linesOf("-C", mirror, "ls-tree", "-r", "-l", transcripts)
      .map((line) => /(\d+)\t((\w+)\/(\w+)\/\d+)\/full\.jsonl$/.exec(line))
      .flatMap((found) => (found && Number(found[1]) > 0 ? [found] : []))
      .sort((a, b) => Number(b[1]) - Number(a[1]));
    const isStored = new Map<string, boolean>();
    const behind = new Map<string, string[]>();
    for (const [, , folder, first = "", rest] of copies) {
      // A mirror can lack its largest files.
      const read = (file: string): Buffer | undefined =>
        unlessFailing(() => git("-C", mirror, "show", `${transcripts}:${folder}/${file}`));
      const id = UUID.exec(/"session_id".*/.exec(String(read("metadata.json")))?.[0] ?? "")?.[0];
      if (!id) continue;
      if (!isStored.has(id)) isStored.set(id, store(home, id, read("full.jsonl")));
      if (isStored.get(id)) behind.set(first + rest, [...(behind.get(first + rest) ?? []), id]);
    }
    const format = "--format=%H %(trailers:key=Entire-Checkpoint,valueonly,separator=%x20)";
    const recorded = linesOf("-C", clone, "log", "--no-merges", format).flatMap((line) => {
      const [commit, ...checkpoints] = line.split(" ");
      const ids = checkpoints.flatMap((checkpoint) => behind.get(checkpoint) ?? []);
      return ids.length > 0 ? [[commit, ids]] : [];
    });
    return Object.fromEntries(recorded);
  });
  return { name: `entireio/${name}`, home, clone, commits };
}

/** Says whether it is a transcript of Codex or Claude Code. */
function store(home: string, id: string, bytes: Buffer | undefined): boolean {
  const start = bytes?.toString("utf8", 0, 1 << 20) ?? "";
  const isCodex = start.slice(0, 200).includes('"session_meta"');
  const cwd = /"cwd":"([^"]+)"/.exec(start)?.[1];
  if (!bytes || !cwd || !(isCodex || start.includes('"sessionId"'))) return false;
  const folder = join(home, isCodex ? ".codex/sessions" : `.claude/projects/${cwd.replace(/[^A-Za-z\d]/g, "-")}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${isCodex ? "rollout-" : ""}${id}.jsonl`), bytes);
  return true;
}
