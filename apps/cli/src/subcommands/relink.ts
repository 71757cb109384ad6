import { relinkFolder } from "@baton/session-service";
import { addJsonOption, printJson } from "../ui/json.ts";
import { counted } from "../ui/wording.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "<OLD>",
  addOptions: addJsonOption,
  examples: [["relink ~/work/old-name", "Run it in the folder's new place"]],
  async run(host, [old = ""], { json }) {
    const relinked = await relinkFolder(host, old);
    if (json) printJson(host.ui, relinked);
    else host.ui.print(`Relinked ${counted(relinked.sessions, "session")} from ${relinked.from} to ${relinked.to}`);
  },
} satisfies Subcommand<{ json?: boolean }>;
