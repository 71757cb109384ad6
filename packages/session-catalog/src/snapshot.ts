import type { FoundSession, SourceProblem } from "@baton/session-import";
import type { BlameQuestion } from "./blame/question.ts";
import type { BlamedSession } from "./blame/report.ts";
import type { TraitName } from "./facts/traits.ts";
import type { FoundSessions } from "./found-sessions.ts";
import { type Form, type Group, groupsByName } from "./group-sessions.ts";
import { ByteNotes } from "./notes/byte-notes.ts";
import type { Note, NoteTask } from "./notes/note.ts";
import { NoteStore } from "./notes/note-store.ts";
import { listedSo } from "./projects/listed.ts";
import type { Location } from "./projects/location.ts";
import type { CatalogRow, Listing, ListOptions, Match, SearchOptions, SessionFilter } from "./row.ts";
import type { FoundFile } from "./sync/discover.ts";
import { type Database, IndexFault } from "./text-index/database.ts";
import type { IndexFile } from "./text-index/index-file.ts";
import type { IndexedRow } from "./text-index/indexed-rows.ts";
import type { SessionUsage, UsageFilter } from "./usage/session-usage.ts";

/** Something that an agent stores as a session. `row` is absent if it holds no conversation. */
export type InventoryItem = FoundSession & {
  agent: string;
  row?: CatalogRow;
  remote?: string;
  movedTo?: string;
  subfolder?: string;
};

/** Whether only the sessions' text can answer a filter. */
export const needsText = ({ model, gitBranch, pullRequest, file }: SessionFilter): boolean =>
  (model ?? gitBranch ?? pullRequest ?? file) !== undefined;

type Query<Row> = (database: Database, rowsIn: (filter: SessionFilter) => IndexedRow[]) => Row[];

/** The sessions as one sync found them. Its queries read no session. A filter can narrow that sync's scope, not widen it. */
export class Snapshot {
  readonly #found: FoundSessions;
  readonly #index: IndexFile;
  readonly #syncAgain: ((fault: IndexFault) => Promise<Snapshot>) | undefined;
  #byName: Map<string, Set<Group>> | undefined;

  /** @internal */
  constructor(found: FoundSessions, index: IndexFile, syncAgain?: (fault: IndexFault) => Promise<Snapshot>) {
    this.#found = found;
    this.#index = index;
    this.#syncAgain = syncAgain;
  }

  /** Newest first. */
  async list(options: ListOptions = {}): Promise<Listing> {
    const rows = needsText(options) ? await this.#ask((_, rowsIn) => rowsIn(options)) : this.#groups(options);
    // Copies, since the next query has the same rows again.
    const kept = rows.slice(0, options.limit).map(({ row }) => ({ ...row }));
    return this.#listing(kept, options, rows.length);
  }

