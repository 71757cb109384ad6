import { basename } from "node:path";
import type { StoredSecret } from "@baton/session-service";
import { counted } from "./wording.ts";

const SESSIONS_SHOWN = 10;
const PLACES_SHOWN = 3;

export function secretHeading({ fingerprint, kind, isLikely, sessions }: StoredSecret): string {
  const count = sessions.filter(({ id }) => id).length;
  const others = sessions.length - count;
  const where = [count > 0 && counted(count, "session"), others > 0 && counted(others, "other file")].filter(Boolean);
  return `${fingerprint}  ${kind}${isLikely ? "" : " (possible)"}  in ${where.join(" and ")}`;
}

/** Its sessions and places, each with its line as masked unless the one above has the same. */
export function describeSecret(secret: StoredSecret): string {
  const rows = secret.sessions.map(({ id, source, path, places }, at) => {
    const named = firstOf([...new Set(places.map(({ place }) => place))], PLACES_SHOWN);
    const line = places[0]?.line;
    const row = `${id || basename(path)}  ${source}  ${named.join("; ")}`.replaceAll("\n", " ");
    return line === secret.sessions[at - 1]?.places[0]?.line ? row : `${row}\n    ${line}`;
  });
  return [secretHeading(secret), ...firstOf(rows, SESSIONS_SHOWN)].join("\n  ");
}

function firstOf(all: string[], most: number): string[] {
  return all.length > most ? [...all.slice(0, most), `and ${all.length - most} more`] : all;
}
