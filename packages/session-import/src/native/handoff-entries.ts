import { randomUUID } from "node:crypto";
import {
  derivedId,
  FORMAT_VERSION,
  type JsonObject,
  type NewEntry,
  recordedDiffs,
  type SessionHeader,
} from "@baton/session-format";
import { type Call, type Part, unifiedDiff } from "@baton/session-handoff";
import { callBlock, injectedBody, messageBody, textBlock, usageOf } from "../bodies.ts";
import { recentTimes } from "../handoff/timeline.ts";
import type { WriteRequest } from "../handoff/writer.ts";

export function newHeader({ cwd, parentSession }: WriteRequest): SessionHeader {
  const timestamp = new Date().toISOString();
  return { type: "session", version: FORMAT_VERSION, id: randomUUID(), timestamp, cwd, parentSession };
}

/** A hand-off as the linked entries that pi and oh-my-pi both read, followed by `closing`. */
export function linkedEntries(sessionId: string, parts: Part[], closing: NewEntry[] = []): JsonObject[] {
  const bodies = [...parts.flatMap(entriesOf), ...closing];
  const now = recentTimes(bodies.length);
  return bodies.map(({ type, ...fields }, at) => {
    const timestamp = now();
    if ("message" in fields) Object.assign(fields.message, { timestamp: timestamp.getTime() });
    return {
      type,
      id: derivedId(sessionId, at),
      parentId: at > 0 ? derivedId(sessionId, at - 1) : null,
      timestamp,
      ...fields,
    };
  });
}

function entriesOf(part: Part): NewEntry[] {
  if (part.kind === "prompt") return [messageBody({ role: "user", content: part.content })];
  if (part.kind !== "reply") return [injectedBody(part.content)];
  const calls = part.calls.map(({ id, name, args }) => callBlock(id, name, args));
  const reply = {
    role: "assistant" as const,
    content: [...(part.text ? [textBlock(part.text)] : []), ...calls],
    // Both agents resume with the model of the last reply. With none that they know, they take the user's default.
    api: "baton",
    provider: "baton",
    model: "handoff",
    usage: usageOf({}, 0),
    stopReason: calls.length > 0 ? "toolUse" : "stop",
  };
  const results = part.calls.map((call) => ({
    role: "toolResult" as const,
    toolCallId: call.id,
    toolName: call.name,
    content: call.output,
    details: shownResult(call),
    isError: call.failed,
  }));
  return [reply, ...results].map(messageBody);
}

/** pi draws an edit from lines of a sign, a number and the text. */
function shownResult({ action, failed, exitCode }: Call): JsonObject | undefined {
  if (action.kind !== "edit" || failed) return exitCode === undefined ? undefined : { exitCode };
  const [recorded] = recordedDiffs({ patch: unifiedDiff(action) }, action.path);
  const lines = (recorded?.lines ?? []).flatMap(({ sign, number, text }) =>
    sign === "@" ? [] : `${sign}${number} ${text}`,
  );
  return { diff: lines.join("\n") };
}