  /** The sessions that answer a question or hold its keywords, best first; by default 50. Quotes make a phrase. */
  async search(query: string, options: SearchOptions = {}): Promise<Listing<CatalogRow & Match>> {
    const search = (await import("./search/search.ts")).searchFor(query, options);
    let total = 0;
    const rows = await this.#ask((database, rowsIn) => {
      const found = search(database, rowsIn(options));
      total = found.total;
      return found.rows;
    });
    return this.#listing(rows, options, total);
  }

  /**
   * What each session's requests used. A reply that several files repeat counts for the one that had it first, of all
   * that were synced. `since`, `until`, `model` and `source` select replies, and the other filters sessions.
   */
  async usage(filter: UsageFilter = {}): Promise<Listing<SessionUsage> & { withoutUsage: CatalogRow[] }> {
    const { usageOf } = await import("./usage/session-usage.ts");
    const { since, until, model, source, promptSteps, ...ofSessions } = filter;
    const rows = await this.#ask((database, rowsIn) => {
      const selected = new Set(
        rowsIn({ ...ofSessions, hidden: ofSessions.hidden || "too" }).map(({ row }) => row.path),
      );
      return usageOf(database, rowsIn({ hidden: "too" }), filter).filter(({ path }) => selected.has(path));
    });
    const counted = new Set(rows.map(({ path }) => path));
    const selected = (await this.list({ ...filter, hidden: filter.hidden || "too" })).rows;
    const withoutUsage = selected.filter(({ path }) => !counted.has(path));
    return { ...this.#listing(rows, { ...ofSessions, source }), withoutUsage };
  }

  /** The sessions that wrote or committed the lines that are asked about, best first, as are their edits and commits. */
  async blame(question: BlameQuestion, filter: SessionFilter = {}): Promise<Listing<BlamedSession>> {
    const { blame } = await import("./blame/blame.ts");
    const project = question.project && this.#found.projects.named(question.project);
    const rows = await this.#ask((database, rowsIn) =>
      blame(database, rowsIn({ hidden: "too", ...filter }), { ...question, project }),
    );
    return this.#listing(rows, filter);
  }

  /** @internal The models, branches, pull requests or files of the sessions that hold `part`, each with its session. */
  async traits(name: TraitName, part: string, filter: SessionFilter): Promise<[CatalogRow, string][]> {
    const { traitsOf } = await import("./trait-filters.ts");
    return this.#ask((database, rowsIn) => traitsOf(database, rowsIn(filter), name, part));
  }

  /** The sessions whose id starts so. A whole id beats longer ones, and Baton's copy its original. */
  find(idPrefix: string, filter: SessionFilter = {}): Listing {
    const groups = this.#groups({ hidden: "too", ...filter, idPrefix });
    const whole = groups.filter(({ row }) => row.id.toLowerCase() === idPrefix.toLowerCase());
    const rows = (whole.length > 0 ? whole : groups).map(
      ({ row, forms }) => forms.find((form) => form.row.source === "baton" && !form.file.archived)?.row ?? row,
    );
    return this.#listing(rows, filter);
  }

  /** The main folders of a project's clones on this machine, among those in which a session or Baton has run. */
  clonesOf(project: string): string[] {
    return this.#found.projects.clonesOf(project);
  }

  /** @internal Where a session's folder is or was, and whether the session itself shows which repository it worked in. */
  whereabouts(row: CatalogRow): Pick<Location, "folder" | "exists" | "checkout"> & { isClaimed: boolean } {
    const { projects } = this.#found;
    return { ...projects.locate(row.cwd), isClaimed: projects.isClaimed(row) };
  }

  /** The name of the project that a folder is in. */
  projectAt(folder: string): string {
    return this.#found.projects.named(folder);
  }

  /** All that the agents store, newest first, with what lists leave out or fold into one row. Nothing archived or fetched. */
  inventory(): Listing<InventoryItem> {
    const { projects } = this.#found;
    const rows = new Map(this.#found.forms.map(({ row }) => [row.path, row]));
    const files = this.#found.files.filter(({ archived, isTeams }) => !archived && !isTeams);
    return this.#listing(
      files.map((file) => {
        const row = rows.get(file.locator);
        return { ...file, row, remote: row && projects.remoteOf(row), ...(row && projects.placeOf(row)) };
      }),
      {},
    );
  }

  /** @internal Each file of the sessions with this id or path, and after them those of their subagents. */
  filesOf(name: string): FoundFile[] {
    this.#byName ??= groupsByName(this.#found.groups());
    const groups = [...(this.#byName.get(name) ?? [])];
    return groups.flatMap(({ forms, subagents }) => [...forms, ...subagents].map(({ file }) => file));
  }

  /** @internal */
  notes<Value>(version: string, write: (task: NoteTask<Value>) => Promise<Note<Value>>): NoteStore<Value> {
    return new NoteStore(this.#index, version, write);
  }

  /** @internal */
  byteNotes<Value>(version: string): ByteNotes<Value> {
    return new ByteNotes(this.#index, version);
  }

  #groups({ since, until, byFileTime, starred, hidden = false, listedAs, ...scope }: ListOptions): Group[] {
    const isMarkedSo = ({ row }: Group): boolean =>
      (!starred || !!row.starred) && (hidden === "too" || hidden === !!row.hidden);
    const inScope = this.#found.groups(scope);
    const groups = (listedAs ? listedSo(inScope, listedAs, this.#found.projects) : inScope).filter(isMarkedSo);
    const dated = byFileTime ? groups.map(withFileTime).sort((a, b) => +b.row.modified - +a.row.modified) : groups;
    if (!since && !until) return dated;
    return dated.filter(
      ({ row }) => !(since && row.modified < since) && !(until && (Date.parse(row.created) || +row.modified) >= +until),
    );
  }

  #listing<Row>(rows: Row[], { source, ...filter }: SessionFilter, total = rows.length): Listing<Row> {
    const isRelevant = ({ agent = source }: SourceProblem): boolean => !source || agent === source;
    const looked = this.#groups({ ...filter, source });
    const damaged = looked.filter(({ forms }) => forms.some(({ row }) => row.problemCount > 0 && !row.damage)).length;
    const byPlace = new Map(this.#found.problems.filter(isRelevant).map((problem) => [problem.place, problem]));
    return { rows, total, problems: [...byPlace.values()], damaged };
  }

  /** If the index turns out to be damaged, or was emptied meanwhile, the answer comes from a new sync. */
  async #ask<Row>(query: Query<Row>): Promise<Row[]> {
    const [{ indexedRows }, { withTraits }] = await Promise.all([
      import("./text-index/indexed-rows.ts"),
      import("./trait-filters.ts"),
    ]);
    if (this.#found.forms.length === 0) return [];
    try {
      this.#index.flush();
      const database = this.#index.database();
      return database.transaction("read", () => {
        const records = this.#index.records();
        if (this.#syncAgain && this.#found.forms.some(({ file }) => !file.archived && !records.get(file.locator)?.text))
          throw new IndexFault(Object.assign(new Error("it changed meanwhile"), { code: "outdated" }));
        return query(database, (filter) =>
          withTraits(database, indexedRows(this.#groups(filter), records), filter, this.#found.projects),
        );
      });
    } catch (error) {
      if (!(error instanceof IndexFault) || !this.#syncAgain) throw error;
      return (await this.#syncAgain(error)).#ask(query);
    }
  }
}

const withFileTime = (group: Group): Group => ({
  ...group,
  row: { ...group.row, modified: (group.forms[0] as Form).file.modified },
});
