import { isJsonObject, type JsonObject } from "@baton/session-format";
import type { RenderContext } from "./context.ts";
import { aside, type Html, html } from "./html.ts";
import { dataBlock } from "./text-blocks.ts";

export interface Question {
  text: string;
  fields: JsonObject;
  options: JsonObject[];
}

/** What an agent asks the user to choose between, if `list` has that shape. */
export function questionsOf(list: unknown): Question[] | undefined {
  if (!Array.isArray(list) || list.length === 0) return undefined;
  const questions = list.filter(isJsonObject).flatMap(({ question: text, options = [], ...fields }) => {
    const isChoice = Array.isArray(options) && options.every(isJsonObject);
    return typeof text === "string" && isChoice ? { text, fields, options } : [];
  });
  return questions.length === list.length ? questions : undefined;
}

export function renderQuestions(questions: Question[], context: RenderContext): Html {
  const words = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
  return html`${questions.map(({ text, options, fields: { header, multiSelect, ...more } }) => {
    const choices = options.map(
      ({ label, description, ...rest }) =>
        html`<li><strong>${words(label)}</strong> ${words(description)}${dataBlock(rest, context)}</li>`,
    );
    const topic = header !== undefined && html`<p class="card-title">${words(header)}</p>`;
    const several = multiSelect === true && aside("quiet", " (any number of these)");
    return html`<div class="prose question">${topic}<p>${text}${several}</p><ul>${choices}</ul>${dataBlock(more, context)}</div>`;
  })}`;
}
