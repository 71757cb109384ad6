import type { OpenedSession, SessionKey } from "@baton/session-import";
import { type MaskOptions, type SecretFinding, scanSession } from "@baton/session-redact";
import { messageOf } from "../errors.ts";
import { withSession } from "../refs/open-ref.ts";
import { openStored } from "../refs/open-stored.ts";
import type { Service } from "../service.ts";

/** The work on one session, as data that can cross to another thread. */
export interface ScanTask {
  key: SessionKey;
  /** Whether Baton has a copy of it, which may hold more. Finding that out for each session would be slow. */
  isCopied: boolean;
}

export type Scanned = { findings: SecretFinding[]; damaged: boolean } | { reason: string };

export async function scanOne(service: Service, { key, isCopied }: ScanTask, masking: MaskOptions): Promise<Scanned> {
  const scan = ({ session }: OpenedSession): Scanned => ({
    findings: scanSession(session, masking),
    damaged: session.problems.length > 0,
  });
  const options = { skip: ["images"] } as const;
  try {
    if (isCopied) return await withSession({ ...service, notify() {} }, key, scan, options);
    const opened = await openStored(service, { key, path: key.locator }, options);
    try {
      return scan(opened);
    } finally {
      opened.close();
    }
  } catch (error) {
    return { reason: messageOf(error) };
  }
}
