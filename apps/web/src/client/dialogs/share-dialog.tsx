import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PlannedShare, SharedPage } from "../../shapes.ts";
import { post } from "../api.ts";
import { Failure } from "../status.tsx";
import { Busy, Dialog, useAction } from "./dialog.tsx";
import { reportLate } from "./late-shares.tsx";
import { ShareForm } from "./share-form.tsx";
import { Key, Shared } from "./shared-page.tsx";

/** A page on its way. */
interface Sending {
  plan: PlannedShare;
  isCancelled?: boolean;
  /** Its dialog has been closed, or its screen left. */
  isLeft?: boolean;
}

/** Closing it while the page is on its way cancels the share. Whether that was in time is told in any case. */
export function ShareDialog({ path }: { path: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [isCancelled, setCancelled] = useState(false);
  // Kept here, so that a share which failed is not tried again without its encryption.
  const [options, setOptions] = useState({ all: false, encrypt: false });
  const { run, reset, busy, result, failure } = useAction<JSX.Element>();
  const current = useRef<Sending>();

  async function send(plan: PlannedShare): Promise<JSX.Element> {
    const sending: Sending = { plan };
    const warn = (event: Event): void => event.preventDefault();
    current.current = sending;
    setCancelled(false);
    addEventListener("beforeunload", warn);
    try {
      const report = reportOf(sending, await post<SharedPage | null>(`${path}/share`, { plan: plan.id }));
      if (sending.isLeft) reportLate(report);
      return report;
    } catch (error) {
      if (sending.isLeft) reportLate(<Failure text={(error as Error).message} />);
      throw error;
    } finally {
      removeEventListener("beforeunload", warn);
      if (current.current === sending) current.current = undefined;
    }
  }
  function cancel(isLeft: boolean): void {
    if (!current.current) return;
    Object.assign(current.current, { isCancelled: true, isLeft });
    setCancelled(true);
    // If the server is gone, the share's own request says so.
    post(`${path}/share-cancel`, { plan: current.current.plan.id }).catch(() => {});
  }
  function toggle(wanted: boolean): void {
    const stays = !wanted && busy && !isCancelled;
    if (!wanted) cancel(!stays);
    if (!wanted && !stays) reset();
    setOpen(wanted || stays);
  }
  useEffect(() => () => cancel(true), []);

  const isPlanning = !busy && !result;
  return (
    <Dialog label="Share" title="Share" wide={isPlanning} state={[isOpen, toggle]}>
      {failure}
      {isPlanning && (
        <ShareForm path={path} options={options} onChange={setOptions} onShare={(plan) => run(() => send(plan))} />
      )}
      {busy && <Busy doing={isCancelled ? "Cancelling. The page may still go out" : "Sharing"} />}
      {busy && !isCancelled && (
        <button ref={(button) => button?.focus()} type="button" class="action" onClick={() => cancel(false)}>
          Cancel
        </button>
      )}
      {result}
    </Dialog>
  );
}

function reportOf({ plan, isCancelled, isLeft }: Sending, page: SharedPage | null): JSX.Element {
  if (page) {
    return (
      <>
        <p role="status">{isCancelled ? "The cancel came too late: the page went out." : "Session shared."}</p>
        <Shared page={page} isNew={!isLeft} />
      </>
    );
  }
  if (!plan.handler) return <p role="status">Share cancelled. Nothing went out.</p>;
  return (
    <>
      <p role="status">
        Share cancelled. Your handler gave no link, but Baton cannot see whether it had sent the page.
      </p>
      {plan.fragment && <Key text={plan.fragment} />}
    </>
  );
}
