import { useEffect, useState } from "preact/hooks";

/**
 * Counts the reader's returns to this tab, since they may have worked in an agent meanwhile, and calls of `revisit`.
 * With `everyMs`, it also counts time in sight.
 */
export function useVisits(everyMs?: number): [visits: number, revisit: () => void] {
  const [visits, setVisits] = useState(0);
  const revisit = (): void => setVisits((count) => count + 1);
  useEffect(() => {
    function ifInSight(): void {
      if (!document.hidden) revisit();
    }
    const timer = everyMs && setInterval(ifInSight, everyMs);
    document.addEventListener("visibilitychange", ifInSight);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", ifInSight);
    };
  }, [everyMs]);
  return [visits, revisit];
}
