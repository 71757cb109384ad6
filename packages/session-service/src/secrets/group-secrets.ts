import { printable } from "@baton/session-format";
import { fingerprintOf, maskOf } from "@baton/session-redact";
import type { Holding } from "./scan-scope.ts";
import type { SessionAddress } from "./scope.ts";
import type { Sighting } from "./sighting.ts";

/** One value, wherever it was found. It is never given itself. */
export interface StoredSecret {
  fingerprint: string;
  kind: string;
  /** It has a vendor's format, or stands in a secret's place. Otherwise it only looks random. */
  isLikely: boolean;
  /** The text around it, as masked, in the place that says most. */
  line: string;
  /** Newest first. A prompt history, or output that has no session, stands here too, with an empty `id`. */
  sessions: (SessionAddress & { places: Pick<Sighting, "place" | "entryId" | "count" | "line">[] })[];
}

/** The kinds that say only where a value stood or how it looked. */
const GENERAL_KIND =
  /^(?:token|secret|api-key|authorization|cookie|(?:env|url|encoded)-secret|(?:url-)?password(?:-hash)?)$/;
/** The ways to cut a line into what may be values. */
const WORDS = [/\S+/g, /[^\s"'`]+/g, /[^\s"'`=:,;()<>[\]{}]+/g, /[\w-]+/g];
const SHORTEST_HIDDEN = 6;

const weightOf = ({ isLikely, kind }: Pick<Sighting, "isLikely" | "kind">): number =>
  2 * Number(isLikely) + Number(!GENERAL_KIND.test(kind));

/** Masks in a line the values that another place gave away, which may stand there with no rule beside them. */
export function hiderOf(holdings: readonly Holding[]): (line: string) => string {
  const kinds = new Map(holdings.flatMap(({ sightings }) => sightings.map((one) => [one.fingerprint, one.kind])));
  const hide = (word: string): string => {
    const kind = word.length >= SHORTEST_HIDDEN && kinds.get(fingerprintOf(word));
    return kind ? maskOf(kind) : word;
  };
  return (line) => WORDS.reduce((sofar, words) => sofar.replace(words, hide), printable(line));
}

export function groupSecrets(holdings: readonly Holding[]): StoredSecret[] {
  const shown = hiderOf(holdings);
  const secrets = new Map<string, StoredSecret>();
  for (const { address, sightings } of holdings) {
    for (const sighting of sightings) {
      const { fingerprint, kind, isLikely, entryId, count } = sighting;
      const [line, place] = [shown(sighting.line), shown(sighting.place)];
      const secret = secrets.get(fingerprint) ?? { fingerprint, kind, isLikely, line, sessions: [] };
      secrets.set(fingerprint, secret);
      if (weightOf(sighting) > weightOf(secret)) Object.assign(secret, { kind, isLikely, line });
      const session = secret.sessions.findLast(({ path }) => path === address.path) ?? { ...address, places: [] };
      if (session.places.length === 0) secret.sessions.push(session);
      // A copy repeats its original.
      if (!session.places.some((one) => one.place === place && one.entryId === entryId))
        session.places.push({ place, entryId, count, line });
    }
  }
  return [...secrets.values()].sort((a, b) => weightOf(b) - weightOf(a) || b.sessions.length - a.sessions.length);
}
