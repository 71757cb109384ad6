import { isCopiedCall } from "../handoff-marks.ts";
import { contentText, type ToolCall } from "../schema/content.ts";
import type { Entry } from "../schema/entry.ts";
import type { MessageOf } from "../schema/message.ts";
import { type ToolAction, toolAction } from "../tools/tool-action.ts";
import { textArgument, toolKind } from "../tools/tool-meaning.ts";
import { toolOutcome } from "../tools/tool-outcome.ts";
import { changesIn, hunksIn, patchFiles, recordedDiffs } from "./diffs.ts";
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
/** How oh-my-pi's edits name each file, for a result that has no diff. */
const FILE_HEADING = /^\[(.{1,400})#[\dA-Fa-f]{4}\]/gm;
const LINE_NUMBER = /^\s*\d+(?:\t|→|[|:.] ?)/;

interface ChangeOptions {
  /** Counts the calls that a hand-off copied, which are not this session's own. */
  withCopied?: boolean;
  /** For a caller that needs no lines. It is faster, and holds on to no file that was read. */
  pathsOnly?: boolean;
}

/**
 * Takes a session's entries in order, and answers each tool result with what its call changed. A call that failed, was
 * declined or got no result changed nothing.
 */
export function changeReader<Place>(
  options: ChangeOptions = {},
): (entry: Entry, place: Place) => FinishedCall<Place> | undefined {
  /** By id, which one reply may use twice. */
  const waiting = new Map<string, { call: ToolCall; place: Place }[]>();
  const lastRead = new Map<string, Result>();
  return (entry, place) => {
    if (entry.type !== "message") return undefined;
    const { message: result } = entry;
    const calls = result.role === "assistant" ? result.content.filter((block) => block.type === "toolCall") : [];
    for (const { id } of calls) waiting.set(id, []);
    for (const call of calls)
      if (options.withCopied || !isCopiedCall(call)) waiting.get(call.id)?.push({ call, place });
    if (result.role !== "toolResult") return undefined;
    const [started, ...others] = waiting.get(result.toolCallId) ?? [];
    if (others.length > 0) waiting.set(result.toolCallId, others);
    else waiting.delete(result.toolCallId);
    if (!started) return undefined;
    const { call } = started;
    // A file server that is reached over MCP names its tools as the agents do.
    const name = call.name.replace(/^mcp__.*__/, "").replace("edit_file", "edit");
    const action = toolAction(name === call.name ? call : { ...call, name });
    if (action.kind === "read" && !result.isError && !options.pathsOnly) lastRead.set(action.path, result);
    const changes = changesOf(call, action, result, options).map((change) =>
      overRead(change, lastRead.get(change.path)),
    );
    return { call, place: started.place, action, result, changes };
  };
}

function changesOf(call: ToolCall, action: ToolAction, result: Result, options: ChangeOptions): FileChange[] {
  const { state, exitCode } = toolOutcome(result);
  if (action.kind === "shell" && state === "failed" && exitCode) {
    // `cat > a.test.ts <<EOF … EOF; npm test` has written its file although the tests fail.
    const changes = shellChanges(action.command, true);
    return changes.length > 0 && !WRITING_FAILED.test(contentText(result.content).slice(0, 20_000)) ? changes : [];
  }
  if (state !== "done" || action.kind === "read") return [];
  if (action.kind === "shell") return shellChanges(action.command);
  if (action.kind === "patch") return changesIn(patchFiles(action.patch));
  const path = textArgument(call, "path") ?? "";
  if (options.pathsOnly && action.kind !== "other") return [{ path, kind: "lines", hunks: [] }];
  const kind = toolKind(call);
  const mayEdit = action.kind !== "other" || kind === "edit" || /edit/i.test(call.name);
  const recorded = mayEdit ? recordedDiffs(result.details, path) : [];
  if (recorded.length > 0) return recorded.map(({ path, lines }) => ({ path, kind: "lines", hunks: hunksIn(lines) }));
  if (action.kind === "write") return [{ path, kind: "content", hunks: [hunkOf("", action.content)] }];
  if (action.kind === "edit") {
    const hunks = action.replacements.map(({ oldText, newText }) => hunkOf(oldText, newText));
    return [{ path, kind: "fragment", hunks, everywhere: action.everywhere }];
  }
  const inserted = textArgument(call, "inserted");
  if (path && inserted !== undefined) return [{ path, kind: "lines", hunks: [hunkOf("", inserted)] }];
  const input = textArgument(call, "input") ?? "";
  if (kind === "script") return execChanges(input);
  const headings = kind === "edit" ? [...input.matchAll(FILE_HEADING)] : [];
  return headings.map(([, path = ""]) => ({ path, kind: "lines", hunks: [] }));
}

/** Codex's `exec` runs JavaScript, whose strings are the patches and commands that it passes on. */
function execChanges(script: string): FileChange[] {
  if (script.length > 1_000_000 || !/\btools\.(apply_patch|exec_command)\(/.test(script)) return [];
  return stringLiterals(script).flatMap(({ text, lead }) => {
    if (text.trimStart().startsWith("*** Begin Patch")) return changesIn(patchFiles(text));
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
