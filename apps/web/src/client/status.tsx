import type { JSX } from "preact";
import type { Update } from "../shapes.ts";

/** What went wrong with an answer, or how far it has come. */
export function Status({ of: { error, progress }, doing }: { of: Update<unknown>; doing: string }): JSX.Element | null {
  if (error) return <Failure text={error} />;
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <p class="progress" role="status">
      <progress value={done} max={total} aria-label={doing} />
      {doing}: {done.toLocaleString("en")} of {total.toLocaleString("en")}
    </p>
  );
}

export const Failure = ({ text }: { text: string }): JSX.Element => (
  <p class="failure" role="alert">
    {text}
  </p>
);
