const WORK_MS = 25;
const REPORT_MS = 100;
/** After a report, the work goes on for this many times as long as the report took. */
const WORK_PER_REPORT = 10;

/** Gives a function to await between two steps of long work. It lets the event loop turn, and now and then reports. */
export function pacer(report?: () => Promise<void> | void): () => Promise<void> {
  let paused = Date.now();
  let nextReport = paused + REPORT_MS;
  return async () => {
    const now = Date.now();
    if (Math.abs(now - paused) < WORK_MS) return;
    if (now >= nextReport) {
      const start = performance.now();
      await report?.();
      nextReport = now + Math.max(REPORT_MS, (performance.now() - start) * WORK_PER_REPORT);
    }
    await new Promise(setImmediate);
    paused = Date.now();
  };
}
