import { CUSTOM_TYPES, type JsonObject } from "@baton/session-format";

const TEXT_FIELDS = [
  "text",
  "thinking",
  "command",
  "code",
  "output",
  "summary",
  "name",
  "label",
  "path",
  "errorMessage",
];
const PART_FIELDS = ["message", "content", "files"];

/**
 * What a search looks at in an entry or a part of one, in order: prompts, replies, thinking, commands, tool arguments and output,
 * summaries and names.
 */
export function* searchableTexts(part: object): Generator<string> {
  const pending: [value: unknown, isArgument: boolean][] = [[part, false]];
  const push = (values: unknown[], isArgument: boolean): void => {
    for (let at = values.length - 1; at >= 0; at--) if (values[at]) pending.push([values[at], isArgument]);
  };
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, isArgument] = next;
    if (typeof value === "string") yield value;
    if (typeof value !== "object") continue;
    const fields = value as JsonObject;
    if (isArgument || Array.isArray(value)) push(Object.values(fields), isArgument);
    else if (fields.type === "toolCall") push([fields.arguments], true);
    else if (!isBoilerplate(fields))
      push(
        [...TEXT_FIELDS, ...PART_FIELDS].map((name) => fields[name]),
        false,
      );
  }
}

/** A harness's instructions are the same in every session, and would make each one a hit. */
function isBoilerplate({ type, role, customType }: JsonObject): boolean {
  return type === "session" || role === "system" || customType === CUSTOM_TYPES.injected;
}
