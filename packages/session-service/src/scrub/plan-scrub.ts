import { existsSync } from "node:fs";
import type { SourceProblem } from "@baton/session-import";
import { SessionServiceError } from "../errors.ts";
import { previewPath } from "../locations.ts";
import { noteProblem, onePerPlace } from "../problems.ts";
import { eachArchive } from "../secrets/archived-files.ts";
import { groupSecrets, hiderOf, type StoredSecret } from "../secrets/group-secrets.ts";
import { type ScanOptions, scanScope } from "../secrets/scan-scope.ts";
import type { Scope } from "../secrets/scope.ts";
import { isWanted } from "../secrets/sighting.ts";
import type { Service } from "../service.ts";
import { soiledIn } from "./scrub-archive.ts";
import { countIn, isInPages } from "./scrub-target.ts";
import { soiledCopies, type TeamCopy } from "./scrub-teams.ts";
import { Scrubber } from "./scrubber.ts";
import { type Secret, SecretSearch } from "./secret-search.ts";
import { type BareUses, type Held, Tally, untoldIn } from "./tally.ts";
import { storageRules, type Target, targetsIn } from "./targets.ts";

const FINGERPRINT = /^[\da-f]{8}$/;

export interface ScrubOptions extends ScanOptions {
  /** The secrets to replace, likely or possible. By default all likely ones. */
  fingerprints?: readonly string[];
}

export interface ScrubChange {
  /** A path, an archive's location, or a team's URL with the copy after a `#`. */
  place: string;
  /** A `preview` is the page of a share's dry run. It is packed, so it is deleted unread. */
  type: "file" | "database" | "archive" | "team" | "preview";
  /** The stretches that are replaced, or in an archive the states. A database with none has a secret outside its sessions' rows. */
  count: number;
}

/** What a scrub will do. It holds no value, and so can be shown. */
export interface ScrubPlan {
  secrets: (StoredSecret & { bare: BareUses })[];
  changes: ScrubChange[];
  /** What could not be read, and may hold them too. */
  problems: SourceProblem[];
}

interface Means {
  options: ScanOptions;
  scope: Scope;
  search: SecretSearch;
  targets: Map<string, Target>;
  held: Map<string, Held>;
  teamCopies: Map<string, TeamCopy>;
}

/** What carrying out a plan takes. The values are in here, apart from all that a caller can print or store. */
export const meansOf = new WeakMap<ScrubPlan, Means>();

/** Finds every place that holds the secrets, also where no rule would. It changes nothing. */
export async function planScrub(
  service: Service,
  { fingerprints = [], ...options }: ScrubOptions = {},
): Promise<ScrubPlan> {
  // What was typed instead may be the secret itself, so it is not repeated.
  if (!fingerprints.every((one) => FINGERPRINT.test(one)))
    throw new SessionServiceError(
      "bad-options",
      "A fingerprint is the 8 digits that start a finding of baton secrets. For one session, pass --session REF.",
    );
  const wanted = fingerprints.length > 0 ? fingerprints : "likely";
  const { scope, masking, holdings, problems } = await scanScope(service, options, wanted);
  const sightings = holdings.flatMap(({ sightings }) => sightings.filter((one) => isWanted(one, wanted)));
  const values = new Map(sightings.flatMap(({ fingerprint, values }) => (values ? [[fingerprint, values]] : [])));
  const missing = fingerprints.filter((one) => !values.has(one));
  if (missing.length > 0) {
    const remedy = scope.isWhole ? "baton secrets --all --possible lists them." : "Add --all to look in every project.";
    throw new SessionServiceError("bad-options", `No secret has the fingerprint ${missing.join(" or ")}. ${remedy}`);
  }
  const found = groupSecrets(holdings).filter(({ fingerprint }) => values.has(fingerprint));
  if (found.length === 0) return { secrets: [], changes: [], problems };

  const toFind = found.map(
    ({ kind, fingerprint }): Secret => ({ kind, fingerprint, values: values.get(fingerprint) ?? [] }),
  );
  const tally = new Tally(toFind, masking);
  const search = new SecretSearch(toFind, masking);
  const rulesOf = await storageRules(service);
  const targets = await targetsIn(service, scope, rulesOf, problems);
  const changes: ScrubChange[] = [];
  for (const [at, target] of targets.entries()) {
    options.signal?.throwIfAborted();
    const { path, tables, agent } = target;
    try {
      const count = await countIn(target, new Scrubber(search, rulesOf(agent), (span) => tally.add(path, span)));
      if (count > 0 || (tables && (await isInPages(path, search))))
        changes.push({ place: path, type: tables || target.read ? "database" : "file", count });
    } catch (error) {
      noteProblem(problems, path, error);
    }
    options.onProgress?.({ done: at + 1, total: targets.length });
  }
  await eachArchive(service, problems, async (archive) => {
    const { states } = await soiledIn(archive, { scope, search, rulesOf, problems });
    if (states > 0) changes.push({ place: archive.location, type: "archive", count: states });
  });
  const copies = await soiledCopies(service, search, problems);
  for (const { place, count } of copies) changes.push({ place, type: "team", count });
  if (existsSync(previewPath(service))) changes.push({ place: previewPath(service), type: "preview", count: 0 });

  // The places that give a secret away go last, so that a run which is cut short leaves the next one its values.
  const turnOf = ({ place, type }: ScrubChange): number =>
    type === "team" ? -1 : type === "archive" ? 2 : Number(untoldIn(tally.places.get(place)).length === 0);
  changes.sort((a, b) => turnOf(a) - turnOf(b));
  const hide = hiderOf(holdings);
  const secrets = found.map((secret) => {
    const bare = tally.usesOf(secret.fingerprint);
    return { ...secret, bare: { ...bare, line: bare.line && hide(bare.line) } };
  });
  const plan = { secrets, changes, problems: onePerPlace(problems) };
  const byPath = new Map(targets.map((target) => [target.path, target]));
  const teamCopies = new Map(copies.map((copy) => [copy.place, copy]));
  meansOf.set(plan, { options, scope, search, targets: byPath, held: tally.places, teamCopies });
  return plan;
}
