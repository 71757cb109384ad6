import type { Host } from "../host.ts";
import { warnOfProblems } from "../problems.ts";
import { withSource } from "../refs/open-source.ts";
import { resolveRef } from "../refs/resolve-ref.ts";
import type { ShareOptions } from "../share/options.ts";
import { shareSession } from "../share/share-session.ts";

export async function runShare(host: Host, ref: string, options: ShareOptions): Promise<void> {
  const { path } = await resolveRef(host, ref);
  const { settled } = await withSource(host, path, {}, (source) => {
    warnOfProblems(host.ui, path, source.session.problems);
    return shareSession(host, source, options);
  });
  await settled;
}
