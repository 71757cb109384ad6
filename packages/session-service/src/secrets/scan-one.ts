import { problemAt, type SourceProblem } from "@baton/session-import";
import { type MaskOptions, type SecretFinding, scanSession } from "@baton/session-redact";
import { codeOf } from "@baton/session-store";
import { openStored } from "../refs/open-stored.ts";
import type { Notice, Service, ServiceOptions } from "../service.ts";

/** The work on one session, as data that can cross to another thread. */
export interface ScanTask {
  /** All that is stored of it, its subagents last. */
  files: { agent: string; locator: string }[];
  places: ServiceOptions;
  masking: MaskOptions;
}

/** Without `findings`, none of it could be read. */
export interface Scanned {
  findings?: SecretFinding[];
  isDamaged?: boolean;
  problems: SourceProblem[];
}

export async function scanOne(service: Service, { files, masking }: ScanTask): Promise<Scanned> {
  const result: Scanned = { problems: [] };
  const notify = (notice: Notice): unknown => notice.kind === "problem" && result.problems.push(notice.problem);
  const read = new Set<string>();
  const options = { skip: ["images"], nativeSubagents: true, onPath: (path: string) => read.add(path) } as const;
  // A copy repeats its original.
  const findings = new Map<string, SecretFinding>();
  for (const { agent, locator } of files) {
    if (read.has(locator)) continue;
    try {
      const key = { agent, id: "", locator };
      const { session, close } = await openStored({ ...service, notify }, { key, path: locator }, options);
      try {
        for (const one of scanSession(session, masking)) findings.set(`${one.fingerprint} ${one.entryId}`, one);
        result.findings = [...findings.values()];
        result.isDamaged ||= session.problems.length > 0 && result.problems.length === 0;
      } finally {
        close();
      }
    } catch (error) {
      // The list has named an archive that is out of reach.
      if (codeOf(error) !== "out-of-reach") result.problems.push(problemAt(locator, error));
    }
  }
  return result;
}
