import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SharedPage } from "../../shapes.ts";
import { post } from "../api.ts";
import { Busy, Dialog, useAction } from "./dialog.tsx";
import { ShareForm } from "./share-form.tsx";
import { Shared } from "./shared-page.tsx";

/** Closing it while the page is on its way cancels the share. It then opens again, to say whether the page went. */
export function ShareDialog({ path }: { path: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [isCancelled, setCancelled] = useState(false);
  // Kept here, so that a share which failed is not tried again without its encryption.
  const [options, setOptions] = useState({ all: false, encrypt: false });
  const { run, reset, busy, result, failure } = useAction<SharedPage | null>();
  /** The plan whose page is on its way. */
  const sending = useRef<string>();

  function send(plan: string): void {
    sending.current = plan;
    setCancelled(false);
    run(() =>
      post<SharedPage | null>(`${path}/share`, { plan }).finally(() => {
        sending.current = undefined;
        setOpen(true);
      }),
    );
  }
  function cancel(): void {
    // If the server is gone, the share's own request says so.
    if (sending.current) post(`${path}/share-cancel`, { plan: sending.current }).catch(() => {});
    setCancelled(true);
  }
  function toggle(wanted: boolean): void {
    if (!wanted && busy && !isCancelled) cancel();
    else setOpen(wanted);
    if (wanted || busy) return;
    reset();
    setCancelled(false);
  }
  useEffect(() => cancel, []);

  const isPlanning = !busy && result === undefined;
  return (
    <Dialog label="Share" title="Share" wide={isPlanning} state={[isOpen, toggle]}>
      {failure}
      {isPlanning && <ShareForm path={path} options={options} onChange={setOptions} onShare={send} />}
      {busy && <Busy doing={isCancelled ? "Cancelling. The page may still go out" : "Sharing"} />}
      {busy && !isCancelled && (
        <button ref={(button) => button?.focus()} type="button" class="action" onClick={cancel}>
          Cancel
        </button>
      )}
      {result === null && <p role="status">Share cancelled. Nothing went out.</p>}
      {result && (
        <>
          <p role="status">{isCancelled ? "The cancel came too late: the page went out." : "Session shared."}</p>
          <Shared page={result} isNew />
        </>
      )}
    </Dialog>
  );
}
