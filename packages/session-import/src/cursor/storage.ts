import { join } from "node:path";
import type { StorageRules } from "../adapter.ts";
import { slugOf } from "./places.ts";

export const cursorStorage: StorageRules = {
  projectFolder: slugOf,
  isBookkeeping: (record) => "cursorChat" in record,
  databaseRemedy: "Cursor's databases cannot be changed safely. Delete that chat in Cursor.",
  otherCopies: ({ home }) => [{ path: join(home, ".cursor", "prompt_history.json"), history: { ownerFields: [] } }],
};
