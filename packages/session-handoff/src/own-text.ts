import { type Input, type Part, textBlock } from "./parts.ts";

const CONTEXT = /^<baton-context>\n(.*)\n<\/baton-context>$/s;

/** Session text inside one of Baton's elements must not be able to end it, or to pass for a brief. */
export const withoutOwnTags = (text: string): string =>
  text.replace(/<(?=\/?baton-(context|handoff|brief|state|said))/g, "&lt;");

/** Content that nobody typed, in an element that tells it from a prompt when the session is read again. */
export function contextPart(content: string | Input[]): Part {
  const blocks = typeof content === "string" ? [textBlock(content)] : content;
  const text = blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  const element = textBlock(`<baton-context>\n${withoutOwnTags(text)}\n</baton-context>`);
  return { kind: "context", content: [element, ...blocks.filter((block) => block.type === "image")] };
}

/** What an earlier hand-off put in such an element. */
export const contextText = (text: string): string | undefined => CONTEXT.exec(text)?.[1];

export const isBrief = (text: string): boolean => /^<baton-handoff from=.*<\/baton-handoff>$/s.test(text);
