import { CUSTOM_TYPES, type Entry, messagesOf, withSubagents } from "@baton/session-format";
import { messageSections } from "./sections.ts";
import { spellText } from "./text.ts";

/** One entry as plain text, with any subagent that it holds. "" for bookkeeping and for what a harness added. */
export function entryText(entry: Entry): string {
  return Array.from(withSubagents([entry]), (one) =>
    messagesOf(one)
      .filter((message) => message.role !== "custom" || message.customType !== CUSTOM_TYPES.injected)
      .flatMap(messageSections)
      .map(({ title, parts }) => spellText({ title: one === entry ? title : `Subagent › ${title}`, parts }))
      .join(""),
  )
    .join("")
    .trimEnd();
}
