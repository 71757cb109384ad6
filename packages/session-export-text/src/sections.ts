import {
  type Content,
  type ContentBlock,
  CUSTOM_TYPES,
  contentBlocks,
  grouped,
  type Message,
  type MessageOf,
  type ToolCall,
  toolAction,
} from "@baton/session-format";

// A message is first laid out as sections of parts, which the text and Markdown writers then only have to spell.

export type Part =
  | { kind: "prose"; text: string }
  | { kind: "thinking"; text: string }
  | { kind: "code"; text: string; language?: string }
  /** One line of Baton's own words. */
  | { kind: "note"; text: string };

export interface Section {
  title: string;
  parts: Part[];
}

export const note = (text: string): Part => ({ kind: "note", text });
export const json = (value: unknown): Part => ({
  kind: "code",
  language: "json",
  text: JSON.stringify(value, null, 2),
});
export const prose = (text: string): Part => ({ kind: "prose", text });
export const code = (text: string, language?: string): Part => ({ kind: "code", text, language });

export function messageSections(message: Message): Section[] {
  switch (message.role) {
    case "system":
      return [];
    case "user":
      return [{ title: "User", parts: contentParts(message.content) }];
    case "developer":
      return [{ title: "Developer", parts: contentParts(message.content) }];
    case "assistant":
      return assistantSections(message);
    case "toolResult": {
      const title = `Tool result: ${message.toolName}${message.isError ? " (error)" : ""}`;
      return [{ title, parts: contentParts(message.content, code) }];
    }
    case "bashExecution":
      return [{ title: "Bash", parts: [code(`$ ${message.command}`, "sh"), ...outcomeParts(message)] }];
    case "pythonExecution":
      return [{ title: "Python", parts: [code(message.code, "python"), ...outcomeParts(message)] }];
    case "custom":
    case "hookMessage": {
      if (message.customType === CUSTOM_TYPES.injected) {
        return [{ title: "Added by the agent's harness", parts: contentParts(message.content, code) }];
      }
      const title = `${message.role === "custom" ? "Custom" : "Hook"} message: ${message.customType}`;
      return [{ title, parts: contentParts(message.content) }];
    }
    case "fileMention":
      return message.files.map((file) => ({
        title: `File mention: ${file.path}`,
        parts: [code(file.content ?? ""), ...contentParts(file.image ? [file.image] : [])],
      }));
    case "branchSummary":
      return [{ title: "Branch summary", parts: [prose(message.summary)] }];
    case "compactionSummary": {
      const size = message.tokensBefore ? ` (${grouped(message.tokensBefore)} tokens before)` : "";
      return [{ title: `Compaction summary${size}`, parts: [prose(message.summary)] }];
    }
    default:
      return [{ title: `Message: ${message.role}`, parts: [json(message)] }];
  }
}

export function assistantSections(message: MessageOf<"assistant">, partsOf = callParts): Section[] {
  const parts = contentParts(message.content.filter((block) => block.type !== "toolCall"));
  if (message.stopReason === "aborted") parts.push(note("Aborted"));
  if (message.stopReason === "error") parts.push(note(`Error: ${message.errorMessage ?? "the request failed"}`));
  const calls = message.content.flatMap((block) =>
    block.type === "toolCall" ? [{ title: `Tool call: ${block.name}`, parts: partsOf(block) }] : [],
  );
  return parts.length > 0 || calls.length === 0 ? [{ title: "Assistant", parts }, ...calls] : calls;
}

export function callParts(call: ToolCall): Part[] {
  const action = toolAction(call);
  const marked = (mark: string, text: string): string => text.replace(/^/gm, mark);
  switch (action.kind) {
    case "shell":
      return [code(`$ ${action.command}`, "sh")];
    case "write":
      return [note(action.path), code(action.content)];
    case "edit":
      return [
        note(action.path),
        ...action.replacements.map(({ oldText, newText }) =>
          code(`${marked("-", oldText)}\n${marked("+", newText)}`, "diff"),
        ),
      ];
    case "patch":
      return [code(action.patch, "diff")];
    default:
      return [json(call.arguments)];
  }
}

export function contentParts(content: Content, asText: (text: string) => Part = prose): Part[] {
  return contentBlocks(content).flatMap((block: ContentBlock): Part[] => {
    if (block.type === "text") return block.text.trim() ? [asText(block.text)] : [];
    if (block.type === "thinking") return block.thinking.trim() ? [{ kind: "thinking", text: block.thinking }] : [];
    if (block.type !== "image") return [json(block)];
    return [note(`${block.mimeType.startsWith("image/") ? "Image" : "Attachment"}: ${block.mimeType}`)];
  });
}

function outcomeParts(run: MessageOf<"bashExecution" | "pythonExecution">): Part[] {
  const parts = [code(run.output)];
  if (run.cancelled) parts.push(note("Cancelled"));
  else if (run.exitCode) parts.push(note(`Exit status ${run.exitCode}`));
  if (run.truncated)
    parts.push(note(`Output cut${run.fullOutputPath ? `; all of it is in ${run.fullOutputPath}` : ""}`));
  if (run.excludeFromContext) parts.push(note("Kept out of the model's context"));
  return parts;
}
