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
const PROGRESS_DATA = '"type":"progress","data":';

/** The `api-request` family repeats the system prompt and whole messages. */
const isIgnored = (type: unknown): boolean =>
  IGNORED.has(type) || (typeof type === "string" && type.startsWith("api-request"));

export const isBookkeeping = (type: unknown): boolean => isIgnored(type) || NOTES.includes(type as string);

/** Snapshots, request logs and progress data can be most of a file. Of progress, only its place in the chain counts. */
export function skimBookkeeping(line: Buffer): JsonObject | undefined {
  const head = line.toString("latin1", 0, HEAD_BYTES);
  const type = /^\{"type":"([\w-]+)"/.exec(head)?.[1];
  const dataAt = head.indexOf(PROGRESS_DATA);
  // After a crash, a message can follow on the same line.
  if ((!isIgnored(type) && dataAt === -1) || line.includes('"parentUuid"', 2)) return undefined;
  if (dataAt === -1) return { type };
  // Only plain values follow the data. Where that is not so, what is left does not parse.
  const dataEnd = line.lastIndexOf(0x7d, -2);
  if (dataEnd < dataAt) return undefined;
  const record = decodeLine(
    Buffer.concat([line.subarray(0, dataAt + PROGRESS_DATA.length + 1), line.subarray(dataEnd)]),
  );
  return record?.type === "progress" && record.uuid ? record : undefined;
}
