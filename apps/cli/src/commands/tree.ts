import { promptText } from "@baton/session-format";
import type { EntryPosition } from "@baton/session-runtime";
import type { App } from "../app.ts";
import { unquote } from "../args/unquote.ts";
import { CliError } from "../errors.ts";
import { unbroken } from "../ui/wording.ts";
import type { SlashCommand } from "./command.ts";
import { assertIdle, choiceLines, readLabels, treeChoices } from "./entry-choices.ts";
import { readInSlices, runSliced } from "./read-in-slices.ts";

const USAGE = "[ENTRY [--label TEXT]]";

export const tree: SlashCommand = {
  name: "tree",
  usage: USAGE,
  description: "Move to another entry of this session, or label one",
  async run(app, args) {
    const { ui } = app;
    const { log } = app.runtime;
    assertIdle(app, "move in the tree");
    if (args) {
      const [, entryId, labelling, text = ""] = /^(\S+)(\s+--label(?:\s+(.*))?)?$/s.exec(args) ?? [];
      if (!entryId) throw new CliError(`Usage: /tree ${USAGE}`);
      if (!labelling) return move(app, entryId, "at");
      if (!log.session.node(entryId)) throw new CliError(`The session has no entry ${entryId} to label`);
      setLabel(app, entryId, unquote(text));
      return ui.print(unquote(text) ? `Labelled ${entryId}` : `Removed the label of ${entryId}`);
    }

    const rows = await readInSlices(app, treeChoices);
    if (!rows) return;
    const { choices, current } = rows;
    if (choices.length === 0) throw new CliError("No messages to move to yet.");
    if (!ui.interactive) {
      if (!(await readInSlices(app, () => readLabels(choices)))) return;
      ui.print(choiceLines(choices, current));
      return ui.note("Move to one with /tree ENTRY");
    }
    const onTag = (entryId: string, text: string): void => setLabel(app, entryId, text);
    const title = "Move to an entry (a prompt of yours returns to the editor)";
    // The labels are read while the list is open, so that the first letter typed need not wait for them.
    const closed = new AbortController();
    const choosing = ui.choose(title, choices, { initial: current, onTag }).finally(() => closed.abort());
    const [chosen] = await Promise.all([choosing, runSliced(readLabels(choices), closed.signal)]);
    if (chosen === undefined) return;
    await log.verify();
    const node = log.session.node(chosen);
    if (!node) throw new CliError("That entry is damaged. baton check lists the damage.");
    if (promptText(log.session.entry(node)) !== undefined) await move(app, node.id, "before");
    else if (node.id === current) ui.print("Already at this entry");
    else await move(app, node.id, "at");
  },
};

async function move({ runtime, ui }: App, entryId: string, position: EntryPosition): Promise<void> {
  const { editorText } = await runtime.navigateTree(entryId, { position });
  ui.repaint();
  if (runtime.modelFallbackMessage) ui.note(unbroken(runtime.modelFallbackMessage));
  ui.print(`Moved to ${position === "before" ? "just before " : ""}${unbroken(entryId)}`);
  if (editorText !== undefined) ui.setEditorText(editorText);
}

function setLabel({ runtime: { log } }: App, targetId: string, text: string): void {
  log.append({ type: "label", targetId, label: text.replace(/\s+/g, " ") || undefined });
  log.flush();
}
