import { printable, type Session, sessionTitle } from "@baton/session-format";
import { historySections, sessionFacts } from "./history.ts";
import type { Part } from "./sections.ts";

const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/;

/** The whole active branch as Markdown, in pieces. */
export function* renderMarkdown(session: Session): Generator<string> {
  const facts = sessionFacts(session).map(([name, value]) => `- **${name}:** ${literal(value)}\n`);
  yield `# ${literal(sessionTitle(session) ?? "Untitled session")}\n\n${facts.join("")}\n`;
  for (const { title, parts } of historySections(session)) {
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
      return `*Thinking*\n\n${contained(text)}`.replace(/^/gm, "> ");
    case "prose":
      return contained(text);
    case "code": {
      const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
      const fence = "`".repeat(longest + 1);
      return `${fence}${part.language ?? ""}\n${text}\n${fence}`;
    }
  }
}

/** One line that no Markdown reader takes for markup. */
function literal(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*[\]<&~]|\b_|_\b/g, "\\$&");
}

/** A message's own Markdown, with raw HTML shown as typed, and a fence left open closed so it swallows nothing. */
function contained(markdown: string): string {
  let open: string | undefined;
  const lines = markdown.split("\n").map((line) => {
    const [, fence = "", rest = ""] = FENCE.exec(line) ?? [];
    if (open) {
      if (fence.startsWith(open) && !rest.trim()) open = undefined;
    } else if (fence && !(fence[0] === "`" && rest.includes("`"))) open = fence;
    else
      return line.replace(/\\.|(?<!`)(`{1,3})[^`]+\1(?!`)|<(?=[A-Za-z/!?])/g, (match) =>
        match === "<" ? "\\<" : match,
      );
    return line;
  });
  return (open ? [...lines, open] : lines).join("\n");
}
