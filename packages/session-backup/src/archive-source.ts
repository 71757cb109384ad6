import { existsSync } from "node:fs";
import type { Archive } from "@baton/session-archive";
import {
  type AgentAdapter,
  type Discovery,
  describeProblem,
  type FoundSession,
  type OpenedSession,
  type OpenOptions,
  type Places,
  problemUnlessAbsent,
  type SessionSource,
  type SourceProblem,
} from "@baton/session-import";
import { archiveProblem, damagedStates, type KnownArchives } from "./archive-problems.ts";
import type { SummarizedState } from "./archived-summary.ts";
import { SessionBackupError } from "./errors.ts";
import {
  archivedKey,
  familyFinder,
  furthestStates,
  isArchived,
  type ListedState,
  locatorOf,
  sessionIdOf,
  withoutSuperseded,
  writerLocatorOf,
} from "./listed-state.ts";
import { isDatabase, withArchive } from "./with-archive.ts";
import { isStoredFrom } from "./writer-tag.ts";

const CONNECT_TIMEOUT_MS = 2000;
/** A database is not asked at every sync, and one that does not answer must not slow each command. */
const ASK_AGAIN_MS = { answered: 1000, silent: 10 * 60_000 };

/** What an archive held when it was last seen. */
interface Contents {
  revision?: string;
  states: ListedState[];
  /** Other machines' latest states that hold work which the current ones lack. */
  apart?: ListedState[];
  /** The names of the rest of those, which need not be compared again. */
  continued?: string[];
  damaged?: number;
  /** Set while it is out of reach. */
  problem?: SourceProblem;
  silentAt?: number;
}

/** The archives as a source. Each session stays its own agent's, and is read by that agent's adapter. */
export class ArchiveSource implements SessionSource {
  readonly name = "the archives";
  readonly locates = isArchived;
  readonly #known: KnownArchives;
  readonly #agents: readonly AgentAdapter[];
  readonly #askedAt = new Map<string, number>();
  #contents: Record<string, Contents | undefined> = {};
  #listed: { states: Map<string, ListedState>; familyOf?: ReturnType<typeof familyFinder> } | undefined;
  #retriesFrom = 0;
  readonly #guests = new Set<string>();

  constructor(known: KnownArchives, agents: readonly AgentAdapter[]) {
    this.#known = known;
    this.#agents = agents;
  }

