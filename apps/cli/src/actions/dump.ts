import { dumpSession } from "../export/dump-session.ts";
import type { Host } from "../host.ts";
import { warnOfProblems } from "../problems.ts";
import { withSource } from "../refs/open-source.ts";
import { resolveRef } from "../refs/resolve-ref.ts";

export async function runDump(host: Host, ref: string): Promise<void> {
  const { path } = await resolveRef(host, ref);
  await withSource(host, path, {}, async ({ session }) => {
    warnOfProblems(host.ui, path, session.problems);
    await dumpSession(host.ui, session);
  });
}
