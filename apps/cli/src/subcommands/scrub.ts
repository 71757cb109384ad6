import { describeProblem } from "@baton/session-import";
import { applyScrub, planScrub, type ScrubChange, type ScrubPlan } from "@baton/session-service";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { CliError } from "../errors.ts";
import { strictly } from "../host.ts";
import { printJson } from "../ui/json.ts";
import { withLoggedProgress } from "../ui/scan-progress.ts";
import { secretHeading } from "../ui/secret-rows.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

const ROTATE = "You must still rotate each real key: a model's provider, a share or a disk's snapshot may have it.";

export default {
  arguments: "[FINGERPRINT...]",
  addOptions: (command) =>
    addFindOptions(command)
      .option("--session <REF>", "only this session")
      .option("--dry-run", "show what would change, and stop")
      .option("-y, --yes", "ask nothing"),
  examples: [
    ["scrub --all", "Replace every likely secret, in every project, after asking"],
    ["scrub 5d41a7c0 --all", "Only this one, by its fingerprint from baton secrets"],
  ],
  async run(host, fingerprints, { session: ref, dryRun, yes, json, ...filters }) {
    const { ui } = host;
    const service = strictly(host);
    const plan = await withLoggedProgress((onProgress) =>
      planScrub(service, { ...filters, ref, fingerprints, onProgress }),
    );
    const hasWork = plan.secrets.length > 0;
    const shown = hasWork ? describePlan(plan) : "No secrets to scrub";
    // With a question to come, the plan must be seen wherever the output goes.
    if (json || (hasWork && !yes && !dryRun)) ui.note(shown);
    else ui.print(shown);
    if (!filters.all && ref === undefined) ui.note("Add --all to clean every project.");
    if (dryRun) {
      if (json) printJson(ui, plan);
      for (const problem of plan.problems) ui.error(describeProblem(problem));
      return;
    }
    if (hasWork && !yes) {
      if (!ui.canAsk) throw new CliError("A scrub cannot be undone. With no terminal to ask, add --yes.");
      if (!(await ui.confirm("Replace them? No copy is kept. [y/N]"))) throw new CliError("Nothing was changed");
    }

    const result = await withLoggedProgress((onProgress) => applyScrub(service, plan, { onProgress }));
    const outcome = `Cleaned ${result.cleaned.length} of ${counted(plan.changes.length, "place")}. ${ROTATE}`;
    if (json) printJson(ui, { ...plan, ...result });
    if (hasWork && json) ui.note(outcome);
    else if (hasWork) ui.print(outcome);
    for (const { place, cause, remedy } of result.left) ui.error(`Not cleaned: ${place}: ${cause}\n${remedy}`);
    for (const problem of result.problems) ui.error(describeProblem(problem));
  },
} satisfies Subcommand<FindFlags & { session?: string; dryRun?: boolean; yes?: boolean }>;

const describePlan = ({ secrets, changes }: ScrubPlan): string =>
  [
    `To replace: ${counted(secrets.length, "secret")}`,
    ...secrets.map(describePlanned),
    `In ${counted(changes.length, "place")}, and in Baton's index:`,
    ...changes.map((change) => `  ${change.place}  ${describeChange(change)}`),
  ].join("\n");

function describePlanned(secret: ScrubPlan["secrets"][number]): string {
  const { replaced, line, spared } = secret.bare;
  return [
    `  ${secretHeading(secret)}`,
    secret.line,
    replaced > 0 && `Also goes ${counted(replaced, "time")} where nothing calls it a secret${line ? `: ${line}` : "."}`,
    spared > 0 && `Stays ${counted(spared, "time")} where it may be a plain word or an id.`,
  ]
    .filter(Boolean)
    .join("\n    ");
}

function describeChange({ type, count }: ScrubChange): string {
  if (type === "preview") return "is deleted";
  return count === 0 ? "is compacted, to drop deleted rows" : counted(count, type === "archive" ? "state" : "time");
}
