import { join } from "node:path";
import { describeProblem } from "@baton/session-import";
import { findStoredSecrets, type StoredSecret } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { strictly } from "../host.ts";
import { printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

const SESSIONS_SHOWN = 10;
const PLACES_SHOWN = 3;

export default {
  arguments: "[REF]",
  addOptions: addFindOptions,
  examples: [
    ["secrets", "The keys and passwords in this project's sessions; exits with 1 if any"],
    ["secrets --all --json", "Those of every project, with every place"],
  ],
  async run(host, [ref], options) {
    const { json, all } = options;
    const { ui } = host;
    const { secrets, scanned, problems, damaged } = await withScanProgress(
      (onProgress) => findStoredSecrets(strictly(host), { ...options, ref, onProgress }),
      () => [],
    );
    const unread = problems.length > 0 ? `; ${counted(problems.length, "place")} could not be read` : "";
    const sessions = `${counted(scanned, "session")} scanned${unread}`;
    if (json) printJson(ui, secrets);
    else ui.print(secrets.map(describe).join("\n") || `No secrets found (${sessions})`);
    for (const path of damaged) ui.warn(`${path} is damaged, so some of its lines may not have been scanned.`);
    for (const problem of problems) ui.error(describeProblem(problem));
    if (!all && ref === undefined) ui.note("Add --all to look in every project.");
    if (secrets.length === 0) return;
    ui.error(
      `${counted(secrets.length, "secret")} found (${sessions}). Rotate each real one: it is on disk in plain text, and may have reached a model's provider.\n` +
        `To stop listing one that is none, add its fingerprint to allowedValues in ${join(host.ownDir, "settings.json")}`,
    );
  },
} satisfies Subcommand<FindFlags>;

function describe({ fingerprint, kind, sessions }: StoredSecret): string {
  const lines = sessions.map(({ id, source, places }) => {
    const named = firstOf([...new Set(places.map(({ place }) => place))], PLACES_SHOWN);
    return `${id}  ${source}  ${named.join("; ")}`.replaceAll("\n", " ");
  });
  return [`${fingerprint}  ${kind}  in ${counted(sessions.length, "session")}`, ...firstOf(lines, SESSIONS_SHOWN)].join(
    "\n  ",
  );
}

function firstOf(all: string[], most: number): string[] {
  return all.length > most ? [...all.slice(0, most), `and ${all.length - most} more`] : all;
}
