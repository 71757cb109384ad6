import { printable, type Session, sessionTitle } from "@baton/session-format";
import { containedMarkdown } from "./contained-markdown.ts";
import { historySections, sessionFacts } from "./history.ts";
import { codeBlock, literal, prefixLines } from "./markdown-syntax.ts";
import type { Part } from "./sections.ts";

export interface MarkdownOptions {
  /** The last entry of the branch to write. The active branch if left out. */
  leafId?: string | null;
}

/** One whole branch as Markdown, in pieces. Its first lines say how much is on other branches. */
export function* renderMarkdown(session: Session, { leafId }: MarkdownOptions = {}): Generator<string> {
  const path = session.path(leafId);
  const facts = sessionFacts(session, path).map(([name, value]) => `- **${name}:** ${literal(value)}\n`);
  yield `# ${literal(sessionTitle(session) ?? "Untitled session")}\n\n${facts.join("")}\n`;
  for (const { title, parts } of historySections(session, path)) {
    const heading = title && `${title.includes("Tool ") ? "###" : "##"} ${literal(title)}`;
    yield `${[heading, ...parts.map(spellPart)].filter(Boolean).join("\n\n")}\n\n`;
  }
}

function spellPart(part: Part): string {
  const text = printable(part.text).trimEnd();
  if (!text) return "";
  switch (part.kind) {
    case "note":
      return `*${literal(text)}*`;
    case "thinking":
      return prefixLines(`*Thinking*\n\n${containedMarkdown(text)}`, "> ");
    case "prose":
      return containedMarkdown(text);
    case "code":
      return codeBlock(text, part.language);
  }
}
