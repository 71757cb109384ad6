import { contentText } from "./schema/content.ts";
import type { Message, ToolDefinition } from "./schema/message.ts";

/** The instructions and tools that a model has. */
export interface SystemState {
  systemPrompt: string;
  /** The prompt without the user's instruction files. Only this part of it may be shared. */
  publicPrompt?: string;
  tools: ToolDefinition[];
}

/** Replays the system messages among `messages`: text adds up, sections and tools are replaced by name. */
export function replaySystemMessages(messages: Iterable<Message>): SystemState {
  const texts: string[] = [];
  const sections = new Map<string, string>();
  const tools = new Map<string, ToolDefinition>();
  for (const message of messages) {
    if (message.role !== "system") continue;
    texts.push(contentText(message.content));
    for (const [name, section] of Object.entries(message.sections ?? {})) {
      if (section === null) sections.delete(name);
      else sections.set(name, section);
    }
    for (const { name } of message.toolsRemoved ?? []) tools.delete(name);
    for (const tool of message.toolsAdded ?? []) tools.set(tool.name, tool);
  }
  return { systemPrompt: [...texts, ...sections.values()].filter(Boolean).join("\n\n"), tools: [...tools.values()] };
}
