import { repairSession } from "@baton/session-store";
import { foreignOwner } from "../catalog.ts";
import { CliError, codeOf } from "../errors.ts";
import type { Host } from "../host.ts";
import { describeProblem } from "../problems.ts";
import { isResumableInPlace, withSource } from "../refs/open-source.ts";
import { resolveRef } from "../refs/resolve-ref.ts";
import { shellWord } from "../shell-word.ts";
import { counted } from "../ui/wording.ts";

export async function runRepair(host: Host, ref: string): Promise<void> {
  const { path } = await resolveRef(host, ref);
  const ownFormat = await withSource(host, path, { skim: true }, async (source) => isResumableInPlace(source)).catch(
    (error) => codeOf(error) === "damaged-header" || Promise.reject(error),
  );
  if (foreignOwner(host, path) || !ownFormat) {
    const copy = `baton --export ${shellWord(path)} clean.jsonl`;
    throw new CliError(
      `Baton does not rewrite ${path}: it is not one of its own session files.\nFor a clean copy: ${copy}`,
    );
  }
  const { problems, entryCount, backup } = await repairSession(path, { cwd: process.cwd() });
  if (!backup) return host.ui.print(`Nothing to repair in ${path}`);
  const kept = counted(entryCount, "entry", "entries");
  host.ui.print(
    [...problems.map(describeProblem), `Repaired ${path} (${kept})`, `The original is kept as ${backup}`].join("\n"),
  );
}
