import { HARNESS, leadingElements } from "@baton/session-format";
import { contextText } from "./own-text.ts";

const KEPT_MESSAGES = "Messages kept from before the compaction:";
const [REMINDER_START, REMINDER_END] = [`<${HARNESS.reminderTag}>`, `</${HARNESS.reminderTag}>`];

/**
 * The part of injected text that belongs to the work. The rest is the harness's instructions, which would be wrong in
 * another agent. `followsCommand` is for the text after a slash command, which is what the command asks for.
 */
export function workIn(injected: string, followsCommand: boolean): string {
  const own = contextText(injected);
  if (own !== undefined) return own;
  if (HARNESS.workText.test(injected)) return injected;
  if (injected.startsWith(KEPT_MESSAGES)) {
    const kept = injected.split(/\n\n(?=\[(?:user|assistant)\]\n)/);
    return kept.filter((message) => !HARNESS.instructions.test(message.replace(/^\[user\]\n/, ""))).join("\n\n");
  }
  const { elements, rest } = leadingElements(injected, () => true);
  if (elements.length === 0) return followsCommand && !rest.startsWith(HARNESS.caveat) ? rest : "";
  return elements.flatMap(({ tag, text }) => (HARNESS.workTag.test(tag) ? [text] : [])).join("\n");
}

/** Harnesses put reminders around a tool's output. One in the middle is part of the output. */
export function withoutReminders(output: string): string {
  let text = leadingElements(output, (tag) => tag === HARNESS.reminderTag).rest;
  while (text.trimEnd().endsWith(REMINDER_END)) {
    const start = text.lastIndexOf(`\n${REMINDER_START}`);
    if (start === -1) break;
    text = text.slice(0, start).trimEnd();
  }
  return text;
}
