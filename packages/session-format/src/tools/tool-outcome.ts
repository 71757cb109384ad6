import { isJsonObject } from "../json-line.ts";
import type { MessageOf } from "../schema/message.ts";

/** How a tool call ended, whichever agent's tool it is. Readers record all but `state` in the result's `details`. */
export interface ToolOutcome {
  /** `declined` is the user's refusal, which the model gets as an error although nothing went wrong. */
  state: "done" | "failed" | "declined";
  exitCode?: number;
  /** Names a command that outlived its call, on that call's result and on each later result about it. */
  process?: string;
  /** What the agent recorded as changed in a file, as a unified diff. */
  patch?: string;
}

export function toolOutcome({ details, isError }: Pick<MessageOf<"toolResult">, "details" | "isError">): ToolOutcome {
  const { declined, exitCode: code, process: id, patch } = isJsonObject(details) ? details : {};
  const exitCode = typeof code === "number" ? code : undefined;
  return {
    state: declined === true ? "declined" : isError === true || exitCode ? "failed" : "done",
    exitCode,
    process: typeof id === "string" ? id : undefined,
    patch: typeof patch === "string" ? patch : undefined,
  };
}
