import { isJsonObject, type JsonObject, printable } from "@baton/session-format";

/** Where one kind of secret was found. It never holds the value. */
export interface Finding {
  /** As in the mask, such as `github-token`. */
  kind: string;
  /** For people: `header`, `system prompt`, or such as `turn 3, bash result`. */
  place: string;
  /** Absent for the header and the system prompt. */
  entryId?: string;
  count: number;
}

const ROLES = new Map([
  ["user", "prompt"],
  ["assistant", "reply"],
  ["bashExecution", "shell command"],
  ["pythonExecution", "Python run"],
  ["fileMention", "mentioned file"],
]);

export function isPrompt(record: JsonObject): boolean {
  return record.type === "message" && isJsonObject(record.message) && record.message.role === "user";
}

/** Takes the masked entry, because the names that it shows come from the session. */
export function placeOf(masked: JsonObject, turn: number): string {
  const what = printable(describe(masked)).replace(/\s+/g, " ").slice(0, 60);
  return turn === 0 ? what : `turn ${turn}, ${what}`;
}

function describe({ type, message }: JsonObject): string {
  if (type !== "message" || !isJsonObject(message)) return `${String(type).replaceAll("_", " ")} entry`;
  const { role, toolName } = message;
  if (role === "toolResult") return `${typeof toolName === "string" && toolName ? toolName : "tool"} result`;
  return typeof role === "string" ? (ROLES.get(role) ?? `${role} message`) : "message";
}
