import { existsSync, rmSync } from "node:fs";
import { withArchive } from "@baton/session-backup";
import type { SourceProblem } from "@baton/session-import";
import { codeOf, describeCause, systemCode, whileLocked } from "@baton/session-store";
import { archiveAccess } from "../archive/archives.ts";
import { SessionServiceError } from "../errors.ts";
import { onePerPlace } from "../problems.ts";
import { eachArchive } from "../secrets/archived-files.ts";
import { type ScanOptions, scanScope } from "../secrets/scan-scope.ts";
import { PARTS, type Service } from "../service.ts";
import { meansOf, type ScrubChange, type ScrubPlan } from "./plan-scrub.ts";
import { scrubArchive, soiledIn } from "./scrub-archive.ts";
import { obstacleAt, scrubTarget } from "./scrub-target.ts";
import { clearTeamIndexes, obstacleInTeam, scrubCopy } from "./scrub-teams.ts";
import { type Held, untoldIn } from "./tally.ts";
import { storageRules } from "./targets.ts";

export interface ScrubResult {
  cleaned: ScrubChange[];
  /** The places that still hold a secret. */
  left: SourceProblem[];
  /** What could not be read, and may hold one. */
  problems: SourceProblem[];
}

/** Carries out a plan, and then scans again. A place that cannot be cleaned is left as it was, and the rest is done. */
export async function applyScrub(
  service: Service,
  plan: ScrubPlan,
  { onProgress, signal }: Pick<ScanOptions, "onProgress" | "signal"> = {},
): Promise<ScrubResult> {
  const cleaned: ScrubChange[] = [];
  const left: SourceProblem[] = [];
  const problems = [...plan.problems];
  // A scrub that was killed may have left an archive old pieces, which no state names and so no scan finds.
  await eachArchive(service, problems, async (archive) => void (await archive.rewrite(async () => undefined)));
  if (plan.secrets.length === 0) return { cleaned, left, problems: onePerPlace(problems) };
  const means = meansOf.get(plan);
  if (!means)
    throw new SessionServiceError("plan-outdated", "A scrub takes the very plan that planScrub gave, and only once.");
  meansOf.delete(plan);
  const { options, scope, search, targets, held, teamCopies } = means;
  const rulesOf = await storageRules(service);

  async function clean({ place, type }: ScrubChange): Promise<void> {
    const target = targets.get(place);
    if (target) return scrubTarget(service, target, search, rulesOf(target.agent));
    const copy = teamCopies.get(place);
    if (copy) return scrubCopy(service, copy, search);
    if (type === "preview") return rmSync(place, { force: true });
    return withArchive(place, archiveAccess(service), async (archive) => {
      const how = { scope, search, rulesOf, problems };
      await scrubArchive(archive, how);
      await service[PARTS].archives.refresh(archive);
      if ((await soiledIn(archive, how)).states > 0) throw new Error("some of its states still hold the secret");
    });
  }
  function clearIndex(): SourceProblem[] {
    try {
      service[PARTS].catalog.clear();
      clearTeamIndexes(service);
      return [];
    } catch (error) {
      return [leftAt("Baton's index", error)];
    }
  }

  // Taking over the lock that a killed run left removes it.
  for (const path of targets.keys())
    if (existsSync(`${path}.lock`)) await whileLocked(path, async () => {}).catch(() => {});
  // Cleared first too: after a kill, nothing would tell the next run that it holds a secret.
  clearIndex();
  for (const [at, change] of plan.changes.entries()) {
    signal?.throwIfAborted();
    try {
      const target = targets.get(change.place);
      // Scrubbing again cannot help a place that is never changed, so nothing is kept for its sake.
      const waiting = left.filter(({ place }) => !targets.get(place)?.remedy);
      const copy = teamCopies.get(change.place);
      const obstacle = target
        ? (obstacleAt(target) ?? lastWitness(change, plan.changes.slice(at + 1), waiting, held))
        : copy && obstacleInTeam(copy);
      if (obstacle) left.push(obstacle);
      else {
        await clean(change);
        cleaned.push(change);
      }
    } catch (error) {
      const howToClose = rulesOf(targets.get(change.place)?.agent)?.howToClose;
      if (systemCode(error) !== "ENOENT") left.push(leftAt(change.place, error, howToClose));
    }
    onProgress?.({ done: at + 1, total: plan.changes.length });
  }
  left.push(...clearIndex());

  // The session is named by its place, since a name or `last` may mean another one by now.
  const ref = options.ref === undefined ? undefined : scope.sessions[0]?.address.path;
  const again = await scanScope(service, { ...options, ref, onProgress, signal });
  const fingerprints = new Set(plan.secrets.map(({ fingerprint }) => fingerprint));
  const named = new Set(left.flatMap(({ place }) => [place, targets.get(place)?.session?.locator]));
  for (const { store, sightings } of again.holdings) {
    const found = sightings.find(({ fingerprint }) => fingerprints.has(fingerprint));
    // A database's session is named by the database, a `#` and its id.
    if (!found || named.has(store) || named.has(store.replace(/#[^#]*$/, ""))) continue;
    const cause = `${found.fingerprint} is still in it, in a form or a field that Baton does not replace`;
    left.push({ place: store, cause, remedy: "baton secrets says where. Edit it by hand, or delete the session." });
  }
  return { cleaned, left: onePerPlace(left), problems: onePerPlace([...problems, ...again.problems]) };
}

/** Set if the next change would take the last sign of a secret that a place which was left still holds. */
function lastWitness(
  next: ScrubChange,
  later: readonly ScrubChange[],
  left: readonly SourceProblem[],
  held: Map<string, Held>,
): SourceProblem | undefined {
  const tells = (place: string, fingerprint: string): boolean => held.get(place)?.told.has(fingerprint) ?? false;
  const isLastSign = (fingerprint: string): boolean =>
    tells(next.place, fingerprint) && ![...later, ...left].some(({ place }) => tells(place, fingerprint));
  for (const { place } of left) {
    const owed = untoldIn(held.get(place)).find(isLastSign);
    if (!owed) continue;
    const cause = `without it, no later run would know ${owed} for a secret in ${place}`;
    return { place: next.place, cause, remedy: "It is cleaned together with that place." };
  }
  return undefined;
}

function leftAt(place: string, error: unknown, howToClose = "Close the program that uses it"): SourceProblem {
  const inner = codeOf(error) === "write-failed" ? (error as Error).cause : error;
  const isInUse = /^(in-use|locked|SQLITE_BUSY)$/.test(codeOf(error) ?? "");
  return { place, cause: describeCause(inner), remedy: `${isInUse ? howToClose : "Mend that"}, and scrub again.` };
}
