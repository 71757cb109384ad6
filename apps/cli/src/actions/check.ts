import { FORMAT_VERSION, type SessionHeader } from "@baton/session-format";
import type { Host } from "../host.ts";
import { describeProblem } from "../problems.ts";
import { isResumableInPlace, withSource } from "../refs/open-source.ts";
import { resolveRef } from "../refs/resolve-ref.ts";
import { shellWord } from "../shell-word.ts";
import { counted } from "../ui/wording.ts";

/** Lets the check go on past a damaged header. */
const fallbackHeader: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

export async function runCheck(host: Host, ref: string): Promise<void> {
  const { path } = await resolveRef(host, ref);
  await withSource(host, path, { fallbackHeader }, async (source) => {
    const { problems, nodes } = source.session;
    const entries = counted(nodes.length, "entry", "entries");
    if (problems.length === 0) return host.ui.print(`No problems in ${path} (${entries})`);
    host.ui.print(problems.map(describeProblem).join("\n"));
    const repairable = isResumableInPlace(source) && source.storedVersion <= FORMAT_VERSION;
    const advice = repairable ? `\nWrite a clean file with: baton --repair ${shellWord(path)}` : "";
    host.ui.error(`${counted(problems.length, "problem")} in ${path}; ${entries} readable.${advice}`);
  });
}
