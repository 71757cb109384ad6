import {
  contextMessages,
  contextNodes,
  type EntryNode,
  type Message,
  type ModelRef,
  replaySystemMessages,
  type Session,
  type SystemState,
  sessionSettings,
} from "@baton/session-format";
import { conversationSections } from "./conversation.ts";
import { json, type Section } from "./sections.ts";
import { spellText } from "./text.ts";

/** What a running agent has in place of what the session last recorded. */
export interface DumpOptions {
  system?: SystemState;
  model?: ModelRef;
  thinkingLevel?: string;
}

/** What the model has at the session's leaf, as plain text in pieces. Yields nothing if there are no messages. */
export function* renderDump(session: Session, options: DumpOptions = {}): Generator<string> {
  let started = false;
  for (const section of conversationSections(includedMessages(session))) {
    if (!started) yield* setupSections(session, options).map(spellText);
    started = true;
    yield spellText(section);
  }
}

function* includedMessages(session: Session, nodes?: EntryNode[]): Generator<Message> {
  for (const { message } of contextMessages(session, nodes)) {
    const isRun = message.role === "bashExecution" || message.role === "pythonExecution";
    if (!isRun || !message.excludeFromContext) yield message;
  }
}

function setupSections(session: Session, options: DumpOptions): Section[] {
  const maybeSystem = contextNodes(session).filter(({ role = "system" }) => role === "system");
  const { systemPrompt, tools } = options.system ?? replaySystemMessages(includedMessages(session, maybeSystem));
  const stored = sessionSettings(session);
  const model = options.model ?? stored.model;
  const settings = [
    `Model: ${model ? `${model.provider}/${model.modelId}` : "none"}`,
    `Thinking level: ${options.thinkingLevel ?? stored.thinkingLevel ?? "off"}`,
  ];
  const sections: Section[] = [
    { title: "Configuration", parts: [{ kind: "prose", text: settings.join("\n") }] },
    ...tools.map(
      (tool): Section => ({
        title: `Tool: ${tool.name}`,
        parts: [{ kind: "prose", text: tool.description }, json(tool.parameters ?? {})],
      }),
    ),
  ];
  return systemPrompt
    ? [{ title: "System prompt", parts: [{ kind: "prose", text: systemPrompt }] }, ...sections]
    : sections;
}
