import { type CatalogRow, needsText, type Snapshot } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import { messageOf } from "@baton/session-store";
import { type BlameSubject, blameLines } from "../blame/blame-lines.ts";
import { SessionServiceError } from "../errors.ts";
import { type Filters, sessionFilter } from "../find/session-filter.ts";
import { withSessionAt } from "../refs/open-ref.ts";
import { type Notice, PARTS, type Service } from "../service.ts";
import { type ListedWayOut, type WayOut, wayOut, waysOut } from "../way-out/way-out.ts";
import { type Answer, describe, echoed, handleOf, leftOut, own } from "./answer.ts";
import { blamedSession } from "./blamed-session.ts";
import { type PagePlace, readPage } from "./read-page.ts";
import { hitsOf } from "./search-hits.ts";

export interface ReadRequest extends PagePlace {
  /** A session's id, or the start of it. Never a path. */
  id: string;
}

interface Paging {
  limit?: number;
  offset?: number;
}

type Selection = Paging & Pick<Filters, "source" | "since" | "until" | "file">;

/** Opens the way out for each session that an answer is about. `left` names `problems`, and those that cannot be read. */
type Open = (
  rows: readonly CatalogRow[],
  snapshot: Snapshot,
  problems: SourceProblem[],
) => Promise<{ wayOf(row: CatalogRow): ListedWayOut; left: ReturnType<typeof leftOut> }>;

/** Rows in one answer: by default, and at most. */
const PAGES = { search: [8, 15], list: [20, 50], blame: [5, 5] } as const;
/** So many come with enough text that a model need not ask again. */
const DETAILED_ROWS = 3;

/**
 * The history as a model may see it: one project's unless `all` is set, masked, and a small page at a time. Each answer
 * is plain data, and says what to pass for more.
 */
export class Recall {
  readonly #service: Service;
  readonly #all: boolean;

  constructor(service: Service, { all = false }: { all?: boolean } = {}) {
    this.#service = service;
    this.#all = all;
  }

