import { SessionFormatError } from "@baton/session-format";
import { formatOf } from "../export/destination.ts";
import { exportSession } from "../export/export-session.ts";
import type { ExportOptions } from "../export/options.ts";
import type { Host } from "../host.ts";
import { warnOfProblems } from "../problems.ts";
import { withSource } from "../refs/open-source.ts";
import { resolveRef } from "../refs/resolve-ref.ts";

export async function runExport(host: Host, ref: string, options: ExportOptions): Promise<void> {
  const { path } = await resolveRef(host, ref);
  const attempt = (skim: boolean): Promise<void> =>
    withSource(host, path, { skim }, async (source) => {
      await exportSession(host, source, options);
      warnOfProblems(host.ui, path, source.session.problems);
    });
  // A whole page parses every entry as it is written, so a sound file need not be parsed beforehand as well. If one
  // entry turns out damaged, nothing has appeared yet, and the file is read again with repairs.
  const checksItself =
    formatOf(options) === "html" && options.out !== "-" && !options.static && !options.branch && !options.last;
  try {
    await attempt(checksItself);
  } catch (error) {
    if (!checksItself || !(error instanceof SessionFormatError)) throw error;
    await attempt(false);
  }
}
