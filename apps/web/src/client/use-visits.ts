import { useEffect, useState } from "preact/hooks";

/** Counts the reader's returns to this tab, since they may have worked in an agent meanwhile, and calls of `revisit`. */
export function useVisits(): [visits: number, revisit: () => void] {
  const [visits, setVisits] = useState(0);
  const revisit = (): void => setVisits((count) => count + 1);
  useEffect(() => {
    function onChange(): void {
      if (!document.hidden) revisit();
    }
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
  return [visits, revisit];
}
