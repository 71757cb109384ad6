import { type Content, CUSTOM_TYPES, type Entry, type Message, messagesOf, modelOf } from "@baton/session-format";
import { previewOf } from "../model/facts.ts";
import { dataFold, harnessFold, noteFold, renderContent, summaryLine } from "./content.ts";
import { fold, type RenderContext } from "./context.ts";
import { formatTokens } from "./format.ts";
import { languageOf } from "./highlight.ts";
import { aside, type Html, html, type Part } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderMedia } from "./media.ts";
import { codeBlock, dataBlock, plainText } from "./text-blocks.ts";
import { renderLoneResult } from "./tool-call.ts";
import { renderDetails } from "./tool-views.ts";

/** Everything that neither the user nor the assistant said. */
export function renderEvent(entry: Entry, context: RenderContext): Part {
  switch (entry.type) {
    case "message":
      return renderSideMessage(entry.message, context);
    case "custom_message":
      return messagesOf(entry).map((message) => renderSideMessage(message, context));
    case "compaction":
      return renderSideMessage({ ...entry, role: "compactionSummary", timestamp: undefined }, context);
    case "branch_summary":
      return renderSideMessage({ role: "branchSummary", summary: entry.summary }, context);
    case "model_change": {
      const model = modelOf(entry);
      if (model) return marker("Model", `${model.provider}/${model.modelId}`);
      return marker(entry.role ? `Model for ${entry.role}` : "Model", entry.model ?? entry.modelId ?? "");
    }
    case "thinking_level_change":
      return marker("Thinking level", entry.thinkingLevel);
    case "session_info":
      return marker(entry.name ? "Named" : "Name removed", entry.name ?? "");
    case "label":
      return marker(entry.label ? "Label set" : "Label removed", aside("", entry.label));
    case "context_edit": {
      if (!entry.replacement) return marker("A message was taken out of the model's context:", entry.targetId);
      return textFold("Replaced for the model", entry.replacement.content, context);
    }
    case "custom":
      return dataFold("Extension data", entry.customType, entry.data, context);
    default: {
      const { type, id, parentId, timestamp, ...fields } = entry;
      return dataFold("Entry", type, fields, context);
    }
  }
}

function renderSideMessage(message: Message, context: RenderContext): Part {
  switch (message.role) {
    case "toolResult":
      return renderLoneResult(message, context);
    case "developer":
      return textFold("Developer", message.content, context);
    case "system": {
      const { role, content, timestamp, ...changes } = message;
      return textFold("System", content, context, () => dataBlock(changes, context));
    }
    case "custom":
    case "hookMessage": {
      const { customType, content, display } = message;
      if (customType === CUSTOM_TYPES.injected) return harnessFold(content, context);
      const details = (): Part => renderDetails(message, context);
      if (!display) return textFold(`Hidden message: ${customType}`, content, context, details);
      return html`<div class="card"><p class="card-title">${customType}</p>${renderContent(content, context)}${details()}</div>`;
    }
    case "fileMention":
      return message.files.map(({ path, content, image }) => {
        const summary = [aside("name", "Mentioned"), html`<span class="subject">${path}</span>`];
        const body = (): Part => [
          content && codeBlock(content, languageOf(path), context),
          image && renderMedia(image, context),
        ];
        return fold({ kind: "note", summary, body }, context);
      });
    case "compactionSummary": {
      const { tokensBefore } = message;
      const size = tokensBefore ? `${formatTokens(tokensBefore)} tokens summarised` : "";
      return milestone("Context compacted", size, message.summary, context);
    }
    case "branchSummary":
      return milestone("Branch summary", previewOf(message.summary), message.summary, context);
    default: {
      const { role, ...fields } = message;
      return dataFold("Message", role, fields, context);
    }
  }
}

const marker = (name: string, value: Part): Html => html`<p class="marker">${aside("", name)} <b>${value}</b></p>`;

function textFold(name: string, content: Content, context: RenderContext, more?: () => Part): Html {
  const body = (): Part => [renderContent(content, context, plainText), more?.()];
  return noteFold(name, previewOf(content, 160), body, context);
}

function milestone(name: string, note: string, text: string, context: RenderContext): Html {
  const body = (): Html => renderMarkdown(text || "No summary was recorded.", context);
  return fold({ kind: "milestone", summary: summaryLine(name, note), body }, context);
}
