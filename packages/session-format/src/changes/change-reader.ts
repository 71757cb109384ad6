import { isCopiedCall } from "../handoff-marks.ts";
import { isJsonObject } from "../json-line.ts";
import { contentText, type ToolCall } from "../schema/content.ts";
import type { Entry } from "../schema/entry.ts";
import type { MessageOf } from "../schema/message.ts";
import { type ToolAction, toolAction } from "../tool-action.ts";
import { toolOutcome } from "../tool-outcome.ts";
import { diffHunks, numberedHunks, patchChanges } from "./diffs.ts";
import { type FileChange, hunkOf, linesOf } from "./file-change.ts";
import { stringLiterals } from "./script-changes.ts";
import { shellChanges } from "./shell-changes.ts";

type Result = MessageOf<"toolResult">;

/** A call that has its result, and what it changed. `place` is what was passed with the call's entry. */
export interface FinishedCall<Place> {
  call: ToolCall;
  action: ToolAction;
  result: Result;
  place: Place;
  changes: FileChange[];
}

/** In the output of a failed script, a sign that it was the writing which failed. */
const WRITING_FAILED =
  /^(?:\S*sh|sed|perl|tee|cat|cd|patch|error):.*(?:No such file|denied|Read-only|not permitted|syntax error|patch|expression)|^Traceback|Failed to find|verification failed|Hunk .*FAILED/im;
const LINE_NUMBER = /^\s*\d+(?:\t|→|[|:.] ?)/;

/**
 * Takes a session's entries in order, and answers each tool result with what its call changed. A call that failed, was
 * declined or got no result changed nothing, and one that a hand-off copied is not this session's.
 */
export function changeReader<Place>(): (entry: Entry, place: Place) => FinishedCall<Place> | undefined {
  const waiting = new Map<string, { call: ToolCall; place: Place }>();
  const lastRead = new Map<string, Result>();
  return (entry, place) => {
    if (entry.type !== "message") return undefined;
    const { message: result } = entry;
    for (const call of result.role === "assistant" ? result.content : []) {
      if (call.type === "toolCall" && !isCopiedCall(call)) waiting.set(call.id, { call, place });
    }
    if (result.role !== "toolResult") return undefined;
    const started = waiting.get(result.toolCallId);
    if (!started) return undefined;
    waiting.delete(result.toolCallId);
    // A file server that is reached over MCP names its tools as the agents do.
    const action = toolAction({
      ...started.call,
      name: started.call.name.replace(/^mcp__.*__/, "").replace("edit_file", "edit"),
    });
    if (action.kind === "read" && !result.isError) lastRead.set(action.path, result);
    const changes = changesOf(started.call, action, result).map((change) =>
      overRead(change, lastRead.get(change.path)),
    );
    return { ...started, action, result, changes };
  };
}

function changesOf(call: ToolCall, action: ToolAction, result: Result): FileChange[] {
  const { state, exitCode, patch } = toolOutcome(result);
  if (action.kind === "shell" && state === "failed" && exitCode) {
    // `cat > a.test.ts <<EOF … EOF; npm test` has written its file although the tests fail.
    const changes = shellChanges(action.command, true);
    return changes.length > 0 && !WRITING_FAILED.test(contentText(result.content).slice(0, 20_000)) ? changes : [];
  }
  if (state !== "done" || action.kind === "read") return [];
  if (action.kind === "shell") return shellChanges(action.command);
  if (action.kind === "patch") return patchChanges(action.patch);
  const { arguments: args, name } = call;
  const path = [args.path, args.file_path, args.filePath, args.notebook_path].find((one) => typeof one === "string");
  const recorded = action.kind !== "other" || /edit/i.test(name) ? recordedChanges(result, patch, path ?? "") : [];
  if (recorded.length > 0) return recorded;
  if (action.kind === "write") return [{ path: action.path, kind: "content", hunks: [hunkOf("", action.content)] }];
  if (action.kind === "edit") {
    const hunks = action.replacements.map(({ oldText, newText }) => hunkOf(oldText, newText));
    return [{ path: action.path, kind: "fragment", hunks, everywhere: !!(args.replace_all || args.replaceAll) }];
  }
  const inserted = args.new_source ?? args.insert_text ?? args.new_str;
  if (path && typeof inserted === "string") return [{ path, kind: "lines", hunks: [hunkOf("", inserted)] }];
  return name === "exec" && typeof args.input === "string" ? execChanges(args.input) : [];
}

/** The agent's own diff has whole lines, their neighbours, and what a write replaced. */
function recordedChanges({ details }: Result, patch: string | undefined, path: string): FileChange[] {
  const all = isJsonObject(details) ? details : {};
  const files = Array.isArray(all.perFileResults) ? all.perFileResults.filter(isJsonObject) : [all];
  return files.flatMap((file): FileChange[] => {
    const numbered = typeof file.diff === "string" && !file.isError ? file.diff : "";
    const hunks = patch && file === all ? diffHunks(linesOf(patch)) : numberedHunks(numbered);
    return hunks.length > 0 ? [{ path: typeof file.path === "string" ? file.path : path, kind: "lines", hunks }] : [];
  });
}

/** Codex's `exec` runs JavaScript, whose strings are the patches and commands that it passes on. */
function execChanges(script: string): FileChange[] {
  if (script.length > 1_000_000 || !/\btools\.(apply_patch|exec_command)\(/.test(script)) return [];
  return stringLiterals(script).flatMap(({ text, lead }) => {
    if (text.trimStart().startsWith("*** Begin Patch")) return patchChanges(text);
    return /(?:\bcmd\s*[:=]|^\s*:)\s*$/.test(lead) ? shellChanges(text) : [];
  });
}

/** A write over a file that the session has read changes only the lines that differ. */
function overRead(change: FileChange, read: Result | undefined): FileChange {
  if (change.kind !== "content" || !read) return change;
  const lines = linesOf(contentText(read.content));
  const isNumbered = lines.filter((line) => LINE_NUMBER.test(line)).length > lines.length / 2;
  const before = isNumbered
    ? lines.flatMap((line) => (LINE_NUMBER.test(line) ? line.replace(LINE_NUMBER, "") : []))
    : lines;
  return { ...change, hunks: change.hunks.map(({ after }) => ({ before, after })) };
}
