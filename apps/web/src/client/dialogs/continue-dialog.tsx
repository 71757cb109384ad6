import type { JSX } from "preact";
import type { HandedOff, Resumption } from "../../shapes.ts";
import { post } from "../api.ts";
import { Status } from "../status.tsx";
import { useAnswer } from "../use-answer.ts";
import { agentName } from "../wording.ts";
import { Busy, Copyable, useAction } from "./dialog.tsx";

interface Props {
  path: string;
  targets: string[];
  onHandedOff(): void;
}

/** The command that resumes a session, and those of its hand-offs. */
export function ContinueForm({ path, targets, onHandedOff }: Props): JSX.Element {
  const resuming = useAnswer<Resumption>(`${path}/resume`);
  const { run, busy, result, failure } = useAction<HandedOff>();
  const handoffs = useAnswer<HandedOff[]>(`${path}/handoffs`, result?.command).answer ?? [];
  const handOff = (to: string): void => run(() => post<HandedOff>(`${path}/handoff`, { to }).finally(onHandedOff));
  // The command stands above the agents' buttons, and must not push them down.
  if (!resuming.settled) return <Busy doing="Reading the session" />;
  return (
    <>
      <h3>Resume it</h3>
      <Status of={resuming} doing="Reading the session" />
      {resuming.answer && <Command {...resuming.answer} />}
      <h3>Hand it to an agent</h3>
      <p>Baton writes a new session in that agent's own store. This one stays as it is.</p>
      <div class="choices">
        {targets.map((to) => (
          <button key={to} type="button" class="action" aria-disabled={busy} onClick={() => busy || handOff(to)}>
            {agentName(to)}
          </button>
        ))}
      </div>
      {busy && <Busy doing="Handing it off" />}
      {failure}
      {handoffs.map((made) => (
        <section key={made.command} class="handoff">
          <p>It is ready for {agentName(made.to)}. Run this in a terminal:</p>
          <Command {...made} isNew={made.command === result?.command} />
        </section>
      ))}
    </>
  );
}

const Command = ({ command, notes, isNew }: Resumption & { isNew?: boolean }): JSX.Element => (
  <>
    <Copyable text={command} isNew={isNew} />
    {notes.map((note) => (
      <p key={note} class="muted">
        {note}
      </p>
    ))}
  </>
);
