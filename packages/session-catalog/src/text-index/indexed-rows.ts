import type { Form, Group } from "../group-sessions.ts";
import type { CatalogRow } from "../row.ts";
import type { FileRecord } from "./records.ts";

/** What the index holds of the text of one form. */
export interface IndexedText {
  id: number;
  sizes: number[];
  source: string;
  /** For Baton's copy of another agent's session: that agent. */
  copiedFrom?: string;
}

/** A session's row, with what the index holds of it. */
export interface IndexedRow {
  row: CatalogRow;
  firstEntryId: string;
  /** One for each form, the row's own first. */
  sessions: IndexedText[];
  /** The subagents that count for it, although no entry of it holds them. */
  subagents: IndexedText[];
}

export const textsOf = ({ sessions, subagents }: IndexedRow): IndexedText[] =>
  subagents.length > 0 ? [...sessions, ...subagents] : sessions;

export function indexedRows(groups: Group[], records: ReadonlyMap<string, FileRecord>): IndexedRow[] {
  const recordOf = ({ file }: Form): FileRecord | undefined => records.get(file.locator);
  const textOf = (form: Form): IndexedText[] => {
    const { id = 0, text } = recordOf(form) ?? {};
    const { source, origin } = form.row;
    return text ? [{ id, sizes: text.sizes, source, copiedFrom: source === "baton" ? origin?.source : undefined }] : [];
  };
  return groups.map(({ row, forms, subagents }) => {
    const isHeld = ({ file }: Form): boolean => forms.some((form) => recordOf(form)?.text?.dependencies[file.locator]);
    const first = forms[0] as Form;
    return {
      row,
      firstEntryId: first.firstEntryId ?? recordOf(first)?.outline.firstEntryId ?? "",
      sessions: forms.flatMap(textOf),
      subagents: subagents.filter((form) => !isHeld(form)).flatMap(textOf),
    };
  });
}
