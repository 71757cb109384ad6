import { addAgentOptions, checkAgentOptions, type SessionOptions } from "../args/session-options.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: (command) => addAgentOptions(command).option("--no-session", "keep the copy in memory only"),
  examples: [
    ["fork 3fa8", "Try another way, and leave 3fa8 as it is"],
    ["fork page.html", "Carry on from a page that someone sent"],
  ],
  async run(host, [ref], options) {
    checkAgentOptions(options);
    await (await import("../startup/run-session.ts")).runSession(host, { ...options, fork: ref ?? true });
  },
} satisfies Subcommand<SessionOptions>;
