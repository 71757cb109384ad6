import type { Context } from "hono";
import { stream } from "hono/streaming";
import type { Update } from "../shapes.ts";

/** Answers in lines of JSON: the progress of `work`, then its result. A reader who leaves stops the work. */
export function streamAnswer<Answer>(
  context: Context,
  work: (report: (update: Update<Answer>) => void, signal: AbortSignal) => Promise<Answer>,
): Response {
  context.header("Content-Type", "application/x-ndjson");
  return stream(context, async (lines) => {
    const left = new AbortController();
    lines.onAbort(() => left.abort());
    const send = (update: Update<Answer>): Promise<unknown> => lines.writeln(JSON.stringify(update));
    const last = await work((update) => void send(update), left.signal).then(
      (answer) => ({ answer }),
      (error: Error) => ({ error: error.message }),
    );
    await send(last);
  });
}

/** Passes on how far a reading has come, without the rows that it has so far. */
export const countsTo =
  (report: (update: Update<never>) => void) =>
  ({ done, total }: { done: number; total: number }): void =>
    report({ progress: { done, total } });
