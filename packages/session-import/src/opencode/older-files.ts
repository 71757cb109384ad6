import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { JsonObject } from "@baton/session-format";
import { SessionImportError } from "../errors.ts";
import { stampOf } from "../files/file-system.ts";
import { type Activity, bytesOf, type Link, recordIn, sessionsAmong } from "../files/stored-sessions.ts";
import { filesUnder, reportUnlessAbsent, type WalkOptions } from "../files/walk.ts";
import { objectOf, textOf } from "../loose-json.ts";
import type { SourceProblem } from "../problem.ts";
import type { Discovery } from "../source.ts";
import { withPartsApart } from "./earliest-messages.ts";
import type { Store } from "./store.ts";

// Before it had a database, opencode kept a file for each session, message and part, in one of two layouts:
//   storage/                         session/<project>/<id>  message/<id>/<message>  part/<message>/<part>
//   project/<name>/storage/session/  info/<id>               message/<id>/<message>  part/<id>/<message>/<part>
// Each migration leaves the files behind, and does not take them all.

const idOf = (path: string): string => basename(path, ".json");
const recordAt = (path: string): JsonObject => recordIn(readFileSync(path, "utf8"));

const failAt = ({ place, cause }: SourceProblem): never => {
  throw new SessionImportError("unreadable-database", `${place}: ${cause}`);
};

const jsonFilesIn = (folder: string, options: WalkOptions = { enters: () => false, onProblem: failAt }): string[] =>
  filesUnder(folder, options)
    .filter((path) => path.endsWith(".json"))
    .sort();

/** The file of each of a session's messages, with those of its parts. */
function messageFiles(session: string): [message: string, ...parts: string[]][] {
  const id = idOf(session);
  const isFirstLayout = basename(dirname(session)) === "info";
  const root = join(session, isFirstLayout ? "../.." : "../../..");
  return jsonFilesIn(join(root, "message", id)).map((message) => [
    message,
    ...jsonFilesIn(join(root, "part", isFirstLayout ? id : "", idOf(message))),
  ]);
}

/** A session's parent never changes, and opening one session asks for that of every other in its project. */
const parents = new Map<string, string | null>();

function linkOf(path: string): Link {
  if (!parents.has(path)) {
    const { id, parentID } = recordAt(path);
    if (id) parents.set(path, textOf(parentID) ?? null);
  }
  return { id: idOf(path), parent: parents.get(path) ?? null };
}

const isSession = (path: string): boolean => /^ses_[\w-]+$/.test(idOf(path));

/** The sessions in opencode's `folder` that no later store has. */
export function discoverOlder(folder: string, migrated: ReadonlySet<string>): Discovery {
  const problems: SourceProblem[] = [];
  const onProblem = (problem: SourceProblem): number => problems.push(problem);
  const toInfo = (name: string, depth: number): boolean =>
    depth === 2 || name === ["storage", "session", "info"][depth - 3];
  const files = [
    ...jsonFilesIn(join(folder, "project"), { enters: toInfo, onProblem }),
    ...jsonFilesIn(join(folder, "storage", "session"), { enters: (_, depth) => depth === 2, onProblem }),
  ];
  const latest = new Map(files.filter(isSession).map((path) => [idOf(path), path]));
  const byProject = new Map<string, Activity[]>();
  for (const [id, path] of latest) {
    try {
      const row = migrated.has(id) ? undefined : activityOf(path);
      if (row && !byProject.get(dirname(path))?.push(row)) byProject.set(dirname(path), [row]);
    } catch (error) {
      reportUnlessAbsent(path, error, onProblem);
    }
  }
  const sessions = [...byProject].flatMap(([project, rows]) =>
    sessionsAmong(rows, ({ id }) => join(project, `${id}.json`)),
  );
  return { sessions, problems };
}

function activityOf(session: string): Activity {
  const files = [session, ...messageFiles(session).flat()].map((path) => ({ path, stats: statSync(path) }));
  const stamps = files.map(({ path, stats }) => stampOf(path, stats));
  return {
    ...linkOf(session),
    updated: files.reduce((latest, { stats }) => Math.max(latest, stats.mtimeMs), 0),
    size: files.reduce((sum, { stats }) => sum + stats.size, 0),
    state: stamps.every(Boolean) ? createHash("sha1").update(stamps.join()).digest("hex") : undefined,
  };
}

/** The sessions of the project that has the one in this file. */
export function olderStore(file: string): Store {
  const project = dirname(file);
  const links = (): Link[] => jsonFilesIn(project).filter(isSession).map(linkOf);
  return {
    links,
    descendants(id) {
      const all = links();
      const family = new Set([id]);
      for (const member of family) for (const link of all) if (link.parent === member) family.add(link.id);
      return [...family].slice(1);
    },
    session(id) {
      const path = join(project, `${id}.json`);
      let directory: unknown;
      const messages = messageFiles(path).map(([own, ...parts]) => {
        const message = withPartsApart({ id: idOf(own), sessionID: id, ...recordAt(own) }, parts.map(recordAt));
        directory ??= objectOf(message.info.path).cwd;
        return bytesOf(message);
      });
      // In the first layout only the replies name the folder.
      return { info: JSON.stringify({ id, directory, ...recordAt(path) }), messages };
    },
  };
}
