import { commitsOf } from "@baton/session-format";
import { type SessionKey, samePath } from "@baton/session-store";
import { folderToRun } from "../folder-to-run.ts";
import { openStored } from "../refs/open-stored.ts";
import type { Service } from "../service.ts";
import { folderInThisClone, rowAt } from "./this-clone.ts";

const COMMITS_SHOWN = 3;

/** Says if the clone in which a session goes on is on another branch, or lacks the commits that it made. */
export async function cloneNotes(
  service: Service,
  key: Required<SessionKey>,
  { inBaton, onlyIfMoved }: { inBaton?: boolean; onlyIfMoved?: boolean },
): Promise<string[]> {
  const row = await rowAt(service, key);
  if (!row || row.damage) return [];
  const here = inBaton ? await folderInThisClone(service, row) : undefined;
  const { cwd, isInProject } = here ? { cwd: here, isInProject: true } : await folderToRun(service, row);
  if (!isInProject || (onlyIfMoved && samePath(cwd, row.cwd))) return [];

  const { branch, commits } = await gitWorkOf(service, key);
  if (!branch && commits.length === 0) return [];
  const { gitState } = await import("../git-state.ts");
  const state = await gitState(
    service,
    cwd,
    commits.flatMap(({ hash }) => hash ?? []),
  );
  if (!state) return [];
  const notes: string[] = [];
  if (branch && branch !== state.branch)
    notes.push(
      `This clone is on ${state.branch ? `the branch ${state.branch}` : "no branch"}, and the session was on ${branch}.`,
    );
  const lacking = commits.filter(({ hash }) => hash && state.lacking.includes(hash));
  if (lacking.length > 0) {
    const shown = lacking
      .slice(-COMMITS_SHOWN)
      .map(({ hash = "", subject }) => `${hash.slice(0, 7)} ${subject}`.trim());
    const list = [...(lacking.length > COMMITS_SHOWN ? ["…"] : []), ...shown].join("; ");
    notes.push(
      `This clone lacks ${lacking.length} of the session's commits: ${list}\nPush there and pull here, unless they were rebased or squashed.`,
    );
  }
  return notes;
}

async function gitWorkOf(
  service: Service,
  key: Required<SessionKey>,
): Promise<{ branch?: string; commits: ReturnType<typeof commitsOf> }> {
  const { session, close } = await openStored(service, { path: key.locator, key }, { skip: ["images"] });
  try {
    const commits = commitsOf(session).filter(({ elsewhere }) => !elsewhere);
    return { branch: session.header.gitBranches?.at(-1), commits };
  } finally {
    close();
  }
}
