import { counted } from "@baton/session-format";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Row, SessionFacts } from "../shapes.ts";
import { pathOf, request } from "./api.ts";
import { Dialog } from "./dialogs/dialog.tsx";
import { ExportForm } from "./dialogs/export-dialog.tsx";
import { HandoffForm } from "./dialogs/handoff-dialog.tsx";
import { ShareForm } from "./dialogs/share-dialog.tsx";
import { linkTo } from "./route.ts";
import { SessionFrame } from "./session-frame.tsx";
import type { ScreenProps } from "./sessions-screen.tsx";
import { Failure, Status } from "./status.tsx";
import { useAnswer } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";
import { agentName, dollars, folderName, inside } from "./wording.ts";

const POLL_MS = 1500;
const BACKUP = { current: "Backed up", behind: "Backed up before its last change", none: "Not backed up" };

export function SessionScreen({ path, params, choices }: ScreenProps & { path: string }): JSX.Element {
  const { stamp, failure } = useStamp(path);
  const [visits, revisit] = useVisits();
  const state = useAnswer<SessionFacts>(stamp === undefined ? undefined : path, `${stamp} ${visits}`);
  const facts = state.answer;
  useEffect(() => {
    if (facts) document.title = facts.row.title || "Untitled";
  }, [facts]);
  return (
    <main class="reading">
      <h1 class="unseen">{facts?.row.title || "Session"}</h1>
      {failure ? <Failure text={failure} /> : <Status of={state} doing="Reading the session" />}
      {facts && (
        <div class="facts">
          <Facts facts={facts} />
          {!facts.damage && (
            <div class="actions">
              <Dialog label="Continue in…" title="Continue in another agent">
                <HandoffForm path={path} targets={choices?.handoffTargets ?? []} onHandedOff={revisit} />
              </Dialog>
              <Dialog label="Export" title="Export">
                <ExportForm path={path} />
              </Dialog>
              <Dialog label="Share" title="Share">
                <ShareForm path={path} />
              </Dialog>
            </div>
          )}
        </div>
      )}
      {facts?.damage ? (
        <Damaged facts={facts} />
      ) : (
        facts && <SessionFrame key={params.at} url={facts.pageUrl} stamp={facts.stamp} at={params.at} />
      )}
    </main>
  );
}

/** Asks, for as long as the tab is in sight, whether the session has changed. */
function useStamp(path: string): { stamp?: string; failure?: string } {
  const [state, setState] = useState({});
  useEffect(() => {
    const left = new AbortController();
    async function poll(isFirst = false): Promise<void> {
      if (isFirst || !document.hidden) {
        const update = await request(`${path}/stamp`, left)
          .then(async (response) => ({ stamp: await response.text(), failure: undefined }))
          .catch((error: Error) => ({ failure: error.message }));
        if (!left.signal.aborted) setState((earlier) => ({ ...earlier, ...update }));
      }
      if (!left.signal.aborted) setTimeout(poll, POLL_MS);
    }
    void poll(true);
    return () => left.abort();
  }, [path]);
  return state;
}

function Facts({
  facts: { row, parent, children, files, cost, backup, problemCount },
}: {
  facts: SessionFacts;
}): JSX.Element {
  const link = (other: Row): JSX.Element => (
    <a href={linkTo(pathOf(other))}>
      {other.agent === row.agent ? <bdi>{other.title || other.id}</bdi> : agentName(other.agent)}
    </a>
  );
  return (
    <ul>
      <li>
        {agentName(row.agent)} in{" "}
        <a href={linkTo("/", { project: row.project })}>
          <bdi>{folderName(row.project)}</bdi>
        </a>
      </li>
      {parent && (
        <li>
          {parent.agent === row.agent || row.agent === "baton" ? "Forked from" : "Handed over from"} {link(parent)}
        </li>
      )}
      {children.map((child) => (
        <li key={child.id}>
          {child.agent === row.agent || child.agent === "baton" ? "Forked to" : "Handed to"} {link(child)}
        </li>
      ))}
      {files.length > 0 && (
        <li>
          <details class="menu">
            <summary>{counted(files.length, "file")} changed</summary>
            <div>
              <p>Each leads to the sessions that changed it.</p>
              {files.map((file) => (
                <a key={file} href={linkTo("/", { file })}>
                  <bdi>{inside(row.project, file)}</bdi>
                </a>
              ))}
            </div>
          </details>
        </li>
      )}
      {cost && (
        <li>
          {cost.cost === null ? "Cost unknown" : dollars(cost.cost)}
          {cost.estimated && " at API prices"}
          {cost.unpriced.length > 0 && `; no price for ${cost.unpriced.join(", ")}`}
        </li>
      )}
      <li title={backup === "current" ? undefined : "baton backup stores every session"}>{BACKUP[backup]}</li>
      {problemCount > 0 && <li class="tag warning">{counted(problemCount, "damaged line")}; the rest is shown</li>}
    </ul>
  );
}

function Damaged({ facts: { damage, row } }: { facts: SessionFacts }): JSX.Element {
  return (
    <section class="column explanation">
      <h2>This session cannot be opened as it is</h2>
      <p>{damage}</p>
      <p>
        Nothing was changed. In a terminal, <code>baton check {row.id}</code> lists what is wrong and says how to mend
        it.
      </p>
    </section>
  );
}
