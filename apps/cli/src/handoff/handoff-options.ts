import { AGENTS } from "@baton/session-import";
import { type Command, Option } from "commander";
import { positiveInteger } from "../args/parse.ts";

export interface HandoffOptions {
  to?: string;
  maxTokens?: number;
  redact?: boolean;
  json?: boolean;
}

export function addHandoffOptions(command: Command): Command {
  const targets = AGENTS.flatMap(({ name, writer }) => (writer ? name : []));
  return command
    .addOption(new Option("--to <AGENT>", "the agent to carry on in").choices(targets))
    .option("--max-tokens <N>", "fit the history into N tokens (default: 100000)", positiveInteger)
    .option("--no-redact", "leave secrets in the history, and so send them to the next provider");
}
