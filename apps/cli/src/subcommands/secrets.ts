import { join } from "node:path";
import { describeProblem } from "@baton/session-import";
import { findStoredSecrets } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { strictly } from "../host.ts";
import { printJson } from "../ui/json.ts";
import { withLoggedProgress } from "../ui/scan-progress.ts";
import { describeSecret } from "../ui/secret-rows.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) => addFindOptions(command).option("--possible", "also list what only looks random"),
  examples: [
    ["secrets", "The keys and passwords in this project's sessions; exits with 1 if any"],
    ["secrets --all --json", "Those of every project, with every place"],
  ],
  async run(host, [ref], options) {
    const { json, all } = options;
    const { ui } = host;
    const { secrets, possible, scanned, problems } = await withLoggedProgress((onProgress) =>
      findStoredSecrets(strictly(host), { ...options, ref, onProgress }),
    );
    const unread = problems.length > 0 ? `; ${counted(problems.length, "place")} could not be read` : "";
    const sessions = `${counted(scanned, "session")} scanned${unread}`;
    if (json) printJson(ui, secrets);
    else ui.print(secrets.map(describeSecret).join("\n") || `No secrets found (${sessions})`);
    for (const problem of problems) ui.error(describeProblem(problem));
    if (possible > 0 && !options.possible)
      ui.note(
        `Not listed: ${counted(possible, "possible secret")}, random text with nothing to say so. Add --possible to see.`,
      );
    if (!all && ref === undefined) ui.note("Add --all to look in every project.");
    if (secrets.length === 0) return;
    ui.error(
      `${counted(secrets.length, "secret")} found (${sessions}). Rotate each real one: it is on disk in plain text, and may have reached a model's provider.\n` +
        `baton scrub takes them off the disk. To stop listing one that is none, add its fingerprint to allowedValues in ${join(host.ownDir, "settings.json")}`,
    );
  },
} satisfies Subcommand<FindFlags & { possible?: boolean }>;
