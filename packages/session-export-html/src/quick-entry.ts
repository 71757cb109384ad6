import { type Entry, type EntryNode, isJsonObject, type JsonObject, type Session } from "@baton/session-format";

/**
 * An entry for the index only. The schema costs as much as parsing the JSON, so an ordinary message skips it when
 * every field that the index reads already has its declared type.
 */
export function quickEntry(session: Session, node: EntryNode): Entry {
  if (node.type !== "message") return session.entry(node);
  const record = session.record(node);
  const ordinary = typeof record.timestamp === "string" && isJsonObject(record.message) && isOrdinary(record.message);
  return ordinary ? (record as Entry) : session.entry(node);
}

function isOrdinary({ role, content, usage, toolCallId, provider = "", model = "" }: JsonObject): boolean {
  if (role === "user" && typeof content === "string") return true;
  if (!Array.isArray(content) || !content.every(isOrdinaryBlock)) return false;
  if (usage !== undefined && !isOrdinaryUsage(usage)) return false;
  if (role === "assistant") return typeof provider === "string" && typeof model === "string";
  return role === "user" || (role === "toolResult" && typeof toolCallId === "string");
}

function isOrdinaryBlock(block: unknown): boolean {
  if (!isJsonObject(block)) return false;
  if (block.type === "text") return typeof block.text === "string";
  if (block.type !== "toolCall") return true;
  return typeof block.id === "string" && typeof block.name === "string" && isJsonObject(block.arguments);
}

function isOrdinaryUsage(usage: unknown): boolean {
  if (!isJsonObject(usage) || !isJsonObject(usage.cost)) return false;
  return [usage.input, usage.output, usage.cacheRead, usage.cacheWrite, usage.cost.total].every(Number.isFinite);
}
