import { type ContentBlock, derivedId, type JsonObject } from "@baton/session-format";
import { callBlock, textBlock } from "../bodies.ts";
import { TOOL_NAMES } from "./tools.ts";

/** A tool's tag with no argument after it is prose about the tool. */
const OPENING = new RegExp(`<thinking>|<(${TOOL_NAMES.join("|")})>(?=\\s*<(?:\\w+|/\\1)>)`, "g");
/** What can follow a file's content, which is not escaped and may hold its own closing tag. */
const AFTER_CONTENT = "<(?:path|line|line_count|task_progress)>";

/** The thinking, text and calls of a reply that writes them as XML. `seed` makes the calls' ids, which it lacks. */
export function blocksInXml(text: string, seed: string): ContentBlock[] {
  const blocks: ContentBlock[] = [];
  const addText = (part: string): unknown => part.trim() && blocks.push(textBlock(part.trim()));
  const opening = new RegExp(OPENING);
  let done = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, name] = match;
    const found = name ? callAt(text, opening.lastIndex, name) : thinkingAt(text, opening.lastIndex);
    // A call that was cut short never ran, and stays text.
    if (!found && name) break;
    if (!found) continue;
    addText(text.slice(done, match.index));
    const { block } = found;
    blocks.push(block.type === "toolCall" ? { ...block, id: `xml_${derivedId(`${seed} ${done} ${text}`)}` } : block);
    done = opening.lastIndex = found.end;
  }
  addText(text.slice(done));
  return blocks;
}

interface Found {
  block: ContentBlock;
  end: number;
}

function thinkingAt(text: string, start: number): Found | undefined {
  const closing = text.indexOf("</thinking>", start);
  const thinking = text.slice(start, Math.max(closing, start));
  // Cline runs a call that stands inside the thinking too.
  if (closing === -1 || Array.from(thinking.matchAll(OPENING)).some(([, name]) => name)) return undefined;
  return { block: { type: "thinking", thinking: thinking.trim() }, end: closing + "</thinking>".length };
}

function callAt(text: string, start: number, name: string): Found | undefined {
  const entries: [string, string][] = [];
  const tag = new RegExp(`<(\\w+)>|</${name}>`, "g");
  tag.lastIndex = start;
  for (let match = tag.exec(text); match; match = tag.exec(text)) {
    const [, key] = match;
    if (!key) return { block: callBlock("", name, Object.fromEntries(entries) as JsonObject), end: tag.lastIndex };
    const closing = new RegExp(`</${key}>${key === "content" ? `(?=\\s*(?:</${name}>|${AFTER_CONTENT}))` : ""}`, "g");
    closing.lastIndex = tag.lastIndex;
    const end = closing.exec(text)?.index;
    if (end === undefined) continue;
    const value = text.slice(tag.lastIndex, end);
    entries.push([key, key === "content" ? value.replace(/^\r?\n/, "") : value.trim()]);
    tag.lastIndex = closing.lastIndex;
  }
  return undefined;
}
