import { leadingElements } from "../tagged-text.ts";
import { contextText } from "./own-text.ts";

/** Elements in which a harness passes on the work of the user or of a subagent. */
const WORK_TAG = /^(task-notification|teammate-message|subagent_notification|ide_selection|user_action)$/;
/** A file that the user attached, and the user's Esc. */
const WORK_TEXT = /^(Contents of .+:\n|\[Request interrupted by user)/;
const KEPT_MESSAGES = "Messages kept from before the compaction:";
const [REMINDER_START, REMINDER_END] = ["<system-reminder>", "</system-reminder>"];

/**
 * The part of injected text that belongs to the work. The rest is the harness's instructions, which would be wrong in
 * another agent. `followsCommand` is for the text after a slash command, which is what the command asks for.
 */
export function workIn(injected: string, followsCommand: boolean): string {
  const own = contextText(injected);
  if (own !== undefined) return own;
  if (WORK_TEXT.test(injected)) return injected;
  if (injected.startsWith(KEPT_MESSAGES)) {
    const kept = injected.split(/\n\n(?=\[(?:user|assistant)\]\n)/);
    return kept.filter((message) => !/^\[user\]\n(<[a-z]+[_-]|# AGENTS\.md)/.test(message)).join("\n\n");
  }
  const { elements, rest } = leadingElements(injected, () => true);
  if (elements.length === 0) return followsCommand && !rest.startsWith("Caveat:") ? rest : "";
  return elements.flatMap(({ tag, text }) => (WORK_TAG.test(tag) ? [text] : [])).join("\n");
}

/** Harnesses put reminders around a tool's output. One in the middle is part of the output. */
export function withoutReminders(output: string): string {
  let text = leadingElements(output, (tag) => tag === "system-reminder").rest;
  while (text.trimEnd().endsWith(REMINDER_END)) {
    const start = text.lastIndexOf(`\n${REMINDER_START}`);
    if (start === -1) break;
    text = text.slice(0, start).trimEnd();
  }
  return text;
}
