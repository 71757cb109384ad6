import { useEffect, useState } from "preact/hooks";
import type { Update } from "../shapes.ts";
import { updatesFrom } from "./api.ts";

export interface AnswerState<Answer> extends Update<Answer> {
  /** False while `answer` is unfinished, or is still that of an earlier question. */
  settled: boolean;
}

/** The server's answer at `path`, as far as it has come. It is asked again when `version` changes. */
export function useAnswer<Answer>(path: string | undefined, { pauseMs = 0, version = "" } = {}): AnswerState<Answer> {
  const [state, setState] = useState<Update<Answer> & { path?: string }>({});
  useEffect(() => {
    if (path === undefined) return undefined;
    const asking = new AbortController();
    const timer = setTimeout(async () => {
      try {
        for await (const update of updatesFrom<Answer>(path, asking.signal)) setState({ ...update, path });
      } catch (error) {
        if (!asking.signal.aborted) setState(({ answer }) => ({ answer, error: (error as Error).message, path }));
      }
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [path, pauseMs, version]);
  return path === undefined ? { settled: true } : { ...state, settled: state.path === path && !state.progress };
}
