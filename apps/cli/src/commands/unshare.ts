import { unquote } from "../args/unquote.ts";
import type { SlashCommand } from "./command.ts";

export const unshare: SlashCommand = {
  name: "unshare",
  usage: "[ID|URL]",
  description: "List what was shared, and delete a gist",
  async run(app, args) {
    await (await import("../share/unshare.ts")).takeBackShare(app, unquote(args));
  },
};
