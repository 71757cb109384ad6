import { afterEach, expect, it, vi } from "vitest";
import { withScanProgress } from "../src/ui/scan-progress.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

it("names the count of a command's own work apart from the index's", async () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await withScanProgress(
    async (onProgress) => {
      for (const progress of [
        { done: 900, total: 1200, rows: [] },
        { done: 40, total: 1200 },
      ]) {
        vi.advanceTimersByTime(3000);
        onProgress(progress);
      }
    },
    () => [],
  );
  expect(write.mock.calls.flat()).toEqual(["Reading sessions: 900 of 1,200\n", "Sessions done: 40 of 1,200\n"]);
});
