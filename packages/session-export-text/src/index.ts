export { type DumpOptions, renderDump } from "./dump.ts";
export { type MarkdownOptions, renderMarkdown } from "./markdown.ts";
export { renderText } from "./text.ts";
