import { decodeLine, type JsonObject } from "@baton/session-format";

/** Records outside the tree that say something about the session. */
const NOTES = ["summary", "custom-title", "ai-title", "pr-link", "relocated", "queue-operation"];
const IGNORED = new Set<unknown>([
  ...["file-history-snapshot", "file-history-delta", "attribution-snapshot", "content-replacement", "task-summary"],
  ...["last-prompt", "permission-mode", "mode", "tag", "agent-name", "agent-color", "agent-setting", "worktree-state"],
  ...["cost-state", "atis-latch", "bridge-session", "session-owner", "frame-link", "continued-in", "tools-used"],
  "call-started",
]);
const HEAD_BYTES = 1024;
const PROGRESS_DATA = '"type":"progress","data":{';
const RESULT_COPY = Buffer.from(',"toolUseResult":{');
const NEEDED_OF_COPY = /"(structuredPatch|agentId|backgroundTaskId)"/;
const PARENT_KEY = Buffer.from('"parentUuid"');

/** The `api-request` family repeats the system prompt and whole messages. */
const isIgnored = (type: unknown): boolean =>
  IGNORED.has(type) || (typeof type === "string" && type.startsWith("api-request"));

export const isBookkeeping = (type: unknown): boolean => isIgnored(type) || NOTES.includes(type as string);

/** Snapshots, request logs, progress data and the copy of each tool's result can be most of a file. */
export function skimBookkeeping(line: Buffer): JsonObject | undefined {
  const head = line.toString("latin1", 0, HEAD_BYTES);
  const type = /^\{"type":"([\w-]+)"/.exec(head)?.[1];
  if (isIgnored(type)) return isOneRecord(line) ? { type } : undefined;
  const dataAt = head.indexOf(PROGRESS_DATA);
  if (dataAt !== -1) return withEmptyObjectAt(line, dataAt + PROGRESS_DATA.length);
  const copyAt = head.includes('"type":"user"') ? line.indexOf(RESULT_COPY) : -1;
  if (copyAt === -1 || NEEDED_OF_COPY.test(line.toString("latin1", copyAt))) return undefined;
  const record = withEmptyObjectAt(line, copyAt + RESULT_COPY.length);
  return record?.message ? record : undefined;
}

/** After a crash, a message can follow on the same line. */
const isOneRecord = (line: Buffer): boolean => !line.includes(PARENT_KEY, 2);

/** Only plain values follow the object. Where that is not so, what is left does not parse, or lacks a field. */
function withEmptyObjectAt(line: Buffer, inside: number): JsonObject | undefined {
  const end = line.lastIndexOf(0x7d, -2);
  if (end < inside || !isOneRecord(line)) return undefined;
  const record = decodeLine(Buffer.concat([line.subarray(0, inside), line.subarray(end)]));
  return record?.uuid && record.timestamp && record.sessionId ? record : undefined;
}
