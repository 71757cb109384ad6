import type { Progress } from "@baton/session-catalog";
import { grouped } from "./wording.ts";

type Report<Row> = Omit<Progress<Row>, "rows"> & { rows?: Row[] };
type Scan<Row, Result> = (onProgress?: (progress: Report<Row>) => void) => Promise<Result>;

/** A script hears of a scan only when it is large, and then seldom. */
const LOGGED = { fromSessions: 100, everyMs: 3000 };

/**
 * Counts sessions in a terminal while a long scan runs, under the lines that `draw` makes of the answer so far, and
 * wipes it all afterwards. With `draw`, the count also goes to a stderr that is no terminal.
 */
export async function withScanProgress<Row, Result>(
  scan: Scan<Row, Result>,
  draw?: (rows: Row[]) => string[],
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) {
    let logged = Date.now();
    const log = (progress: Report<Row>): void => {
      if (progress.total < LOGGED.fromSessions || Date.now() - logged < LOGGED.everyMs) return;
      logged = Date.now();
      stderr.write(`${count(progress)}\n`);
    };
    return scan(draw && log);
  }
  let shown = 0;
  const wipe = (): string => (shown > 0 ? `\r${"\x1b[A".repeat(shown - 1)}\x1b[J` : "");
  try {
    return await scan((progress) => {
      const lines = [...(draw?.(progress.rows ?? []) ?? []).slice(0, Math.max(stderr.rows - 2, 0)), count(progress)];
      // Wrapping is off meanwhile, so that each line takes one row and can be wiped.
      stderr.write(`${wipe()}\x1b[?7l${lines.join("\n")}\x1b[?7h`);
      shown = lines.length;
    });
  } finally {
    stderr.write(wipe());
  }
}

/** As `withScanProgress`, for long work that has no rows to show but whose count a log should get too. */
export const withLoggedProgress = <Row, Result>(scan: Scan<Row, Result>): Promise<Result> =>
  withScanProgress(scan, () => []);

/** Reports with rows are the index's. A command's own work counts from zero after it, and so has another name. */
function count<Row>(progress: Report<Row>): string {
  const doing = "rows" in progress ? "Reading sessions" : "Sessions done";
  return `${doing}: ${grouped(progress.done)} of ${grouped(progress.total)}`;
}