  /**
   * Works out now what each session gives away, and keeps that in the index, so that no answer has to. The largest come
   * first: they are the likeliest hits, and the slowest.
   */
  async prepare(signal?: AbortSignal): Promise<void> {
    const filter = this.#filter({});
    const snapshot = await this.#service[PARTS].catalog.sync({ ...filter, signal });
    const rows = (await snapshot.list(filter)).rows.sort((a, b) => b.size - a.size);
    // The answer that is about a session names its problem.
    await waysOut({ ...this.#service, notify() {} }, "mcp", rows, { snapshot, signal });
  }

  search(query: string, selection: Selection = {}): Promise<Answer> {
    return this.#answer(async (open) => {
      const [start, end] = rowsOf(selection, PAGES.search);
      const options = { ...this.#filter(selection), limit: end, shareable: true };
      const snapshot = await this.#service[PARTS].catalog.sync({ ...options, text: true });
      // First for the sessions, whose secrets must be known before a snippet is cut.
      const { rows: found, total, problems } = await snapshot.search(query, options);
      const { wayOf, left } = await open(found.slice(start), snapshot, problems);
      const mask = (text: string, row: CatalogRow): string => wayOf(row).text(text);
      const { rows } = await snapshot.search(query, { ...options, mask, detailed: DETAILED_ROWS });
      const sessions = rows.slice(start).flatMap((row) => {
        const way = wayOf(row);
        const hits = hitsOf(row, way);
        const missingWords = row.missing.length > 0 ? row.missing.map(own) : undefined;
        return hits.length > 0 ? [{ ...describe(row, way), missingWords, hits }] : [];
      });
      return {
        sessions,
        total: total - (found.slice(start).length - sessions.length),
        ...left,
        next: end < total ? echoed({ query, ...selection, offset: end }) : undefined,
      };
    });
  }

  list(selection: Selection = {}): Promise<Answer> {
    return this.#answer(async (open) => {
      const [start, end] = rowsOf(selection, PAGES.list);
      const filter = this.#filter(selection);
      const snapshot = await this.#service[PARTS].catalog.sync({ ...filter, text: needsText(filter) });
      const { rows, total, problems } = await snapshot.list({ ...filter, limit: end });
      const { wayOf, left } = await open(rows.slice(start), snapshot, problems);
      return {
        sessions: rows.slice(start).map((row) => describe(row, wayOf(row))),
        total,
        ...left,
        next: end < total ? echoed({ ...selection, offset: end }) : undefined,
      };
    });
  }

  read({ id, ...place }: ReadRequest): Promise<Answer> {
    return this.#answer(async (open) => {
      const filter = this.#filter({});
      const snapshot = await this.#service[PARTS].catalog.sync(filter);
      const { rows, problems } = await snapshot.list(filter);
      const started = rows.filter((row) => handleOf(row).toLowerCase().startsWith(id.toLowerCase()));
      const row = started.find((one) => handleOf(one) === id) ?? started.find((one) => one.id === id) ?? started[0];
      const { wayOf, left } = await open(row ? [row] : [], snapshot, problems);
      if (
        row &&
        handleOf(row) !== id &&
        started.some((other) => other.author !== row.author || (row.id !== id && other.id !== row.id))
      ) {
        const message = `${started.length} sessions have ids that start so. Give more of it.`;
        throw new SessionServiceError("ambiguous", message);
      }
      if (!row || wayOf(row).title === undefined) {
        const message = row
          ? "That session cannot be read."
          : `No session ${this.#all ? "" : "of this project "}has that id.`;
        throw new SessionServiceError("no-match", [message, ...(left.problems ?? [])].join("\n"));
      }
      const way = wayOf(row);
      const page = await withSessionAt(this.#service, row, ({ session }) =>
        readPage(way, session, way.text(handleOf(row), "id"), place),
      );
      return { ...describe(row, way), ...page };
    });
  }

  blame(subject: BlameSubject, paging: Pick<Paging, "offset"> = {}): Promise<Answer> {
    return this.#answer(async (open) => {
      const [start, end] = rowsOf(paging, PAGES.blame);
      const options = { confined: !this.#all, hidden: false } as const;
      const { rows: blamed, problems, note } = await blameLines(this.#service, subject, options);
      const snapshot = await this.#service[PARTS].catalog.sync(this.#filter({}));
      const listed = new Map((await snapshot.list()).rows.map((row) => [`${row.source} ${row.id} ${row.author}`, row]));
      const page = blamed.slice(start, end).flatMap((found) => {
        const row = listed.get(`${found.source} ${found.id} ${found.author}`);
        return row ? [{ row, found }] : [];
      });
      const { wayOf, left } = await open(
        page.map(({ row }) => row),
        snapshot,
        problems,
      );
      const sessions = page.flatMap(({ row, found }) => blamedSession(row, found, wayOf(row)));
      return {
        sessions,
        total: blamed.length,
        note: note === undefined ? undefined : own(note),
        ...left,
        next: end < blamed.length ? echoed({ ...subject, offset: end }) : undefined,
      };
    });
  }

  /** Named one by one, so that no request can widen the scope. */
  #filter({ source, since, until, file }: Selection): ReturnType<typeof sessionFilter> {
    return sessionFilter(this.#service, { all: this.#all, source, since, until, file });
  }

  /** The settings are read for each answer, as a server outlives a change to them. An error can quote a session too. */
  async #answer(answer: (open: Open) => Promise<Answer>): Promise<Answer> {
    const common = await wayOut(this.#service, "mcp");
    let ways = (): WayOut[] => [];
    try {
      return await answer(async (rows, snapshot, problems) => {
        const notify = (notice: Notice): void => {
          if (notice.kind === "problem" && !problems.some(({ place }) => place === notice.problem.place))
            problems.push(notice.problem);
        };
        const wayOf = await waysOut({ ...this.#service, notify }, "mcp", rows, { snapshot });
        ways = () => rows.map(wayOf);
        return { wayOf, left: leftOut(problems, common) };
      });
    } catch (error) {
      if (error instanceof Error)
        error.message = [...ways(), common].reduce((text, way) => way.text(text), messageOf(error));
      throw error;
    }
  }
}

function rowsOf({ limit, offset = 0 }: Paging, [usual, most]: readonly [number, number]): [number, number] {
  return [offset, offset + Math.min(limit ?? usual, most)];
}
