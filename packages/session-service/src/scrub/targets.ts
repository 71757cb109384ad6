import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RawFile, SourceProblem, StorageRules } from "@baton/session-import";
import { readHead } from "@baton/session-store";
import { isStaged, WAITING } from "../archive/leftovers.ts";
import { noteProblem } from "../problems.ts";
import type { Scope } from "../secrets/scope.ts";
import { filesAt, linkedFilesOf, otherCopies, rawFilesOf } from "../secrets/stored-files.ts";
import type { Service } from "../service.ts";

/** What Baton keeps of sessions' text in its own folder, besides the index, the archive and a share's preview. */
const OWN_COPIES = [...WAITING, "marks", "shares", "backup.log"];
const SQLITE_MAGIC = "SQLite format 3\0";

/** A file or database that may hold a secret. */
export interface Target {
  path: string;
  agent?: string;
  /** Set for a database. */
  tables?: RegExp;
  /** Set for a session in a database that is never changed. `path` is then its locator. */
  read?: RawFile["read"];
  /** Set if it must never be changed: what the user can do instead. */
  remedy?: string;
  /** The session that it belongs to. While an agent runs that, none of its files is changed. */
  session?: { id: string; locator: string };
}

export type RulesOf = (agent: string | undefined) => StorageRules | undefined;

export async function storageRules(service: Service): Promise<RulesOf> {
  const rules = new Map<unknown, StorageRules | undefined>();
  for (const { name, storage } of service.agents) rules.set(name, await storage?.());
  return (agent) => rules.get(agent);
}

/** Every file on this machine that can hold the text of the sessions in scope, each once. */
export async function targetsIn(
  service: Service,
  scope: Scope,
  rulesOf: RulesOf,
  problems: SourceProblem[],
): Promise<Target[]> {
  const targets = new Map<string, Target>();
  function add(target: Target): void {
    try {
      const real = realpathSync(target.path);
      const isDatabase = readHead(real, SQLITE_MAGIC.length).toString("latin1") === SQLITE_MAGIC;
      if (!targets.has(real))
        targets.set(real, { ...target, tables: isDatabase ? (target.tables ?? /^(?!sqlite_)/) : undefined });
    } catch (error) {
      noteProblem(problems, target.path, error);
    }
  }
  const listings = new Map<string, unknown>();
  const strays = strayFinder();
  for (const { address, items } of scope.sessions) {
    for (const item of items) {
      const { agent, locator } = item;
      try {
        const own = await rawFilesOf(service, item, listings);
        const paths = [...own, ...(await linkedFilesOf(service, item, own))].flatMap(({ path }) => path ?? []);
        const session = paths.length > 0 ? { id: address.id, locator } : undefined;
        for (const path of paths) add({ path, agent: agent ?? address.source, session });
        for (const path of own[0]?.path && agent ? strays(locator) : []) add({ path, agent });
        const remedy = rulesOf(agent)?.databaseRemedy;
        if (remedy && own[0] && !own[0].path) targets.set(locator, { path: locator, agent, remedy, read: own[0].read });
      } catch (error) {
        noteProblem(problems, locator, error);
      }
    }
  }
  for (const { path, agent, tables, remedy } of await otherCopies(service, scope.source, problems))
    add({ path, agent, tables, remedy });
  for (const name of OWN_COPIES) for (const path of filesAt(join(service.ownDir, name), problems)) add({ path });
  for (const name of existsSync(service.ownDir) ? readdirSync(service.ownDir).filter(isStaged) : [])
    add({ path: join(service.ownDir, name) });
  // A database's log is cleaned through the database.
  const isLog = ([real]: [string, Target]): boolean =>
    /-(wal|shm|journal)$/.test(real) && targets.has(real.replace(/-\w+$/, ""));
  return [...targets].filter((one) => !isLog(one)).map(([, target]) => target);
}

/**
 * Gives the files beside a transcript that no backup stores: its other forms, the copies that a repair left, and what a
 * killed write left in that folder.
 */
function strayFinder(): (transcript: string) => string[] {
  const folders = new Map<string, Map<string, string[]>>();
  const stemOf = (name: string): string => name.replace(/\.jsonl?(\.gz|\.zst|(\.\d+)?\.bak)?$/, "");
  return (transcript) => {
    const folder = dirname(transcript);
    const known = folders.get(folder);
    const byStem = known ?? new Map<string, string[]>();
    const staged: string[] = [];
    for (const name of known ? [] : readdirSync(folder)) {
      if (isStaged(name)) staged.push(name);
      else if (stemOf(name) !== name) byStem.set(stemOf(name), [...(byStem.get(stemOf(name)) ?? []), name]);
    }
    folders.set(folder, byStem);
    return [...staged, ...(byStem.get(stemOf(basename(transcript))) ?? [])].map((name) => join(folder, name));
  };
}
