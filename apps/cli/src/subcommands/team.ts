import { describeProblem } from "@baton/session-import";
import { fetchTeam, initTeam, joinTeam, leaveTeam, withdrawFromTeam } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { refOrPick } from "../args/ref-argument.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { type PushFlags, pushAndReport } from "../team/push-and-report.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import { withLoggedProgress } from "../ui/scan-progress.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

/** Each gives its result, as data and in words. */
type Action = (host: Host, argument: string | undefined) => Promise<[data: object, words: string] | undefined>;

const ACTIONS: Record<string, Action> = {
  async init(host, url) {
    const made = await initTeam(host, url ?? refuse("init needs the URL of a database"));
    const state = made.from === 0 ? "Made" : made.from < made.to ? "Updated" : "Checked";
    return [made, `${state} the team space at ${made.url}\nTo add a member, run there: GRANT baton_team TO ROLE;`];
  },
  async join(host, url) {
    const joined = await joinTeam(host, url ?? refuse("join needs the team's URL"));
    return [joined, `Joined ${joined.url} as ${joined.role}. Nothing is sent until you run: baton team push`];
  },
  async leave(host, extra) {
    if (extra !== undefined) refuse("leave takes no argument");
    const left = await leaveTeam(host);
    return [left, `Left ${left.url} and dropped what was fetched. What you pushed stays with the team.`];
  },
  async withdraw(host, given) {
    const ref = await refOrPick(host, given, "Withdraw");
    const withdrawn = ref === undefined ? undefined : await withdrawFromTeam(host, ref);
    return (
      withdrawn && [
        withdrawn,
        `Withdrew ${platform.shellWord(withdrawn.id)}. It leaves each member's machine at their next fetch.`,
      ]
    );
  },
  async status(host, extra) {
    if (extra !== undefined) refuse("status takes no argument");
    const status = await withLoggedProgress((onProgress) => fetchTeam(host, { onProgress }));
    if (status.problem) host.ui.error(describeProblem(status.problem));
    return [status, `${status.role} at ${status.url}: ${counted(status.sessions, "session")} of this repository`];
  },
};

function refuse(why: string): never {
  throw new CliError(`baton team ${why}. See baton team --help.`);
}

export default {
  arguments: "[ACTION] [URL|REF]",
  addOptions: (command) =>
    addJsonOption(
      command
        .option("--dry-run", "with push: show what would go, and stop")
        .option("-y, --yes", "with push: ask nothing"),
    ),
  examples: [
    ["team init postgres://admin@db/team", "Once, by an administrator: make the space"],
    ["team join postgres://ann@db/team", "Tie this repository to it"],
    ["team push", "Send this repository's sessions, masked, after asking"],
    ["team withdraw 3fa8", "Take one back from everyone"],
    ["team status", "Fetch what changed, and count the sessions"],
    ["team leave", "Untie it, and drop what was fetched"],
  ],
  async run(host, [name = "status", argument], flags) {
    if (name === "push") return pushAndReport(host, argument, flags);
    // What was typed is not repeated, since it may be a URL with a password.
    if (!Object.hasOwn(ACTIONS, name)) refuse(`takes one of: push, ${Object.keys(ACTIONS).join(", ")}`);
    if (flags.dryRun) refuse("takes --dry-run only with push");
    const [data, words] = (await ACTIONS[name]?.(host, argument)) ?? [];
    if (data && flags.json) printJson(host.ui, data);
    else if (words) host.ui.print(words);
  },
} satisfies Subcommand<PushFlags>;
