import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Row } from "../shapes.ts";
import { post } from "./api.ts";
import { Dialog, useAction } from "./dialogs/dialog.tsx";

interface Props {
  path: string;
  row: Row;
  onMarked(): void;
}

/** Stars, hides and renames a session. None of it changes the agent's files. */
export function Marks(props: Props): JSX.Element {
  const { path, row, onMarked } = props;
  const { run, failure } = useAction();
  const toggle = (mark: "starred" | "hidden", label: string, title?: string): JSX.Element => (
    <button
      type="button"
      class="action"
      title={title}
      aria-pressed={!!row[mark]}
      onClick={() => run(() => post(`${path}/marks`, { [mark]: !row[mark] }).finally(onMarked))}
    >
      {label}
    </button>
  );
  return (
    <>
      {toggle("starred", "Star")}
      {toggle("hidden", "Hide", "Leaves it out of lists and searches, and takes it back from your teams")}
      <Dialog label="Rename" title="Rename">
        <RenameForm {...props} />
      </Dialog>
      {failure}
    </>
  );
}

function RenameForm({ path, row, onMarked }: Props): JSX.Element {
  const [name, setName] = useState(row.title);
  const { run, busy, failure } = useAction();
  function save(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    const dialog = event.currentTarget.closest("dialog");
    event.preventDefault();
    run(async () => {
      await post(`${path}/marks`, { name });
      onMarked();
      dialog?.close();
    });
  }
  return (
    <form onSubmit={save}>
      <input
        class="search"
        aria-label="Name"
        autofocus
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <p class="muted">Only Baton shows this name. An empty one gives the session its own again.</p>
      {failure}
      <button type="submit" class="action primary" aria-busy={busy}>
        Save
      </button>
    </form>
  );
}
