import { type SessionSettings, type SystemState, sessionSettings, textTokens } from "@baton/session-format";
import type { Conversation } from "./conversation.ts";
import { type ChatModel, modelName, sameModel } from "./models/chat-model.ts";
import { type SystemSetup, systemUpdate } from "./system-prompt.ts";

/** What the next request is made with. Restoring it writes nothing; it is recorded when it is chosen or used. */
export class Settings {
  readonly setup: SystemSetup;
  readonly system: SystemState;
  /** The tokens that prompt and tools take in every request. */
  readonly overhead: number;
  model: ChatModel | undefined;
  chosenThinkingLevel: string | undefined;

  constructor(setup: SystemSetup) {
    this.setup = setup;
    const sent = { systemPrompt: Object.values(setup.sections).join("\n\n"), tools: setup.tools };
    const { project: _, ...own } = setup.sections;
    this.system = { ...sent, publicPrompt: Object.values(own).join("\n\n") };
    this.overhead = textTokens(JSON.stringify(sent));
  }

  get thinkingLevel(): string {
    return this.chosenThinkingLevel ?? this.model?.defaultThinkingLevel ?? "off";
  }

  /** Appends whatever differs from what the active branch says. */
  record(conversation: Conversation): void {
    recordChoice(conversation, { model: this.model?.ref, thinkingLevel: this.thinkingLevel });
    const message = systemUpdate(conversation.messages, this.setup);
    if (message) conversation.record({ type: "message", message });
  }
}

/** Appends what `choice` states, unless the active branch says so already. */
export function recordChoice(conversation: Conversation, { model, thinkingLevel }: Partial<SessionSettings>): void {
  const recorded = sessionSettings(conversation.log.session);
  if (model && !sameModel(recorded.model, model)) {
    const { provider, modelId } = model;
    conversation.record({ type: "model_change", provider, modelId, model: modelName(model) });
  }
  if (thinkingLevel && thinkingLevel !== recorded.thinkingLevel) {
    conversation.record({ type: "thinking_level_change", thinkingLevel });
  }
}
