import type { CatalogRow, Listing } from "@baton/session-catalog";
import { describeProblem } from "@baton/session-import";
import { messageOf } from "@baton/session-store";
import { type BlameSubject, blameLines } from "../blame/blame-lines.ts";
import { SessionServiceError } from "../errors.ts";
import { findSessions } from "../find/list-sessions.ts";
import { searchSessions } from "../find/search-sessions.ts";
import type { Filters } from "../find/session-filter.ts";
import { withSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import type { PagePlace } from "./read-page.ts";

export interface ReadRequest extends PagePlace {
  /** A session's id, or the start of it. Never a path. */
  id: string;
}

interface Paging {
  limit?: number;
  offset?: number;
}

type Selection = Paging & Pick<Filters, "source" | "since" | "until" | "file">;
type Mask = (text: string) => string;

/** Rows in one answer: by default, and at most. */
const PAGES = { search: [8, 15], list: [20, 50], blame: [5, 5] } as const;
const PROBLEMS_SHOWN = 5;
const EDITS_SHOWN = 4;
const RANGES_SHOWN = 10;
const PROMPT_LENGTH = 500;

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

  search(query: string, selection: Selection = {}): Promise<object> {
    return this.#masked(async (mask) => {
      const [start, end] = stretchOf(selection, PAGES.search);
      const options = { ...this.#filters(selection), limit: end, mask };
      const { rows, total, problems } = await searchSessions(this.#service, query, options);
      const sessions = rows.slice(start).map((row) => ({
        ...describe(row, mask),
        missingWords: row.missing.length > 0 ? row.missing : undefined,
        hits: row.hits.map(({ entryId, role, snippet, marks: [mark] }) => ({
          entryId,
          role,
          snippet: role === "title" ? maskTitle(row.title, mask) : snippet,
          read: { id: row.id, at: entryId, find: mark && role !== "title" ? snippet.slice(...mark) : undefined },
        })),
      }));
      return {
        sessions,
        total,
        ...leftOut(problems, mask),
        next: end < total ? { query, ...selection, offset: end } : undefined,
      };
    });
  }

  list(selection: Selection = {}): Promise<object> {
    return this.#masked(async (mask) => {
      const [start, end] = stretchOf(selection, PAGES.list);
      const { rows, total, problems } = await findSessions(this.#service, { ...this.#filters(selection), limit: end });
      const sessions = rows.slice(start).map((row) => describe(row, mask));
      return {
        sessions,
        total,
        ...leftOut(problems, mask),
        next: end < total ? { ...selection, offset: end } : undefined,
      };
    });
  }

  read({ id, ...place }: ReadRequest): Promise<object> {
    return this.#masked(async (mask) => {
      const { rows, problems } = await findSessions(this.#service, { all: this.#all });
      const started = rows.filter((row) => row.id.toLowerCase().startsWith(id.toLowerCase()));
      const row = started.find((one) => one.id === id) ?? started[0];
      if (!row) {
        const message = `No session ${this.#all ? "" : "of this project "}has that id.`;
        throw new SessionServiceError("no-match", [message, ...(leftOut(problems, mask).problems ?? [])].join("\n"));
      }
      if (row.id !== id && started.some((other) => other.id !== row.id)) {
        throw new SessionServiceError(
          "ambiguous",
          `${started.length} sessions have ids that start so. Give more of it.`,
        );
      }
      const { readPage } = await import("./read-page.ts");
      const page = await withSession(this.#service, row.key, (opened) =>
        readPage(this.#service, opened, { ...place, id: row.id }, mask),
      );
      return { ...describe(row, mask), ...page };
    });
  }

  blame(subject: BlameSubject, paging: Pick<Paging, "offset"> = {}): Promise<object> {
    return this.#masked(async (mask) => {
      const [start, end] = stretchOf(paging, PAGES.blame);
      const { rows, problems } = await blameLines(this.#service, subject, { confined: !this.#all });
      const short = (text: string): string => mask(text).replace(new RegExp(`^(.{${PROMPT_LENGTH}}).+`, "su"), "$1…");
      const sessions = rows.slice(start, end).map(({ id, source, title, lines, edits }) => ({
        ...{ id, source, title: maskTitle(title, mask), lines },
        edits: edits.slice(0, EDITS_SHOWN).map(({ entryId, file, ranges, prompt, earlierPrompt }) => ({
          ...{ entryId, file: mask(file), ranges: ranges.slice(0, RANGES_SHOWN), prompt: short(prompt) },
          earlierPrompt: earlierPrompt && short(earlierPrompt),
          read: { id, at: entryId },
        })),
      }));
      return {
        sessions,
        total: rows.length,
        ...leftOut(problems, mask),
        next: end < rows.length ? { ...subject, offset: end } : undefined,
      };
    });
  }

  /** Named one by one, so that no request can widen the scope. */
  #filters({ source, since, until, file }: Selection): Filters {
    return { all: this.#all, source, since, until, file };
  }

  /** The settings are read for each answer, as a server outlives a change to them. An error can quote a path too. */
  async #masked(answer: (mask: Mask) => Promise<object>): Promise<object> {
    const [{ textRedactor }, { maskOptions }] = await Promise.all([
      import("@baton/session-redact"),
      import("../share/mask.ts"),
    ]);
    const mask = textRedactor(maskOptions(this.#service));
    try {
      return await answer(mask);
    } catch (error) {
      if (error instanceof Error) error.message = mask(messageOf(error));
      throw error;
    }
  }
}

function stretchOf({ limit, offset = 0 }: Paging, [usual, most]: readonly [number, number]): [number, number] {
  return [offset, offset + Math.min(limit ?? usual, most)];
}

/** A model must not take "could not look" for "nothing there". */
function leftOut(all: Listing["problems"], mask: Mask): { problems?: string[] } {
  const problems = all.slice(0, PROBLEMS_SHOWN).map((problem) => mask(describeProblem(problem)));
  if (all.length > PROBLEMS_SHOWN) problems.push(`And ${all.length - PROBLEMS_SHOWN} more.`);
  return all.length > 0 ? { problems } : {};
}

function describe({ id, source, title, cwd, modified, messageCount }: CatalogRow, mask: Mask): object {
  return { id, source, title: maskTitle(title, mask), cwd: mask(cwd), modified: modified.toISOString(), messageCount };
}

/** A title was cut short before any masking, and half a secret may not be known for one. */
const maskTitle = (title: string, mask: Mask): string => mask(title.replace(/[!-~]*…$/, "…"));
