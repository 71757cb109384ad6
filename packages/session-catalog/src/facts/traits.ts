import { contentText, isCopiedCall, modelOf, type SessionHeader, toolAction } from "@baton/session-format";
import { type FactCollector, type FactRow, IN_HEADER } from "./fact-collector.ts";

/** What the filters ask about. A file's path is as the call gave it. */
export type TraitName = "model" | "branch" | "pull-request" | "file";

const CREATES_PULL_REQUEST = /\bgh pr create\b/;
const PULL_REQUEST_URL = /^https:\/\/\S+\/pull\/(\d+)\s*$/m;
const COMMITS = /\bgit\b.{0,200} commit\b/;
const COMMIT_REPORT = /^\[(\S+) (?:\(root-commit\) )?[\da-f]{7,}\] /m;

export function collectTraits(header: SessionHeader): FactCollector {
  const rows = new Map<string, FactRow>();
  const note = (position: number, name: TraitName, value: string | number | undefined): void => {
    // The first mention is kept: it is the last to be dropped when a grown session's end is read again.
    if (value && !rows.has(`${name} ${value}`)) rows.set(`${name} ${value}`, [position, name, String(value)]);
  };
  const commands = new Map<string, string>();
  const changes = new Map<string, { position: number; paths: string[] }>();
  const noteChange = (callId: string): void => {
    const { position = 0, paths = [] } = changes.get(callId) ?? {};
    for (const path of paths) note(position, "file", path);
    changes.delete(callId);
  };
  // Agents that record no branch or pull request still show them in what git and gh print.
  const noteOutput = (position: number, command: string, output: () => string): void => {
    if (CREATES_PULL_REQUEST.test(command)) note(position, "pull-request", PULL_REQUEST_URL.exec(output())?.[1]);
    if (COMMITS.test(command)) note(position, "branch", COMMIT_REPORT.exec(output())?.[1]);
  };

  return {
    add({ entry, position }, finished) {
      for (const { path } of finished?.changes ?? []) note(finished?.place.position ?? position, "file", path);
      if (entry.type !== "message") return;
      const { message } = entry;
      if (message.role === "bashExecution") noteOutput(position, message.command, () => message.output);
      if (message.role === "toolResult") {
        if (message.isError) changes.delete(message.toolCallId);
        noteChange(message.toolCallId);
        noteOutput(position, commands.get(message.toolCallId) ?? "", () => contentText(message.content));
      }
      if (message.role !== "assistant") return;
      const model = modelOf(entry);
      note(position, "model", model && `${model.provider}/${model.modelId}`);
      for (const call of message.content) {
        if (call.type !== "toolCall" || isCopiedCall(call)) continue;
        const action = toolAction(call);
        if (action.kind === "shell") commands.set(call.id, action.command);
        if (action.kind === "patch") changes.set(call.id, { position, paths: action.paths });
        if (action.kind === "edit" || action.kind === "write") changes.set(call.id, { position, paths: [action.path] });
      }
    },
    finish() {
      // A call without a result is not known to have failed.
      for (const callId of changes.keys()) noteChange(callId);
      const branches = (header.gitBranches ?? []).map((name): FactRow => [IN_HEADER, "branch", name]);
      const requests = (header.pullRequests ?? []).map(
        ({ number }): FactRow => [IN_HEADER, "pull-request", `${number}`],
      );
      return [...rows.values(), ...branches, ...requests];
    },
  };
}
