import { type SystemState, sessionSettings } from "@baton/session-format";
import type { Conversation } from "./conversation.ts";
import { type ChatModel, modelName, sameModel } from "./models/chat-model.ts";
import { textTokens } from "./request/tokens.ts";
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
    this.system = { systemPrompt: Object.values(setup.sections).join("\n\n"), tools: setup.tools };
    this.overhead = textTokens(JSON.stringify(this.system));
  }

  get thinkingLevel(): string {
    return this.chosenThinkingLevel ?? this.model?.defaultThinkingLevel ?? "off";
  }

  /** Appends whatever differs from what the active branch says. */
  record(conversation: Conversation): void {
    if (this.model) recordModel(conversation, this.model);
    recordThinkingLevel(conversation, this.thinkingLevel);
    const message = systemUpdate(conversation.messages, this.setup);
    if (message) conversation.record({ type: "message", message });
  }
}

export function recordModel(conversation: Conversation, { ref }: ChatModel): void {
  if (sameModel(sessionSettings(conversation.log.session).model, ref)) return;
  conversation.record({ type: "model_change", provider: ref.provider, modelId: ref.modelId, model: modelName(ref) });
}

export function recordThinkingLevel(conversation: Conversation, thinkingLevel: string): void {
  if (sessionSettings(conversation.log.session).thinkingLevel === thinkingLevel) return;
  conversation.record({ type: "thinking_level_change", thinkingLevel });
}
