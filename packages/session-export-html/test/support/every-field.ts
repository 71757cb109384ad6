import { CUSTOM_TYPES } from "@baton/session-format";
import { assistant, bash, chain, message, text, toolCall, toolResult, user } from "@baton/test-support";
import { image, sessionOf } from "./pages.ts";

/** A session with every kind of entry, role, block and tool, and `value` in each of its strings. */
export function everyField(value) {
  const blocks = [text(value), image(), image(value, value), image(value), image(undefined, value), { type: value }];
  const call = (name, args, fields = {}) => [
    assistant([toolCall(value, name, { ...args, [value]: value })]),
    toolResult(value, name, value, fields),
  ];
  const patch = `*** Begin Patch\n*** Update File: ${value}\n*** Move to: ${value}\n@@ ${value}\n-${value}\n+${value}\n*** End Patch`;
  const tools = [{ name: value, description: value, parameters: { [value]: value } }];
  const entries = [
    message("system", { content: value, sections: { [value]: value }, toolsAdded: tools }),
    { ...user(blocks), id: value, timestamp: value },
    user(`${value}\n`.repeat(30)),
    user(`${value}\n@@ -1 +1 @@\n-${value}\n+${value}`),
    assistant([{ type: "thinking", thinking: value }, ...blocks], { provider: value, model: value }),
    assistant(`# ${value}\n\n\`\`\`${value}\n${value}\n\`\`\`\n\n\`\`\`html\n${value}\n\`\`\`\n\n\`${value}\``),
    assistant(
      `| ${value} |\n|-|\n| ${value} |\n\n> - [x] [${value}](https://example.com/ "${value}") ![${value}](${value})`,
    ),
    assistant([], { stopReason: "error", errorMessage: value }),
    assistant([toolCall("lost", value)], { stopReason: "aborted" }),
    ...call("bash", { command: value }, { content: [text(`\x1b[31m${value}\x1b[0m`)], isError: true }),
    ...call("read", { path: value }),
    ...call("read", { path: `${value}.html` }, { content: [text(`1→${value}\n<system-reminder>${value}`)] }),
    ...call("write", { path: `${value}.ts`, content: value }),
    ...call("edit", { path: `${value}.html`, oldText: `a ${value}`, newText: `b ${value}` }),
    ...call("edit", { path: value, oldText: "", newText: "" }, { details: { diff: `-1 ${value}\n+1 ${value}` } }),
    ...call("apply_patch", { input: patch }),
    ...call("todo", { todos: [value, "in_progress", "completed"].map((status) => ({ content: value, status })) }),
    ...call(value, { nested: [{ [value]: value }] }, { content: blocks, details: { [value]: value } }),
    toolResult("nobody", value, value),
    bash(value, value, { fullOutputPath: value }),
    message("pythonExecution", { code: value, output: value }),
    message("developer", { content: value }),
    message("fileMention", { files: [{ path: value, content: value, image: image(value, value) }] }),
    message("custom", { customType: value, content: value, display: true, details: [value] }),
    message(value, { [value]: value }),
    { type: "custom_message", customType: value, content: blocks, display: false },
    { type: "custom_message", customType: CUSTOM_TYPES.injected, content: value },
    { type: "custom", customType: value, data: { [value]: value } },
    { type: "custom", customType: CUSTOM_TYPES.subagent, data: { title: value, entries: chain([user(value)]) } },
    { type: "model_change", provider: value, modelId: value },
    { type: "model_change", model: value, role: value },
    { type: "thinking_level_change", thinkingLevel: value },
    { type: "compaction", summary: value, firstKeptEntryId: value, tokensBefore: value },
    { type: "branch_summary", summary: value, fromId: value },
    { type: "context_edit", targetId: value, replacement: { content: value } },
    { type: "context_edit", targetId: value, replacement: null },
    { type: "usage", kind: value, model: value },
    { type: "label", targetId: value, label: value },
    { type: value, [value]: value },
    { type: "session_info", name: value, id: "fork" },
    user(value),
    { ...user(value), parentId: "fork" },
  ];
  const origin = { source: value, path: value };
  return sessionOf(entries, { id: value, cwd: value, timestamp: value, title: value, parentSession: value, origin });
}
