import type { CatalogRow } from "@baton/session-catalog";
import { deleteSession, forgetSession, markSession } from "@baton/session-service";
import { codeOf } from "@baton/session-store";
import { CliError } from "../../errors.ts";
import { counted } from "../../ui/wording.ts";
import { askText, confirm } from "../dialogs/question.ts";
import type { Screen } from "../screen.ts";
import type { SessionList } from "./session-list.ts";

/** Something that a key does to the selected session. It may give a line to show afterwards. */
export type Change = (row: CatalogRow, list: SessionList, screen: Screen) => Promise<string | undefined>;

export const rename: Change = async (row, { place }, screen) => {
  const name = await askText(screen, `New name for “${row.title || row.id}”:`);
  if (!name) return undefined;
  await markSession(place.host, row.key, { name });
  row.title = name;
};

export const toggleStar: Change = async (row, list) => {
  const starred = !row.starred;
  await markSession(list.place.host, row.key, { starred });
  row.starred = starred;
  if (!starred && list.mark === "starred") list.drop(row);
  return undefined;
};

export const toggleHidden: Change = async (row, list) => {
  const hidden = !row.hidden;
  await markSession(list.place.host, row.key, { hidden });
  list.drop(row);
  return hidden ? "Hidden. Ctrl+L twice lists hidden sessions, where Ctrl+X undoes this." : "No longer hidden.";
};

export const remove: Change = async (row, list, screen) => {
  if (row.source !== "baton")
    throw new CliError(`This is a ${row.source} session. Baton deletes only its own; Ctrl+X hides it.`);
  if (list.isCurrent(row)) throw new CliError("This session is open. Switch to another one first.");
  const what = `“${row.title || "(untitled)"}” (${row.id.slice(0, 8)}, ${counted(row.messageCount, "message")})`;
  const isArchived = row.archived !== undefined;
  const question = isArchived ? `Remove ${what} from the archive for good?` : `Move ${what} to the archive?`;
  if (!(await confirm(screen, `${question} [y/N]`))) return undefined;
  try {
    await (isArchived ? forgetSession : deleteSession)(list.place.host, row.key);
  } catch (error) {
    // It is gone, but for the places that the error names.
    if (codeOf(error) === "incomplete") list.drop(row);
    throw error;
  }
  list.drop(row);
};
