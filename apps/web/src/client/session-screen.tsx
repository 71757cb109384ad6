import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SessionFacts } from "../shapes.ts";
import { request } from "./api.ts";
import { ContinueForm } from "./dialogs/continue-dialog.tsx";
import { Dialog } from "./dialogs/dialog.tsx";
import { ExportForm } from "./dialogs/export-dialog.tsx";
import { ShareDialog } from "./dialogs/share-dialog.tsx";
import type { ScreenProps } from "./filters.tsx";
import { fragmentOf } from "./hit-link.ts";
import { Marks } from "./marks.tsx";
import { Facts } from "./session-facts.tsx";
import { SessionFrame } from "./session-frame.tsx";
import { Failure, Status } from "./status.tsx";
import { useAnswer } from "./use-answer.ts";
import { useVisits } from "./use-visits.ts";

const POLL_MS = 1500;

export function SessionScreen({ path, params, choices }: ScreenProps & { path: string }): JSX.Element {
  const { stamp, failure } = useStamp(path);
  const [visits, revisit] = useVisits();
  const state = useAnswer<SessionFacts>(stamp === undefined ? undefined : path, `${stamp} ${visits}`);
  // What has been read stays on the screen when its file goes.
  const [facts, setFacts] = useState<SessionFacts>();
  if (state.answer && state.answer !== facts) setFacts(state.answer);
  const fragment = fragmentOf(params);
  useEffect(() => {
    if (facts) document.title = facts.row.title || "Untitled";
  }, [facts]);
  return (
    <main class="reading">
      <h1 class="unseen">{facts?.row.title || "Session"}</h1>
      {failure ? <Failure text={failure} /> : <Status of={state} doing="Reading the session" />}
      {facts && (
        <div class="facts">
          <Facts facts={facts} home={choices?.home} />
          <div class="actions">
            <Marks path={path} row={facts.row} onMarked={revisit} />
            {!facts.damage && (
              <>
                <Dialog label="Continue…" title="Continue this session">
                  <ContinueForm path={path} targets={choices?.handoffTargets ?? []} onHandedOff={revisit} />
                </Dialog>
                <Dialog label="Export" title="Export" wide>
                  <ExportForm path={path} pageUrl={facts.pageUrl} />
                </Dialog>
                <ShareDialog path={path} />
              </>
            )}
          </div>
        </div>
      )}
      {facts?.damage && <Damaged facts={facts} />}
      {facts && !facts.damage && (
        <SessionFrame
          key={fragment}
          url={facts.pageUrl}
          fragment={fragment}
          version={`${facts.stamp} ${facts.row.title}`}
        />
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

function Damaged({ facts: { damage = "", place, row } }: { facts: SessionFacts }): JSX.Element {
  return (
    <section class="column explanation">
      <h2>This session cannot be opened as it is</h2>
      {!damage.includes(place) && (
        <p>
          <code>{place}</code>
        </p>
      )}
      <p>{damage}</p>
      <p>
        Nothing was changed. In a terminal, <code>baton check {row.id}</code> lists what is wrong and says how to mend
        it.
      </p>
    </section>
  );
}
