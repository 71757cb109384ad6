import { isDeepStrictEqual } from "node:util";
import type { Archive } from "@baton/session-archive";
import { archivedMarks, backUpMarks } from "@baton/session-backup";
import { asMarkRecord, type MarkRecord } from "@baton/session-catalog";
import type { SourceProblem } from "@baton/session-import";
import { messageOf } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";

/** Takes in an archive's marks, of the sessions with these `ids` or of all, where they were set later than those here. */
export async function takeMarks(
  service: Service,
  archive: Archive,
  ids?: ReadonlySet<string>,
): Promise<{ records: MarkRecord[]; problems: SourceProblem[] }> {
  const taken = { records: [] as MarkRecord[], problems: [] as SourceProblem[] };
  for (const stored of await archivedMarks(archive)) {
    try {
      const record = asMarkRecord(stored);
      taken.records.push(record);
      if (ids?.has(record.id) !== false) await service[PARTS].catalog.marks.merge(record);
    } catch (error) {
      const place = `some marks in ${archive.location}`;
      taken.problems = [{ place, cause: messageOf(error), remedy: "The sessions themselves are not affected." }];
    }
  }
  return taken;
}

/** Afterwards this machine and the archive both have the latest of each mark, of the sessions with these `ids` or of all. */
export async function exchangeMarks(
  service: Service,
  archive: Archive,
  ids?: ReadonlySet<string>,
): Promise<SourceProblem[]> {
  const { records, problems } = await takeMarks(service, archive, ids);
  const stored = new Map(records.map((record) => [`${record.agent}/${record.id}`, record]));
  const isNew = (record: MarkRecord): boolean =>
    ids?.has(record.id) !== false && !isDeepStrictEqual(record, stored.get(`${record.agent}/${record.id}`));
  await backUpMarks(archive, service[PARTS].catalog.marks.read().records.filter(isNew), service.home);
  return problems;
}
