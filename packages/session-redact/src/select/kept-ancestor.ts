import type { Session } from "@baton/session-format";

/** A function that gives an entry's own id if it is kept, else that of its nearest kept ancestor. */
export function keptAncestorFinder(
  session: Session,
  isKept: (id: string) => boolean,
): (id: string | null) => string | null {
  const known = new Map<string, string | null>();
  return (id) => {
    const skipped: string[] = [];
    let node = session.node(id);
    while (node && !isKept(node.id) && !known.has(node.id)) {
      skipped.push(node.id);
      node = session.node(node.parentId);
    }
    const found = node ? (isKept(node.id) ? node.id : (known.get(node.id) ?? null)) : null;
    for (const each of skipped) known.set(each, found);
    return found;
  };
}
