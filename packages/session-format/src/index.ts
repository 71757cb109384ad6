export { HARNESS } from "./agent-words.ts";
export { changeReader, type FinishedCall } from "./changes/change-reader.ts";
export { CommitLog, commitsOf } from "./changes/commit-log.ts";
export { type Commit, commitsListed, commitsMade } from "./changes/commits.ts";
export { type DiffLine, diffLines, hunksIn, patchFiles, recordedDiffs } from "./changes/diffs.ts";
export { changedLines, type FileChange, type Hunk, linesOf } from "./changes/file-change.ts";
export { isAgentNote, isWithin, namedChanges, namedPaths, pathFrom, relativePath } from "./changes/named-paths.ts";
/** @internal */
export { programOf } from "./changes/shell-changes.ts";
/** @internal */
export { shellCommands } from "./changes/shell-commands.ts";
export { type Charge, type Cost, chargesIn, chargesOf, costNotes, costText } from "./charge.ts";
export {
  buildContext,
  type ContextMessage,
  contextMessages,
  contextNodes,
  type ModelRef,
  messagesOf,
  modelOf,
  type SessionSettings,
  sessionSettings,
} from "./context.ts";
export { CUSTOM_TYPES, type Subagent, subagentOf, typedCommand, withSubagents } from "./custom-types.ts";
export { derivedId } from "./derived-id.ts";
export { SessionFormatError, type SessionFormatErrorCode } from "./errors.ts";
export { handoffOf, isCopiedCall } from "./handoff-marks.ts";
export { describeOmitted, type Omitted } from "./handoff-omitted.ts";
export { withoutHarnessText } from "./harness-text.ts";
export { isKeptFromModel, isPrivate } from "./is-private.ts";
export { decodeLine, encodeLine, isJsonObject, type JsonObject } from "./json-line.ts";
export { closingQuote } from "./limits.ts";
export { promptText, sessionLabels, sessionName, shortTitle } from "./naming.ts";
export { printable } from "./printable.ts";
export type { Problem } from "./problem.ts";
export { readableData } from "./readable-data.ts";
/** @internal */
export { recordedTime } from "./recorded-time.ts";
export { requestHistory } from "./request/history.ts";
export { imageType, MAX_IMAGE_LENGTH } from "./request/images.ts";
export { type ModelMessage, toModelMessage } from "./request/model-message.ts";
export { BYTES_PER_TOKEN, messageTokens, textTokens } from "./request/tokens.ts";
export { type Line, LineSplitter } from "./scan/line-splitter.ts";
export { salvageLine } from "./scan/salvage.ts";
export { parseSession, type ScanOptions, SessionScanner } from "./scan/scanner.ts";
export {
  type Content,
  type ContentBlock,
  contentBlocks,
  contentText,
  type ImageBlock,
  type TextBlock,
  type ToolCall,
} from "./schema/content.ts";
export type { Entry, EntryOf, NewEntry } from "./schema/entry.ts";
export { FORMAT_VERSION, type SessionHeader } from "./schema/header.ts";
export type { Message, MessageOf, ToolDefinition, Usage } from "./schema/message.ts";
export { selectBranch, selectLastTurns, withHeader } from "./select.ts";
export { serializeSession } from "./serialize.ts";
export { createSession, type EntryNode, Session, type SessionSource } from "./session.ts";
export { replaySystemMessages, type SystemState } from "./system-state.ts";
export { innerText, leadingElements } from "./tagged-text.ts";
export { sessionTitle, tellingWords, titleOf } from "./title.ts";
export { planSteps, readTodos, stepStatus, type Todo, todosSetBy } from "./tools/todos.ts";
export { type Replacement, type ToolAction, toolAction } from "./tools/tool-action.ts";
export {
  type ArgumentRole,
  argument,
  argumentName,
  reportsInMarkdown,
  type ToolMeaning,
  textArgument,
  toolKind,
} from "./tools/tool-meaning.ts";
export { toolOutcome } from "./tools/tool-outcome.ts";
export { sumTotals, type Totals } from "./totals.ts";
export { counted, grouped } from "./wording.ts";
