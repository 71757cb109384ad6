import { type AgentOptions, addAgentOptions, checkAgentOptions } from "../args/session-options.ts";
import type { Subcommand } from "./subcommand.ts";

export default {
  arguments: "[REF]",
  addOptions: addAgentOptions,
  examples: [
    ["resume", "Pick one of this project's sessions"],
    ['resume last -p "Run the tests"', "Send one prompt to the latest"],
  ],
  async run(host, [ref], options) {
    checkAgentOptions(options);
    await (await import("../startup/run-session.ts")).runSession(host, { ...options, resume: ref ?? true });
  },
} satisfies Subcommand<AgentOptions>;
