import type { SourceProblem } from "@baton/session-import";
import type { Service } from "../service.ts";
import { groupSecrets, type StoredSecret } from "./group-secrets.ts";
import { type ScanOptions, scanScope } from "./scan-scope.ts";

export interface SecretScan {
  /** The likely ones first: those of a known vendor, then those in the most sessions. */
  secrets: StoredSecret[];
  /** How many values only look random, whether or not they are listed. */
  possible: number;
  scanned: number;
  /** What could not be read, and may hold more. */
  problems: SourceProblem[];
  /** The sessions with damaged lines, which were scanned as plain text. */
  damaged: string[];
}

export interface SecretScanOptions extends ScanOptions {
  /** Lists the values that only look random too. */
  possible?: boolean;
}

/** The secrets in all that a backup would store, in every archived state, and in prompt histories. It changes nothing. */
export async function findStoredSecrets(service: Service, options: SecretScanOptions = {}): Promise<SecretScan> {
  const { scope, holdings, problems } = await scanScope(service, options);
  const all = groupSecrets(holdings);
  const likely = all.filter(({ isLikely }) => isLikely);
  return {
    secrets: options.possible ? all : likely,
    possible: all.length - likely.length,
    scanned: scope.sessions.length,
    problems,
    damaged: scope.sessions.filter(({ isDamaged }) => isDamaged).map(({ address }) => address.path),
  };
}
