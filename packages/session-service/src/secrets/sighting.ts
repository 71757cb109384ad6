import type { FoundSecret } from "@baton/session-redact";

/** One secret in one place. */
export interface Sighting extends Omit<FoundSecret, "values"> {
  /** For people, such as `turn 3, bash result` or `agent-a1.jsonl, line 12`. */
  place: string;
  entryId?: string;
  count: number;
  /** The ids and folders that a prompt history's record names. */
  owners?: string[];
  /** Only a scrub has them. They are never stored or shown. */
  values?: string[];
}

/** Which secrets' values a scan must give: those with these fingerprints, or the likely ones. */
export type Wanted = readonly string[] | "likely";

export const isWanted = ({ fingerprint, isLikely }: Sighting, wanted: Wanted | undefined): boolean =>
  wanted === "likely" ? isLikely : !!wanted?.includes(fingerprint);

/** The index notes no values, so what it has serves only if none of those secrets is wanted. */
export const canReuse = (noted: readonly Sighting[], wanted: Wanted | undefined): boolean =>
  !noted.some((one) => isWanted(one, wanted));

/** A copy for the index. */
export const withoutValues = <Note>(note: Note): Note =>
  JSON.parse(JSON.stringify(note, (key, value) => (key === "values" ? undefined : value)));

/** A file's sightings: for each secret and owner the first, which counts the rest. */
export class Sightings {
  readonly #byKey = new Map<string, Sighting>();

  constructor(earlier: readonly Sighting[] = []) {
    for (const one of earlier) this.add(one, one);
  }

  add(
    found: FoundSecret | Sighting,
    { place, owners, count = 1 }: Pick<Sighting, "place" | "owners"> & { count?: number },
  ): void {
    const key = `${found.fingerprint} ${owners}`;
    const first = this.#byKey.get(key);
    if (first && (first.isLikely || !found.isLikely)) first.count += count;
    // The copy lets go of the whole text, which a slice of it would keep in memory.
    else this.#byKey.set(key, structuredClone({ ...found, place, owners, count: count + (first?.count ?? 0) }));
  }

  get all(): Sighting[] {
    return [...this.#byKey.values()];
  }
}
