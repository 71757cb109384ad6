import { counted, grouped } from "@baton/session-format";
import type { JSX } from "preact";
import type { Listing, Update } from "../shapes.ts";

/** What went wrong with an answer, or how far it has come. */
export function Status({ of: { error, progress }, doing }: { of: Update<unknown>; doing: string }): JSX.Element | null {
  if (error) return <Failure text={error} />;
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <p class="progress" role="status">
      <progress value={done} max={total} aria-label={doing} />
      {doing}: {grouped(done)} of {grouped(total)}
    </p>
  );
}

/** What an answer lacks, because it could not be read. */
export function Problems({ of: problems = [] }: { of: Listing["problems"] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <details class="failure problems" open={problems.length === 1}>
      <summary>{counted(problems.length, "place")} could not be read, so some sessions may be missing</summary>
      <ul>
        {problems.map(({ place, cause, remedy }) => (
          <li key={place + cause}>
            <code>{place}</code>: {cause}. {remedy}
          </li>
        ))}
      </ul>
    </details>
  );
}

export const Failure = ({ text }: { text: string }): JSX.Element => (
  <p class="failure" role="alert">
    {text}
  </p>
);
