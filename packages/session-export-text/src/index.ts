export { type DumpOptions, renderDump } from "./dump.ts";
export { renderMarkdown } from "./markdown.ts";
export { renderText } from "./text.ts";
