import { describeProblem } from "@baton/session-import";
import {
  type BackupResult,
  backUpSessions,
  planBackupSchedule,
  removeBackupSchedule,
  verifyArchive,
} from "@baton/session-service";
import { platform } from "@baton/session-store";
import { Option } from "commander";
import { addFindOptions, type FindFlags } from "../args/list-options.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { ownCommand } from "../own-command.ts";
import { printJson } from "../ui/json.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { counted, sizeInWords } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

interface Options extends FindFlags {
  ref?: string;
  encrypt?: boolean;
  create?: boolean;
  to?: string;
  verify?: boolean;
  schedule?: boolean;
  unschedule?: boolean;
  yes?: boolean;
}

export default {
  arguments: "[REF]",
  addOptions: (command) =>
    addFindOptions(
      command
        .option("--to <PLACE>", "a folder or a postgres:// URL (default: the agent folder's baton/archive)")
        .addOption(
          new Option("--encrypt", "encrypt the archive, with all that it has").conflicts(["verify", "unschedule"]),
        )
        .option("--no-encrypt", "leave a new archive unencrypted")
        .option("--no-create", "fail if the archive is not there, as the daily backup does")
        .addOption(new Option("--verify", "store nothing; read the whole archive back").conflicts("schedule"))
        .option("--schedule", "set up a daily backup with systemd, launchd or cron")
        .addOption(new Option("--unschedule", "remove the daily backup").conflicts(["schedule", "verify"]))
        .option("-y, --yes", "ask nothing but a passphrase"),
    ),
  examples: [
    ["backup", "Store what is new, in every project"],
    ["backup --to ~/Sync/sessions --schedule", "Do so each day, encrypted, into a synced folder"],
    ["backup last --to postgres://me@db/baton", "Send one session, to go on at another machine"],
    ["backup --verify", "Check every stored byte"],
  ],
  async run(host, [ref], flags) {
    const options = { ...flags, ref };
    if (ref !== undefined && (flags.verify || flags.unschedule))
      throw new CliError("--verify and --unschedule take no REF.");
    if (options.verify) return verify(host, options);
    if (options.schedule) return schedule(host, options);
    if (options.unschedule) return unschedule(host, options);
    return backUp(host, options);
  },
} satisfies Subcommand<Options>;

const agrees = async ({ ui }: Host, { yes }: Options, question: string): Promise<boolean> =>
  yes || !ui.canAsk || ui.confirm(`${question} [y/N]`);

function archiveOptions(host: Host, options: Options): Parameters<typeof backUpSessions>[1] {
  return {
    ...options,
    archive: options.to,
    confirmDatabase(shown) {
      host.ui.warn(
        `The archive holds unmasked transcripts, secrets included. Whoever can read ${shown} can read them.`,
      );
      return agrees(host, options, "Back up there?");
    },
  };
}

async function backUp(host: Host, options: Options): Promise<void> {
  const { ui } = host;
  const result = await withScanProgress((onProgress) =>
    backUpSessions(host, { ...archiveOptions(host, options), onProgress }),
  );
  for (const warning of result.warnings) ui.warn(describeWarning(warning));
  for (const problem of result.problems) ui.error(describeProblem(problem));
  if (options.json) return printJson(ui, result);
  if (options.encrypt) ui.print(`${result.archive} is encrypted`);
  const { stored, unchanged, forgotten, addedBytes, archive, problems } = result;
  const rest = [
    unchanged && `${unchanged} unchanged`,
    forgotten && `${forgotten} forgotten and left out`,
    problems.length && `${counted(problems.length, "place")} could not be read`,
  ].filter(Boolean);
  const done =
    stored > 0 ? `Backed up ${counted(stored, "session")} (${sizeInWords(addedBytes)})` : "Nothing new to back up";
  ui.print(`${done} to ${archive}${rest.length > 0 ? `; ${rest.join(", ")}` : ""}`);
}

function describeWarning({ kind, file, id }: BackupResult["warnings"][number]): string {
  return {
    truncated: `${file} is shorter than its backup, which is kept.`,
    damaged: `${file} is damaged. Its last good backup is kept, and the damaged file beside it.`,
    shortened: `${file} was rewritten with fewer messages. The longer one is kept: baton restore ${platform.shellWord(id)} --states`,
    recreated: `${file} was begun anew. The session that lay there before stays in the archive, and lists beside it.`,
  }[kind];
}

async function verify(host: Host, { to, json }: Options): Promise<void> {
  const { ui } = host;
  const result = await withScanProgress((onProgress) => verifyArchive(host, { archive: to, onProgress }));
  const { archive, sessions, states, damaged } = result;
  if (json) printJson(ui, result);
  else if (damaged.length === 0)
    ui.print(`Verified ${counted(sessions, "session")} (${counted(states, "state")}) in ${archive}`);
  else {
    const lines = damaged.flatMap(({ agent = "", id = "(unknown)", title, current, blobs }) => [
      `${id}  ${agent}  ${current ? "" : "[only earlier states] "}${title}`,
      ...blobs.map((blob) => `    ${blob}`),
    ]);
    ui.print(lines.join("\n"));
  }
  if (damaged.length === 0) return;
  throw new CliError(
    `${damaged.length} of ${counted(sessions, "session")} cannot be read back from ${archive}.\n` +
      "The next backup stores again those whose originals are still there.",
  );
}

async function schedule(host: Host, options: Options): Promise<void> {
  const { ui } = host;
  const { install, ...plan } = await planBackupSchedule(host, ownCommand(), archiveOptions(host, options));
  if (!options.json)
    for (const { place, text } of plan.additions) ui.print(`${place}:\n${text.replace(/^(?=.)/gm, "  ")}`);
  if (plan.needsPasswordFile)
    ui.warn("The password is not stored. Add it to ~/.pgpass, where the daily run looks for it.");
  if (!(await agrees(host, options, "Install this?"))) return ui.print("Nothing was installed");
  await install();
  if (options.json) return printJson(ui, plan);
  ui.print(`Scheduled a daily backup to ${plan.archive} with ${plan.scheduler}. To undo: baton backup --unschedule`);
}

async function unschedule(host: Host, { json }: Options): Promise<void> {
  const removed = await removeBackupSchedule(host);
  if (json) return printJson(host.ui, { removed });
  host.ui.print(
    removed.length > 0 ? `Removed the daily backup from ${removed.join(" and ")}` : "No backup is scheduled",
  );
}
