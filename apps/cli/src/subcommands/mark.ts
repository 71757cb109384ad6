import type { Marks } from "@baton/session-catalog";
import { markSession } from "@baton/session-service";
import { platform } from "@baton/session-store";
import { refOrPick } from "../args/ref-argument.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { addJsonOption, printJson } from "../ui/json.ts";
import type { Subcommand } from "./subcommand.ts";

type Marking = Subcommand<{ off?: boolean; json?: boolean }>;

const withOff =
  (meaning: string): Marking["addOptions"] =>
  (command) =>
    addJsonOption(command.option("--off", meaning));

export const rename: Marking = {
  arguments: "[REF] [NAME...]",
  addOptions: withOff("take the name back"),
  examples: [['rename last "Retry on 409"', "Name the latest session, of any agent"]],
  async run(host, [given, ...words], { off, json }) {
    if (off && words.length > 0) throw new CliError("--off takes no NAME.");
    const ref = await refOrPick(host, given, "Rename");
    if (ref === undefined) return;
    const name = off ? "" : words.join(" ").trim() || (await host.ui.ask("New name:"));
    if (!off && !name) throw new CliError("rename needs a NAME after the REF. --off takes a name back.");
    await mark(host, ref, { name }, json, (id) => (name ? `Named ${id} “${name}”` : `${id} has its own title again`));
  },
};

export const star: Marking = {
  arguments: "[REF]",
  addOptions: withOff("take the star back"),
  examples: [["star last", "baton list --starred then shows it"]],
  async run(host, [given], { off, json }) {
    const ref = await refOrPick(host, given, off ? "Unstar" : "Star");
    if (ref !== undefined)
      await mark(host, ref, { starred: !off }, json, (id) => `${off ? "Unstarred" : "Starred"} ${id}`);
  },
};

export const hide: Marking = {
  arguments: "[REF]",
  addOptions: withOff("show it again"),
  examples: [["hide 3fa8", "Keep it out of lists, searches, MCP and sites"]],
  async run(host, [given], { off, json }) {
    if (off && given === undefined)
      throw new CliError("Name the session to show again. baton list --hidden lists them.");
    const ref = await refOrPick(host, given, "Hide");
    const done = (id: string): string => (off ? `${id} is shown again` : `Hid ${id}. To undo: baton hide ${id} --off`);
    if (ref !== undefined) await mark(host, ref, { hidden: !off }, json, done);
  },
};

async function mark(
  host: Host,
  ref: Parameters<typeof markSession>[1],
  marks: Marks,
  json: boolean | undefined,
  done: (id: string) => string,
): Promise<void> {
  const { agent: source, id } = await markSession(host, ref, marks);
  if (json) printJson(host.ui, { id, source, ...marks });
  else host.ui.print(done(platform.shellWord(id)));
}
