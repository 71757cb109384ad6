import type { InventoryItem, QueryOptions } from "@baton/session-catalog";
import { counted } from "@baton/session-format";
import { messageOf } from "@baton/session-store";
import { PARTS, type Service } from "../service.ts";
import { wayOut } from "../way-out/way-out.ts";
import { backupFindings } from "./backup-findings.ts";
import { type Finding, fine, type Verdict, wrong } from "./finding.ts";
import { setupFindings } from "./setup-findings.ts";

/** Where Baton looked and what it found, what has no backup, and whether the hooks and the daily run work. */
export async function diagnose(service: Service, { onProgress, signal }: QueryOptions = {}): Promise<Finding[]> {
  const { catalog, archives } = service[PARTS];
  // First, since a sync would mend it.
  const index = indexFindings(service);
  archives.retrySilent();
  let items: InventoryItem[] = [];
  const sessions = await orWrong(async () => {
    const snapshot = await catalog.sync({
      signal,
      onProgress: (done, total) => onProgress?.({ done, total, rows: [] }),
    });
    const { rows, problems } = await snapshot.list({ hidden: "too" });
    const listed = new Set(rows.map(({ id }) => id));
    items = snapshot.inventory().rows.filter(({ row }) => row && listed.has(row.id));
    const found = service.agents.map(({ name, label = name, folders, stores }) => {
      const own = rows.filter(({ key }) => key.agent === name);
      const archived = own.filter((row) => row.archived !== undefined).length;
      const places = stores?.(service) ?? folders?.(service).map(({ path }) => path) ?? [];
      const more = archived > 0 ? `, and ${archived} in archives` : "";
      return fine(
        `${label}: ${counted(own.length - archived, "session")} in ${places.join(", ") || "its store"}${more}`,
      );
    });
    return [...found, ...problems.map(({ place, cause, remedy }) => wrong(`Cannot read ${place}: ${cause}`, remedy))];
  });
  let mask = (text: string): string => text.replaceAll(service.home, "~");
  const settings = await orWrong(async () => {
    mask = (await wayOut(service, "share")).text;
    return [];
  });
  const topics: Record<Finding["topic"], Verdict[]> = {
    Sessions: sessions,
    Index: index,
    Backup: await orWrong(() => backupFindings(service, items)),
    Setup: [...settings, ...(await orWrong(() => setupFindings(service)))],
  };
  return Object.entries(topics).flatMap(([topic, lines]) =>
    lines.map(({ text, isWrong, remedy }) => ({
      topic: topic as Finding["topic"],
      text: mask(text),
      isWrong,
      remedy: remedy && mask(remedy),
    })),
  );
}

/** One part that fails must not keep the others from being told. */
const orWrong = (find: () => Promise<Verdict[]>): Promise<Verdict[]> =>
  find().catch((error) => {
    const [cause = "", ...remedy] = messageOf(error).split("\n");
    return [wrong(cause, remedy.join(" ") || "Mend that, and run baton doctor again.")];
  });

function indexFindings(service: Service): Verdict[] {
  try {
    const fault = service[PARTS].catalog.check();
    if (!fault) return [fine("No damage")];
    const { path, cause, isOutOfReach } = fault;
    const [state, remedy] = isOutOfReach
      ? ["cannot be used", "Close what holds it, or check who owns it and that its disk has room."]
      : ["was damaged", "It is built again, and nothing is lost. If this comes back, check the disk."];
    return [wrong(`${path} ${state}: ${cause}`, remedy)];
  } catch (error) {
    return [wrong("There is no index.", messageOf(error))];
  }
}
