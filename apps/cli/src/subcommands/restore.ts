import { archivedStates, isWritten, type Ref, type RestoredSession, restoreSessions } from "@baton/session-service";
import { Option } from "commander";
import { positiveInteger, repeatable } from "../args/parse.ts";
import { refOrPick } from "../args/ref-argument.ts";
import { CliError } from "../errors.ts";
import { type Host, strictly } from "../host.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { describeRestored, isWhole, reportTrouble } from "../ui/restore-report.ts";
import { withScanProgress } from "../ui/scan-progress.ts";
import { counted, sizeInWords } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

interface Options {
  all?: boolean;
  from?: string;
  map?: string[];
  machine?: string;
  states?: boolean;
  state?: number;
  damaged?: boolean;
  into?: string;
  json?: boolean;
}

export default {
  arguments: "[REF]",
  addOptions: (command) =>
    addJsonOption(
      command
        .addOption(new Option("--all", "every archived session").conflicts(["states", "state"]))
        .option("--from <PLACE>", "a folder or a postgres:// URL (default: wherever this machine has backed up to)")
        .option("--map <OLD=NEW>", "the project OLD is NEW here, where Baton cannot tell; repeatable", repeatable)
        .option("--machine <HOST>", "only what that machine stored")
        .option("--states", "restore nothing; list the session's states")
        .option("--state <N>", "that state, in place of the current one", positiveInteger)
        .option("--damaged", "where an original was damaged after its backup, the damaged file")
        .option("--into <DIR>", "write the files there, and not to their agents"),
    ),
  examples: [
    ["restore 3fa8", "Bring back a session that its agent deleted"],
    ["restore --all --from /mnt/sessions", "Move to a new machine"],
    ["restore --all --map /Users/me/notes=~/docs", "Say where a folder is now"],
    ["restore 3fa8 --state 2 --into old", "Get an earlier state of a rewritten file"],
  ],
  async run(host, [given], { from: archive, all, json, states, ...options }) {
    const { ui } = host;
    if (all && given !== undefined) throw new CliError("Pass a REF or --all, not both.");
    if (!all && given === undefined && !ui.canAsk) throw new CliError("Pass a REF, or --all for every session.");
    const map = options.map?.map(parseMove);
    const ref = all ? { all } : await refOrPick(host, given, "Restore");
    if (ref === undefined) return;
    if (states) return listStates(host, ref as Ref, archive, json);
    const sessions = await withScanProgress((onProgress) =>
      restoreSessions(strictly(host), ref, { ...options, archive, map, onProgress }),
    );
    for (const session of sessions) reportTrouble(ui, session);
    if (json) return printJson(ui, sessions);
    ui.print(all ? summary(sessions) : sessions.flatMap(describeRestored).join("\n") || "Nothing was restored");
    for (const note of new Set(sessions.flatMap(({ notes }) => notes))) ui.print(note);
  },
} satisfies Subcommand<Options>;

function parseMove(text: string): { from: string; to: string } {
  const [, from, to] = /^((?:[/\\]|[A-Za-z]:).*?)=(.+)$/s.exec(text) ?? [];
  if (!from || !to) throw new CliError(`--map takes OLD=NEW, where OLD is the project's full path: ${text}`);
  return { from, to };
}

function summary(sessions: RestoredSession[]): string {
  const whole = sessions.filter(isWhole);
  const restored = whole.filter(({ files }) => files.some(isWritten)).length;
  const rest = [
    whole.length > restored && `${whole.length - restored} already there`,
    sessions.length > whole.length && `${sessions.length - whole.length} not restored in full`,
  ];
  return [`Restored ${counted(restored, "session")}`, ...rest.filter(Boolean)].join("; ");
}

async function listStates(host: Host, ref: Ref, archive: string | undefined, json?: boolean): Promise<void> {
  const states = (await archivedStates(host, ref, { archive })).map(({ machine, storedAt, files }, at) => ({
    state: at + 1,
    machine,
    storedAt,
    files,
  }));
  if (json) return printJson(host.ui, states);
  host.ui.table(
    states.map(({ state, machine, storedAt, files }) => {
      const size = sizeInWords(files.reduce((sum, file) => sum + file.size, 0));
      return [String(state), `${storedAt}  ${machine}  ${counted(files.length, "file")}, ${size}`];
    }),
  );
}
