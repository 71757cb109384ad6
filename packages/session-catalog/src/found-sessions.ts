import { isAbsolute } from "node:path";
import { shortTitle } from "@baton/session-format";
import type { SessionSummary, SourceProblem } from "@baton/session-import";
import { type Form, type Group, groupSessions } from "./group-sessions.ts";
import { MarkStore, markKey } from "./marks.ts";
import { Projects } from "./projects/projects.ts";
import { readRelinks } from "./projects/relinks.ts";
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
  /** Those of the sources and of the marks. */
  readonly #general: SourceProblem[];
  readonly #outlines = new Map<FoundFile, Outline & { form?: Form }>();
  readonly #isInScope: ReturnType<typeof scopeTest>;
  readonly #scope: Scope;
  readonly #marks: ReturnType<MarkStore["read"]>;
  readonly #ids = new Set<string>();
  readonly #names = new Map<string, Map<string, string> | undefined>();
  /** Until then, a subagent's parent may be still to come. */
  isComplete = false;
  /** What follows from all that was added. */
  #derived: { forms?: Form[]; groups?: Group[]; problems?: SourceProblem[] } = {};

  constructor(sources: Sources, scope: Scope) {
    const { agentDir, cwd } = sources.places;
    this.sources = sources;
    this.projects = new Projects(readRelinks(agentDir));
    for (const folder of [cwd, scope.project]) if (folder && isAbsolute(folder)) this.projects.addFolder(folder);
    this.#marks = new MarkStore(agentDir).read();
    this.#general = [...this.#marks.problems];
    this.#scope = scope;
    this.#isInScope = scopeTest(scope, sources.places, this.projects);
  }

  /** Those in scope. */
  get forms(): Form[] {
    this.#derived.forms ??= [...this.#outlines.values()].flatMap(({ form }) => {
      if (!form || !this.#isInScope(form.row, form.file.locator)) return [];
      form.row.project = this.projects.of(form.row);
      return form;
    });
    return this.#derived.forms;
  }

  get problems(): SourceProblem[] {
    // A file that does not say where it belongs could be anyone's.
    this.#derived.problems ??= [...this.#outlines].flatMap(([file, outline]) =>
      outline.problems && (!outline.summary?.cwd || this.wants(file, outline)) ? outline.problems : [],
    );
    return [...this.#general, ...this.#derived.problems];
  }

  addProblems(problems: readonly SourceProblem[]): void {
    this.#general.push(...problems);
  }

  /** By what is known so far. */
  wants({ locator }: FoundFile, { summary, start = summary }: Outline): boolean {
    return start !== undefined && this.#isInScope(start, locator);
  }

  /** Takes the place of an earlier outline of the file. */
  add(file: FoundFile, outline: Outline): void {
    const { summary, start = summary, evidence } = outline;
    if (start) this.#ids.add(start.id);
    if (start) this.projects.addSession(start, evidence);
    this.#outlines.set(file, { ...outline, form: summary && this.#formOf(file, summary, outline) });
    this.#derived = {};
  }

  outlineOf(file: FoundFile): Outline {
    return this.#outlines.get(file) ?? {};
  }

  /** Every session has been added, and `projects` knows all that it will. */
  complete(): void {
    this.isComplete = true;
    this.#derived = {};
  }

  /** Whether so many sessions have files that are no older than `time`, and no subagent among them waits for its parent. */
  hasNewest(count: number, time: Date): boolean {
    const newer = this.forms.filter(({ file, row }) => file.modified >= time && !row.hidden).map(({ row }) => row);
    const isWaiting = newer.some(({ isSubagent, parentSession }) => isSubagent && !this.#ids.has(parentSession ?? ""));
    return !isWaiting && new Set(newer.flatMap(({ id, isSubagent }) => (isSubagent ? [] : id))).size >= count;
  }

  /** Gives the rows the names that a user gave them in Baton, or that their agents keep apart. */
  async addNames(): Promise<void> {
    const { agents, places } = this.sources;
    for (const { file, row } of this.forms) {
      if (!this.#names.has(file.agent))
        this.#names.set(file.agent, await agents.find(({ name }) => name === file.agent)?.names?.(places));
      const name = this.#marks.of(markKey(row))?.name || this.#names.get(file.agent)?.get(row.id);
      if (name) row.title = shortTitle(name) || row.title;
    }
  }

  /** The sessions in `scope`, which is the sync's or a part of it, newest first. */
  groups(scope: Scope = {}): Group[] {
    const isGone = (id: string): boolean => this.isComplete && !this.#ids.has(id);
    if (SCOPE_FIELDS.every((field) => (scope[field] ?? this.#scope[field]) === this.#scope[field])) {
      this.#derived.groups ??= groupSessions(this.forms, isGone);
      return this.#derived.groups;
    }
    const isInScope = scopeTest(scope, this.sources.places, this.projects);
    return groupSessions(
      this.forms.filter(({ row }) => isInScope(row, row.path)),
      isGone,
    );
  }

  #formOf(file: FoundFile, summary: SessionSummary, { lastEntryAt, firstEntryId }: Outline): Form {
    const { agent, locator, size, archived } = file;
    const key = { agent, id: summary.id, locator };
    const modified = lastEntryAt ? new Date(lastEntryAt) : file.modified;
    const known = { key, path: locator, project: "", modified, size, archived: archived?.machine };
    const row: Form["row"] = Object.assign(known, summary);
    const { starred, hidden } = this.#marks.of(markKey(summary)) ?? {};
    if (this.sources.author !== undefined) row.author = summary.team?.author ?? this.sources.author;
    if (starred) row.starred = true;
    if (hidden) row.hidden = true;
    const adapter = this.sources.agents.find(({ name }) => name === agent);
    return { row, file, firstEntryId, isPartial: adapter?.isPartial?.(archived?.original ?? locator) };
  }
}
