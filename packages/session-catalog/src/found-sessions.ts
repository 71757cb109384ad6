import { shortTitle } from "@baton/session-format";
import type { SessionSummary, SourceProblem } from "@baton/session-import";
import { type Form, type Group, groupSessions } from "./group-sessions.ts";
import { Projects } from "./projects.ts";
import { readRelinks } from "./relinks.ts";
import type { Scope } from "./row.ts";
import { scopeTest } from "./scope.ts";
import type { FoundFile, Sources } from "./sync/discover.ts";
import type { Outline } from "./text-index/records.ts";

const SCOPE_FIELDS = ["project", "cwd", "source", "idPrefix"] as const;

/** What one sync has found so far. */
export class FoundSessions {
  readonly sources: Sources;
  readonly projects: Projects;
  /** All that the sources hold, in scope or not. */
  files: FoundFile[] = [];
  problems: SourceProblem[] = [];
  /** Those in scope. */
  readonly forms: Form[] = [];
  /** Until then, a subagent's parent may be still to come. */
  isComplete = false;
  readonly #isInScope: ReturnType<typeof scopeTest>;
  readonly #scope: Scope;
  readonly #ids = new Set<string>();
  readonly #names = new Map<string, Map<string, string> | undefined>();
  #allGroups: Group[] | undefined;

  constructor(sources: Sources, scope: Scope) {
    this.sources = sources;
    this.projects = new Projects(readRelinks(sources.places.agentDir));
    this.#scope = scope;
    this.#isInScope = scopeTest(scope, sources.places, this.projects);
  }

  wants({ locator }: FoundFile, { summary, start = summary }: Outline): boolean {
    return start !== undefined && this.#isInScope(start, locator);
  }

  add(file: FoundFile, outline: Outline): void {
    const { summary, start = summary, problems } = outline;
    const isWanted = this.wants(file, outline);
    if (start) this.#ids.add(start.id);
    if (isWanted && summary) this.forms.push(this.#formOf(file, summary, outline));
    // A file that does not say where it belongs could be anyone's.
    if (problems && (isWanted || !summary?.cwd)) this.problems.push(...problems);
  }

  /** Whether so many sessions have files that are no older than `time`, and no subagent among them waits for its parent. */
  hasNewest(count: number, time: Date): boolean {
    const newer = this.forms.filter(({ file }) => file.modified >= time).map(({ row }) => row);
    const isWaiting = newer.some(({ isSubagent, parentSession }) => isSubagent && !this.#ids.has(parentSession ?? ""));
    return !isWaiting && new Set(newer.flatMap(({ id, isSubagent }) => (isSubagent ? [] : id))).size >= count;
  }

  /** Gives the rows the names that their agents keep apart. */
  async addNames(): Promise<void> {
    const { agents, places } = this.sources;
    for (const { file, row } of this.forms) {
      if (!this.#names.has(file.agent))
        this.#names.set(file.agent, await agents.find(({ name }) => name === file.agent)?.names?.(places));
      const name = this.#names.get(file.agent)?.get(row.id);
      if (name) row.title = shortTitle(name) || row.title;
    }
  }

  /** The sessions in `scope`, which is the sync's or a part of it, newest first. */
  groups(scope: Scope = {}): Group[] {
    const isGone = (id: string): boolean => this.isComplete && !this.#ids.has(id);
    const isAll = SCOPE_FIELDS.every((field) => (scope[field] ?? this.#scope[field]) === this.#scope[field]);
    if (isAll && this.isComplete) this.#allGroups ??= groupSessions(this.forms, isGone);
    if (isAll) return this.#allGroups ?? groupSessions(this.forms, isGone);
    const isInScope = scopeTest(scope, this.sources.places, this.projects);
    return groupSessions(
      this.forms.filter(({ row }) => isInScope(row, row.path)),
      isGone,
    );
  }

  #formOf(file: FoundFile, summary: SessionSummary, { lastEntryAt, firstEntryId }: Outline): Form {
    const { agent, locator, size, archived } = file;
    const key = { agent, id: summary.id, locator };
    const { project } = this.projects.locate(summary.cwd);
    const modified = lastEntryAt ? new Date(lastEntryAt) : file.modified;
    const row = Object.assign({ key, path: locator, project, modified, size, archived: archived?.machine }, summary);
    return { row, file, firstEntryId };
  }
}
