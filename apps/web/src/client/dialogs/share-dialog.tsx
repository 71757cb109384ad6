import { counted, grouped } from "@baton/session-format";
import type { SharePlan } from "@baton/session-service";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlannedShare } from "../../shapes.ts";
import { post } from "../api.ts";
import { Checkbox, Copyable, useAction } from "./dialog.tsx";

export function ShareForm({ path }: { path: string }): JSX.Element {
  const [options, setOptions] = useState({ all: false, encrypt: false });
  const planning = useAction<PlannedShare>();
  const sharing = useAction<{ link?: string; message?: string }>();
  // A plan is sent once, so a share that failed needs a new one.
  useEffect(
    () => planning.run(() => post(`${path}/share-plan`, options)),
    [path, options, sharing.failure !== undefined],
  );
  const plan = planning.result;

  if (sharing.result) {
    const { link, message } = sharing.result;
    return (
      <>
        <p role="status">{message ?? "Session shared."}</p>
        {link && <Copyable text={link} />}
        <p class="muted">
          <code>baton unshare</code> lists your shares and takes one back.
        </p>
      </>
    );
  }
  return (
    <>
      <Checkbox checked={options.all} onChange={(all) => setOptions({ ...options, all })}>
        Every branch
      </Checkbox>
      <Checkbox checked={options.encrypt} onChange={(encrypt) => setOptions({ ...options, encrypt })}>
        Encrypt, with the key in the link
      </Checkbox>
      <div role="status">
        {plan ? <Plan plan={plan} /> : planning.busy && <p class="muted">Looking for secrets…</p>}
      </div>
      {planning.failure ?? sharing.failure}
      <button
        type="button"
        class="action primary"
        disabled={!plan || sharing.busy}
        onClick={() => sharing.run(() => post(`${path}/share`, { plan: plan?.id }))}
      >
        {sharing.busy ? "Sharing…" : "Share it"}
      </button>
    </>
  );
}

function Plan({ plan: { messages, leftOut, bytes, findings, images, handler } }: { plan: SharePlan }): JSX.Element {
  return (
    <>
      <p>
        {counted(messages, "message")} will go{leftOut > 0 && `, and ${leftOut} stay behind`}:{" "}
        {grouped(Math.ceil(bytes / 1000))} KB.
      </p>
      <p>{findings.length > 0 ? "Secrets masked:" : "No secrets found."}</p>
      {findings.length > 0 && (
        <ul class="findings">
          {findings.map(({ kind, place, count }) => (
            <li key={`${kind} ${place}`}>
              <b>{kind}</b> in {place}
              {count > 1 && ` (${count})`}
            </li>
          ))}
        </ul>
      )}
      <p class="muted">
        Masking is best effort, and images are not scanned{images > 0 && ` (${counted(images, "image")} will go)`}.{" "}
        {handler
          ? `It goes to your share handler, ${handler}.`
          : "It goes to a secret gist, which is unlisted, not private: anyone with the link can read it."}
      </p>
    </>
  );
}
