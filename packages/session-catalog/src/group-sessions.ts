import type { CatalogRow } from "./row.ts";
import type { FoundFile } from "./sync/discover.ts";

/** One stored form of a session: its agent's file, Baton's copy, or a state in an archive. */
export interface Form {
  row: CatalogRow;
  file: FoundFile;
  firstEntryId?: string;
  /** Set if it lies in the lesser of its agent's stores. */
  isPartial?: boolean;
}

/** A session's one row, and all that is stored of it. */
export interface Group {
  row: CatalogRow;
  /** That of the row comes first. */
  forms: Form[];
  /** The forms of those of its subagents that are found as sessions. */
  subagents: Form[];
}

/** Newest first. A subagent goes with its parent, or is a session of its own if that `isGone`. */
export function groupSessions(forms: Form[], isGone: (id: string) => boolean): Group[] {
  const byId = new Map<string | undefined, Form[][]>();
  for (const form of forms) {
    const twins = byId.get(form.row.id) ?? [];
    if (!twins.find((same) => same.every((other) => isSameSession(other, form)))?.push(form)) twins.push([form]);
    byId.set(form.row.id, twins);
  }
  const groups = [...byId.values()].flat().map(groupOf);
  // Some subagents' files carry their parent's id.
  const parentsLast = groups
    .filter(({ row }) => !row.team)
    .sort((a, b) => Number(!a.row.isSubagent) - Number(!b.row.isSubagent));
  const named = new Map<string | undefined, Group>(parentsLast.map((group) => [group.row.id, group]));
  const listed: Group[] = [];
  for (const group of groups) {
    const top = topOf(group, named);
    const { isSubagent, parentSession = group.row.id, id } = group.row;
    if (top !== group) top.subagents.push(...group.forms);
    else if (!isSubagent || parentSession === id || isGone(parentSession)) listed.push(group);
  }
  return listed.sort((a, b) => b.row.modified.getTime() - a.row.modified.getTime());
}

/** By the id and the path of each form, their subagents' too. */
export function groupsByName(groups: Group[]): Map<string, Set<Group>> {
  const byName = new Map<string, Set<Group>>();
  for (const group of groups) {
    for (const name of [...group.forms, ...group.subagents].flatMap(({ row }) => [row.id, row.path]))
      byName.set(name, (byName.get(name) ?? new Set<Group>()).add(group));
  }
  return byName;
}

/** The session that a subagent belongs to in the end. A ring of parents ends where it closes. */
function topOf(group: Group, named: Map<string | undefined, Group>): Group {
  const line = new Set([group]);
  for (const { row } of line) if (row.isSubagent) line.add(named.get(row.parentSession ?? row.id) ?? group);
  return [...line].at(-1) as Group;
}

const isArchived = ({ row }: Form): boolean => row.archived !== undefined;
/** An archive's or a team's, which stands in for a session only where this machine has less of it. */
const isKept = (form: Form): boolean => isArchived(form) || form.row.team !== undefined;
const isOwn = ({ row }: Form): boolean => row.source === "baton";
const originalOf = ({ file }: Form): string => file.archived?.original ?? file.locator;

/** Whether two forms with one id are one session: the same agent's, or an original and Baton's copy of it. */
function isSameSession(a: Form, b: Form): boolean {
  if (a.row.author !== b.row.author) return false;
  if (!a.row.isSubagent !== !b.row.isSubagent && ![a, b].some(isOwn) && originalOf(a) !== originalOf(b)) return false;
  const startsDiffer = a.row.created !== b.row.created;
  // A file that was begun anew in the place of another is no later state of that one. Damage can take a start too.
  if (startsDiffer && originalOf(a) === originalOf(b) && a.row.problemCount + b.row.problemCount === 0) return false;
  const [own, ...more] = [a, b].filter(isOwn);
  // Two of Baton's own files can each hold work, so neither hides the other.
  if (more.length > 0) return isKept(a) || isKept(b);
  return own ? own.row.origin !== undefined || !startsDiffer : a.row.source === b.row.source;
}

/** The form with the later last entry speaks for a session, and on a tie the original, if it is still there. */
function groupOf(twins: Form[]): Group {
  if (twins.length === 1) return { row: (twins[0] as Form).row, forms: twins, subagents: [] };
  const full = twins.filter(({ isPartial }) => !isPartial);
  const all = twins.filter((form) => !form.isPartial || full.every((one) => goesBeyond(form, one)));
  const live = all.filter((form) => !isKept(form));
  // A masked copy has nothing that its own user's forms lack, unless it is later.
  const isRedundant = (form: Form): boolean =>
    form.row.team
      ? all.some(({ row }) => !row.team && row.modified >= form.row.modified)
      : isArchived(form) && live.some((one) => isOfKind(one, form) && holds(one, form));
  const forms = all
    .filter((form) => !isRedundant(form))
    .sort(
      (a, b) =>
        +!!a.isPartial - +!!b.isPartial ||
        +b.row.modified - +a.row.modified ||
        +isArchived(a) - +isArchived(b) ||
        +isOwn(a) - +isOwn(b),
    );
  const [first, ...rest] = forms as [Form, ...Form[]];
  const differs = ({ size, modified }: CatalogRow): boolean =>
    size !== first.row.size || +modified !== +first.row.modified;
  const others = rest.filter(({ row }) => row.source === first.row.source && differs(row));
  const otherPaths = others.map(({ row }) => row.path);
  return { row: others.length > 0 ? { ...first.row, otherPaths } : first.row, forms, subagents: [] };
}

/** An archived state of a session that is here in full adds nothing. */
const holds = ({ row: live }: Form, { row: archived, file }: Form): boolean =>
  !file.archived?.isApart &&
  !live.damage &&
  live.messageCount >= archived.messageCount &&
  live.modified >= archived.modified;

const isOfKind = (a: Form, b: Form): boolean => a.row.source === b.row.source && !a.isPartial === !b.isPartial;

/** Two stores are written one after the other, and count a reply's parts each in its own way. */
const goesBeyond = ({ row: partial }: Form, { row: full }: Form): boolean =>
  partial.messageCount > full.messageCount && +partial.modified > +full.modified + 60_000;
