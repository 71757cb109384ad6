import { topFields } from "./top-fields.ts";

export type Source = "claude-code" | "codex" | "omp";

const LINES_TRIED = 200;
const CODEX_ENVELOPES = new Set(["session_meta", "turn_context", "response_item", "event_msg", "compacted"]);
const CLAUDE_TREE_TYPES = new Set(["user", "assistant", "system", "attachment", "progress"]);
const CLAUDE_OPENERS = new Set(["file-history-snapshot", "queue-operation", "permission-mode", "last-prompt"]);
const CLAUDE_NOTES = new Set(["mode", "custom-title", "ai-title", "agent-name", "agent-setting"]);

/**
 * Which agent wrote the file that starts with `head`; undefined for Baton's, pi's and xcsh's files and for anything
 * else. The first line that tells decides, and it may be cut off, so 64 KB is enough unless that much is damaged.
 */
export function detectSource(head: Uint8Array): Source | undefined {
  const decoder = new TextDecoder();
  for (let start = 0, tried = 0; start < head.length && tried < LINES_TRIED; tried++) {
    const newline = head.indexOf(0x0a, start);
    const end = newline === -1 ? head.length : newline;
    const verdict = judge(topFields(decoder.decode(head.subarray(start, end))));
    if (verdict) return verdict === "native" ? undefined : verdict;
    start = end + 1;
  }
  return undefined;
}

function judge(fields: Map<string, string>): Source | "native" | undefined {
  const has = (...keys: string[]): boolean => keys.every((key) => fields.has(key));
  const type = fields.get("type") ?? "";
  if (type === "session" || has("parentId")) return "native";
  if (type === "title" && has("title") && (has("v") || has("pad"))) return "omp";

  if (CODEX_ENVELOPES.has(type) && has("payload")) return "codex";
  if (fields.get("record_type") === "state" || (type === "function_call" && has("call_id"))) return "codex";
  if (!has("type") && has("id", "timestamp") && (has("instructions") || has("git"))) return "codex";

  if (has("parentUuid") || has("isSidechain") || CLAUDE_OPENERS.has(type)) return "claude-code";
  if (type === "summary" && has("leafUuid")) return "claude-code";
  if (CLAUDE_NOTES.has(type) && has("sessionId")) return "claude-code";
  if (CLAUDE_TREE_TYPES.has(type) && has("uuid", "sessionId")) return "claude-code";
  return undefined;
}
