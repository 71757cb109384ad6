import { contentBlocks, type EntryOf, isJsonObject, type JsonObject, type Session } from "@baton/session-format";

type Edit = EntryOf<"context_edit">;

export interface EditPlan {
  /** For each edited entry, the edit whose text is shared in place of the original. */
  applied: Map<string, string>;
  /** Entries that an edit removed, and edits that a later one replaced. */
  dropped: Set<string>;
}

/** A context edit takes text back from the model, so a share does not show that text either. */
export function planEdits(session: Session): EditPlan {
  const active = new Set(session.path().map((node) => node.id));
  const plan: EditPlan = { applied: new Map(), dropped: new Set() };
  for (const node of session.nodes) {
    if (node.type !== "context_edit") continue;
    const { targetId, replacement } = session.entry(node) as Edit;
    const type = session.node(targetId)?.type;
    if (type !== "message" && type !== "custom_message") continue;
    // An edit on an abandoned branch has no say over the active one.
    if (active.has(targetId) && !active.has(node.id)) continue;
    const earlier = plan.applied.get(targetId);
    if (earlier !== undefined) plan.dropped.add(earlier);
    plan.applied.set(targetId, node.id);
    if (replacement) plan.dropped.delete(targetId);
    else plan.dropped.add(targetId);
  }
  return plan;
}

/** Puts the content of the edit with this id, if there is one, into the stored entry, in place. */
export function applyEdit(record: JsonObject, session: Session, editId: string | undefined): void {
  const edit = session.node(editId);
  const replacement = edit && (session.entry(edit) as Edit).replacement;
  if (!replacement) return;
  const holder = isJsonObject(record.message) ? record.message : record;
  if (holder.role === "assistant" || holder.role === "toolResult") holder.content = contentBlocks(replacement.content);
  else if (holder === record || holder.role === "user" || holder.role === "custom")
    holder.content = replacement.content;
  // Details tend to repeat the original content.
  delete holder.details;
}
