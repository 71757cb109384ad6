export { type DumpOptions, renderDump } from "./dump.ts";
export { entryText } from "./entry-text.ts";
export { type MarkdownOptions, renderMarkdown } from "./markdown.ts";
export { renderSummary, type SummaryOptions } from "./summary/summary.ts";
export { renderText } from "./text.ts";