  /** An archive that is out of reach is a problem, and lists as it was last seen. */
  async discover({ sessionDir, home }: Places, memo?: unknown): Promise<Discovery> {
    // A session folder stands for all stores.
    if (sessionDir) return { sessions: [], problems: [], memo };
    const before = (memo ?? {}) as Record<string, Contents>;
    this.#contents = { ...before, ...this.#contents };
    const { states, apart, problems } = await this.list();
    const locations = Object.keys({ ...before, ...this.#contents });
    const isSame = locations.every((location) => before[location] === this.#contents[location]);
    const sessions = withoutSuperseded(states).map((state) => this.#asFound(state));
    for (const state of apart) sessions.push(this.#asFound(state, writerLocatorOf(state), !isStoredFrom(home, state)));
    return { sessions, problems, memo: isSame ? memo : { ...this.#contents } };
  }

  async open(locator: string, options: OpenOptions): Promise<OpenedSession> {
    const problems = this.#stateAt(locator) ? [] : (await this.list()).problems;
    const listed = this.#listed;
    const state = this.#stateAt(locator);
    const problem = state ? this.#contents[state.archive]?.problem : problems[0];
    if (problem) throw new SessionBackupError("out-of-reach", describeProblem(problem));
    if (!listed || !state) throw new SessionBackupError("no-match", `No archive has ${locator.replace(/^\w+:/, "")}.`);
    listed.familyOf ??= familyFinder(listed.states.values());
    const { openArchived } = await import("./open-archived.ts");
    return openArchived(listed.familyOf(state), locator, options, this.#agents, this.#known.access?.(false));
  }

  /** What each machine stored last of a session, as of the last look, but for states that a later one continues. */
  statesOf(id: string): ListedState[] {
    const all = Object.values(this.#contents).flatMap((one) => [...(one?.states ?? []), ...(one?.apart ?? [])]);
    return [
      ...furthestStates(
        all.filter((state) => sessionIdOf(state) === id),
        writerLocatorOf,
      ).values(),
    ];
  }

  #stateAt(locator: string): ListedState | undefined {
    const isAt = (state: ListedState): boolean => writerLocatorOf(state) === locator;
    return this.#listed && (this.#listed.states.get(locator) ?? this.statesOf(archivedKey(locator).id).find(isAt));
  }

  /** Each session's furthest state, and other machines' work that it lacks. Only an archive that has changed is read. */
  async list(): Promise<{ states: ListedState[]; apart: ListedState[]; problems: SourceProblem[] }> {
    const remembered = this.#known.remembered();
    const isKnown = Array.isArray(remembered);
    const problems = isKnown ? [] : [remembered];
    const contents: Record<string, Contents> = {};
    for (const location of new Set([this.#known.byDefault, ...(isKnown ? remembered : Object.keys(this.#contents))])) {
      const one = await this.#look(location);
      if (one) contents[location] = one;
      if (one?.problem) problems.push(one.problem);
      else if (one?.damaged) problems.push(damagedStates(location, one.damaged));
    }
    for (const location of this.#guests) contents[location] ??= this.#contents[location] ?? { states: [] };
    this.#contents = contents;
    this.#listed = { states: furthestStates(Object.values(contents).flatMap(({ states }) => states)) };
    const apart = furthestStates(
      Object.values(contents).flatMap((one) => one.apart ?? []),
      writerLocatorOf,
    );
    return { states: [...this.#listed.states.values()], apart: [...apart.values()], problems };
  }

  /** Lists one more archive, which the caller has open, for as long as `use` takes. */
  async including<Result>(archive: Archive, use: () => Promise<Result>): Promise<Result> {
    await this.refresh(archive);
    this.#guests.add(archive.location);
    return use().finally(() => this.#guests.delete(archive.location));
  }

  /** Has the next look wait for a database that was lately silent, as work that claims to be complete must. */
  retrySilent(): void {
    this.#retriesFrom = Date.now();
  }

  /** Looks at an archive that the caller has open, which may have taken a password. It is the same list if nothing changed. */
  async refresh(archive: Archive): Promise<ListedState[]> {
    const { location } = archive;
    const revision = await archive.revision();
    this.#askedAt.set(location, Date.now());
    const last = this.#contents[location];
    if (last?.revision === revision && last.continued && !last.problem) return last.states;
    const { summarizedStates } = await import("./archived-summary.ts");
    const { states: stored, others, damaged } = await summarizedStates(archive);
    const listed = ({ files: _, home: __, ...state }: SummarizedState): ListedState => ({
      ...state,
      archive: location,
    });
    const known = new Set(last?.continued);
    const unknown = others.filter(({ name }) => !known.has(name));
    const apart = await (await import("./states-apart.ts")).statesApart(archive, unknown, stored, this.#agents);
    const continued = others.filter((state) => !apart.includes(state)).map(({ name }) => name);
    const states = stored.map(listed);
    this.#contents[location] = { revision, states, apart: apart.map(listed), continued, damaged };
    return states;
  }

  async #look(location: string): Promise<Contents | undefined> {
    const last = this.#contents[location];
    const start = Date.now();
    if (isDatabase(location)) {
      const { silentAt = 0 } = last ?? {};
      if (silentAt > this.#retriesFrom && start - silentAt < ASK_AGAIN_MS.silent) return last;
      if (start - (this.#askedAt.get(location) ?? 0) < ASK_AGAIN_MS.answered) return last;
    } else if (location === this.#known.byDefault && !existsSync(location) && !problemUnlessAbsent(location))
      return undefined;
    try {
      const options = { ...this.#known.access?.(false), connectTimeoutMs: CONNECT_TIMEOUT_MS };
      await withArchive(location, options, (archive) => this.refresh(archive));
      return this.#contents[location];
    } catch (error) {
      const problem = archiveProblem(this.#known, location, error);
      const silentAt = Date.now() - start >= CONNECT_TIMEOUT_MS * 0.9 ? Date.now() : undefined;
      if (!silentAt && !last?.silentAt && last?.problem?.cause === problem?.cause) return problem && last;
      return problem && { states: [], ...last, problem, silentAt };
    }
  }

  #asFound(state: ListedState, locator = locatorOf(state), isApart?: boolean): FoundSession {
    const { agent, machine, summary } = state;
    const {
      locator: original,
      size,
      modified,
      partOf,
      needs: _,
      movedTo: __,
      subfolder: ___,
      remote,
      source = partOf && agent,
      ...facts
    } = summary;
    const asSubagent = partOf && {
      isSubagent: true,
      parentSession: partOf === sessionIdOf(state) ? undefined : partOf,
    };
    return {
      locator,
      stamp: state.name,
      size,
      modified: new Date(Date.parse(modified) || 0),
      archived: {
        agent,
        original,
        machine,
        remote,
        isApart,
        isOutOfReach: !!this.#contents[state.archive]?.problem,
        summary: source ? { id: sessionIdOf(state), source, problemCount: 0, ...facts, ...asSubagent } : undefined,
      },
    };
  }
}
