import type { Ref } from "@baton/session-service";
import { type Command, InvalidArgumentError } from "commander";
import { CliError } from "../errors.ts";
import { positiveInteger, repeatable } from "./parse.ts";

export interface PlaceOptions {
  agentDir?: string;
  sessionDir?: string;
}

/** How a session runs, whichever one it is. */
export interface AgentOptions extends PlaceOptions {
  print?: string;
  model?: string;
  thinking?: string;
  tools?: string[];
  baseUrl?: string;
  contextWindow?: number;
  extension?: string[];
  yes?: boolean;
}

export interface SessionOptions extends AgentOptions {
  continue?: boolean;
  /** True for the picker. */
  resume?: Ref | true;
  /** Set by `baton resume`, which takes a session from any clone of this repository for one of this project. */
  inThisClone?: boolean;
  /** True for the picker. */
  fork?: string | true;
  /** False with --no-session. */
  session?: boolean;
}

export function addPlaceOptions(command: Command): Command {
  return command
    .option("--agent-dir <DIR>", "the agent folder (default: $BATON_AGENT_DIR, else ~/.xcsh/agent)")
    .option("--session-dir <DIR>", "keep and look for sessions in this one folder");
}

export function addAgentOptions(command: Command): Command {
  return command
    .option("-p, --print <TEXT>", "send one prompt, print the reply and exit")
    .option("--model <PROVIDER/ID>", "the model; its key comes from the provider's usual variable")
    .option("--thinking <LEVEL>", "off, minimal, low, medium, high, xhigh or max")
    .option("--tools <LIST>", "the allowed tools, such as read,bash", (list) => list.split(/[\s,]+/).filter(Boolean))
    .option("--base-url <URL>", "an OpenAI-compatible server; --model names its model", httpUrl)
    .option("--context-window <N>", "that model's size in tokens", positiveInteger)
    .option("--extension <FILE>", "load an extension; repeatable", repeatable)
    .option("-y, --yes", "ask nothing before the model's commands and writes, or before --share uploads");
}

/** Whether any option is given that only Baton's own agent takes. */
export function isForOwnAgent({ print, model, thinking, tools, extension, yes }: AgentOptions): boolean {
  return [print, model, thinking, tools, extension, yes].some((value) => value !== undefined);
}

export function checkAgentOptions({ baseUrl, model, contextWindow }: AgentOptions): void {
  if (baseUrl !== undefined && model === undefined) throw new CliError("--base-url needs --model.");
  if (contextWindow !== undefined && baseUrl === undefined) throw new CliError("--context-window needs --base-url.");
}

function httpUrl(value: string): string {
  if (/^https?:\/\//.test(value) && URL.canParse(value)) return value;
  throw new InvalidArgumentError("It must start with http:// or https://.");
}
