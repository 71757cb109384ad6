import type { JSX } from "preact";
import type { HandedOff } from "../../shapes.ts";
import { post } from "../api.ts";
import { agentName } from "../wording.ts";
import { Copyable, useAction } from "./dialog.tsx";

interface Props {
  path: string;
  targets: string[];
  onHandedOff(): void;
}

export function HandoffForm({ path, targets, onHandedOff }: Props): JSX.Element {
  const { run, busy, result, failure } = useAction<HandedOff>();
  if (result) {
    return (
      <>
        <p>The session is ready there. Run this in a terminal:</p>
        <Copyable text={result.command} />
        {result.warnings.map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
        {result.omitted && <p class="muted">{result.omitted}</p>}
      </>
    );
  }
  return (
    <>
      <p>Baton writes a new session in that agent's own store. This one stays as it is.</p>
      <div class="choices">
        {targets.map((to) => (
          <button
            key={to}
            type="button"
            class="action"
            disabled={busy}
            onClick={() => run(() => post<HandedOff>(`${path}/handoff`, { to }).finally(onHandedOff))}
          >
            {agentName(to)}
          </button>
        ))}
      </div>
      {failure}
    </>
  );
}
