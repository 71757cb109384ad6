import { type OpenedSession, problemAt, type SourceProblem } from "@baton/session-import";
import { type MaskOptions, type SecretFinding, scanSession } from "@baton/session-redact";
import type { SessionKey } from "@baton/session-store";
import { withSession } from "../refs/open-ref.ts";
import { openStored } from "../refs/open-stored.ts";
import type { Notice, Service, ServiceOptions } from "../service.ts";

/** The work on one session, as data that can cross to another thread. */
export interface ScanTask {
  key: Required<SessionKey>;
  /** Whether Baton has a copy of it, which may hold more. Finding that out for each session would be slow. */
  isCopied: boolean;
  places: ServiceOptions;
  masking: MaskOptions;
}

/** Without `findings`, none of it could be read. */
export interface Scanned {
  findings?: SecretFinding[];
  isDamaged?: boolean;
  problems: SourceProblem[];
}

export async function scanOne(service: Service, { key, isCopied, masking }: ScanTask): Promise<Scanned> {
  const problems: SourceProblem[] = [];
  const quiet = { ...service, notify: (notice: Notice) => notice.kind === "problem" && problems.push(notice.problem) };
  const scan = ({ session }: OpenedSession): Scanned => ({
    findings: scanSession(session, masking),
    isDamaged: session.problems.length > 0,
    problems,
  });
  const options = { skip: ["images"], nativeSubagents: true } as const;
  try {
    if (isCopied) return await withSession(quiet, key, scan, options);
    const opened = await openStored(quiet, { key, path: key.locator }, options);
    try {
      return scan(opened);
    } finally {
      opened.close();
    }
  } catch (error) {
    return { problems: [problemAt(key.locator, error)] };
  }
}
