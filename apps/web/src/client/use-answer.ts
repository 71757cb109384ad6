import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Update } from "../shapes.ts";
import { updatesFrom } from "./api.ts";

export interface AnswerState<Answer> extends Update<Answer> {
  /** False while `answer` is unfinished, or is still that of an earlier question. */
  settled: boolean;
  /** It answers the present question, if only in part. */
  current: boolean;
}

/**
 * The server's answer at `path`, as far as it has come. It is asked again when `version` changes. A question waits for
 * the first word on the one before it, so quick typing asks only as often as the server can answer.
 */
export function useAnswer<Answer>(path: string | undefined, version?: string | number): AnswerState<Answer> {
  const [state, setState] = useState<Update<Answer> & { path?: string }>({});
  const turn = useRef(Promise.resolve());
  // A plain effect would wait for the next paint.
  useLayoutEffect(() => {
    if (path === undefined) return undefined;
    const asking = new AbortController();
    let isWanted = true;
    async function ask(from: string, onHeard: () => void): Promise<void> {
      try {
        for await (const update of updatesFrom<Answer>(from, asking.signal)) {
          // While the same question is asked again, its whole answer stays on the screen.
          const isKept = (now: typeof state): boolean =>
            !!update.progress && now.path === path && !!now.answer && !now.progress;
          setState((now) => (isKept(now) ? now : { ...update, path }));
          onHeard();
        }
      } catch (error) {
        if (isWanted) setState(({ answer }) => ({ answer, error: (error as Error).message, path }));
      }
      onHeard();
    }
    const heard = turn.current.then(() => (isWanted ? new Promise<void>((done) => void ask(path, done)) : undefined));
    turn.current = heard;
    return () => {
      isWanted = false;
      void heard.then(() => asking.abort());
    };
  }, [path, version]);
  const current = state.path === path;
  return path === undefined
    ? { current: true, settled: true }
    : { ...state, current, settled: current && !state.progress };
}
