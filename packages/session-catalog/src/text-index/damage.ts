import { existsSync } from "node:fs";
import { packedIn } from "./blocks.ts";
import { isOtherVersion } from "./connection.ts";
import { IndexFault } from "./database.ts";
import type { IndexFile } from "./index-file.ts";

/** The memo in which an index keeps what was wrong with the one before it. */
export const DAMAGE_MEMO = "damage";

/** Reads all of the index. `isPast` is set for damage after which it was built again; that is told once. */
export function damageIn(index: IndexFile): { fault: IndexFault; isPast?: boolean } | undefined {
  if (index.canStore && !existsSync(index.path)) return undefined;
  try {
    const database = index.database();
    const verdict = database.text("SELECT quick_check FROM pragma_quick_check(1)");
    if (verdict !== "ok") throw new IndexFault("its pages do not fit together");
    for (const [id] of database.rows<[number]>("SELECT id FROM blocks")) packedIn(database, id);
    const past = index.memoOf(DAMAGE_MEMO);
    if (typeof past !== "string") return undefined;
    index.saveMemo(DAMAGE_MEMO, null);
    return { fault: new IndexFault(past), isPast: true };
  } catch (fault) {
    if (fault instanceof IndexFault) return isOtherVersion(fault) ? undefined : { fault };
    throw fault;
  }
}
