import { counted, grouped } from "@baton/session-format";
import type { SharePlan } from "@baton/session-service";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PlannedShare, SharedPage } from "../../shapes.ts";
import { post } from "../api.ts";
import { PageFrame } from "../page-frame.tsx";
import { useAnswer } from "../use-answer.ts";
import { when } from "../wording.ts";
import { Busy, Checkbox, useAction } from "./dialog.tsx";
import { Shared } from "./shared-page.tsx";

export interface ShareOptions {
  all: boolean;
  encrypt: boolean;
}

/** What would go, as words and as the page itself, and what went before. */
export function ShareForm(props: {
  path: string;
  options: ShareOptions;
  onChange(options: ShareOptions): void;
  onShare(plan: PlannedShare): void;
}): JSX.Element {
  const { path, options, onChange, onShare } = props;
  const { run, reset, busy, result: plan, failure } = useAction<PlannedShare>();
  const { answer: earlier = [], settled } = useAnswer<SharedPage[]>(`${path}/shares`);
  useEffect(() => run(() => post(`${path}/share-plan`, options)), [path, options]);
  // A plan for other options must not be sent in the moment before its successor is asked for.
  const change = (changed: Partial<ShareOptions>): void => {
    reset();
    onChange({ ...options, ...changed });
  };
  // The earlier shares stand above the options, and must not push them down.
  if (!settled) return <Busy doing="Looking for secrets" />;
  return (
    <>
      {earlier.length > 0 && (
        <details class="earlier">
          <summary>Shared {counted(earlier.length, "time")} before</summary>
          {earlier.map((page) => (
            <section key={page.id}>
              <h3>{when(page.sharedAt)}</h3>
              <Shared page={page} />
            </section>
          ))}
        </details>
      )}
      <Checkbox checked={options.all} onChange={(all) => change({ all })}>
        Every branch
      </Checkbox>
      <Checkbox checked={options.encrypt} onChange={(encrypt) => change({ encrypt })}>
        Encrypt, with the key in the link
      </Checkbox>
      {busy && <Busy doing="Looking for secrets" />}
      <div class="plan" role="status">
        {plan && <Plan plan={plan} />}
      </div>
      {failure}
      <button type="button" class="action primary" disabled={!plan} onClick={() => plan && onShare(plan)}>
        Share it
      </button>
      {plan && <PageFrame key={plan.id} title="Preview" url={`${plan.pageUrl}#${plan.fragment ?? ""}`} />}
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
          ? `It goes to your share handler, ${handler}, and Baton cannot take it back.`
          : "It goes to a secret gist, which is unlisted, not private: anyone with the link can read it."}
      </p>
    </>
  );
}
