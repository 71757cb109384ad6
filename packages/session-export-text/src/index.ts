export { type DumpOptions, renderDump } from "./dump.ts";
export { entryText } from "./entry-text.ts";
export { renderMarkdown } from "./markdown.ts";
export { renderSummary } from "./summary/summary.ts";
export { renderText } from "./text.ts";
