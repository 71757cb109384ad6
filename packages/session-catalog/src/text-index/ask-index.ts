import { byFileTime, byLastEntry } from "../history-rows.ts";
import { sparingly } from "../progress.ts";
import type { CatalogRow, HistoryOptions, Listing } from "../row.ts";
import { indexPath, type RememberingStores, type ScanOptions, type ScanResult, scanOrRecall } from "../scan.ts";
import type { Database } from "./database.ts";
import { type IndexedRow, indexedRows, withTraits } from "./indexed-rows.ts";
import { Indexer } from "./indexer.ts";
import { withIndex } from "./open-index.ts";

export type Answer<Row> = Pick<Listing<Row>, "rows" | "total">;

/**
 * Brings the index up to date for the sessions that the filter selects, and answers from it. `answer` gets them newest
 * first. It is also asked for the answer so far, and again if the index turns out to be damaged.
 */
export function askIndex<Row, Result extends Answer<Row>>(
  stores: RememberingStores,
  options: HistoryOptions<Row>,
  answer: (database: Database, rows: IndexedRow[]) => Result,
): Promise<Result & Listing<Row>> {
  return askAfterScan(stores, options, (database, scanned) => {
    const rows = indexedRows(database, byLastEntry(scanned, options));
    return answer(database, withTraits(database, rows, options, scanned.projects));
  });
}

/** As `askIndex`, for an answer that is of no use until it is whole. Progress comes without rows. */
export async function askIndexOnce<Row>(
  stores: RememberingStores,
  options: HistoryOptions<never> & Pick<ScanOptions, "withSubagents">,
  answer: (database: Database, rows: IndexedRow[]) => Row[],
): Promise<Listing<Row>> {
  return askAfterScan<Row, Answer<Row>>(stores, options as HistoryOptions<Row>, (database, scanned, isWhole) => {
    const all = isWhole ? indexedRows(database, byLastEntry(scanned, options)) : [];
    const rows = all.length > 0 ? answer(database, withTraits(database, all, options, scanned.projects)) : [];
    return { rows, total: rows.length };
  });
}

/** As `askIndex`, with the rows of `SessionCatalog.list`. */
export function askIndexByFileTime<Row>(
  stores: RememberingStores,
  options: HistoryOptions<Row>,
  answer: (database: Database, rows: IndexedRow<CatalogRow>[]) => Answer<Row>,
): Promise<Listing<Row>> {
  return askAfterScan(stores, options, (database, scanned) =>
    answer(database, indexedRows(database, byFileTime(scanned))),
  );
}

async function askAfterScan<Row, Result extends Answer<Row>>(
  stores: RememberingStores,
  {
    project,
    cwd,
    source,
    signal,
    onProgress,
    withSubagents,
    remembered,
  }: HistoryOptions<Row> & Pick<ScanOptions, "withSubagents">,
  answer: (database: Database, scanned: ScanResult, isWhole: boolean) => Result,
): Promise<Result & Listing<Row>> {
  let bypassed: string | undefined;
  const work = async (database: Database): Promise<Result & Listing<Row>> => {
    const indexer = new Indexer(database);
    const answerNow = (scanned: ScanResult, isWhole = false): Result => {
      indexer.flush();
      return database.transaction("read", () => answer(database, scanned, isWhole));
    };
    const soFar = sparingly(answerNow);
    try {
      const scanned = await scanOrRecall(stores, {
        ...{ project, cwd, source, signal, indexer, withSubagents, remembered },
        onProgress: (done, total, scanned) => onProgress?.({ done, total, rows: soFar(scanned).rows }),
      });
      return { ...answerNow(scanned, true), unread: scanned.unread, bypassed };
    } finally {
      if (signal?.aborted) indexer.flush();
    }
  };
  return withIndex(indexPath(stores), work, (reason) => {
    bypassed = reason;
  });
}
