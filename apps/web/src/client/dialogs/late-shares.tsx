import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const reports = new EventTarget();

/** For what became of a share whose dialog is gone. */
export const reportLate = (report: JSX.Element): void =>
  void reports.dispatchEvent(new CustomEvent("report", { detail: report }));

/** Shows those reports, on whichever screen the user is by then. */
export function LateShares(): JSX.Element {
  const [shown, setShown] = useState<JSX.Element[]>([]);
  useEffect(() => {
    reports.addEventListener("report", (event) => setShown((earlier) => [...earlier, (event as CustomEvent).detail]));
  }, []);
  return (
    <div role="alert">
      {shown.length > 0 && (
        <div class="late">
          {shown}
          <button type="button" class="action" onClick={() => setShown([])}>
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
