import { printable, type Session, sessionTitle } from "@baton/session-format";
import { historySections, sessionFacts } from "./history.ts";
import type { Part, Section } from "./sections.ts";

/** The whole active branch as plain text, in pieces. */
export function* renderText(session: Session): Generator<string> {
  const path = session.path();
  const facts = sessionFacts(session, path).map(([name, value]) => `${name}: ${value}\n`);
  yield printable(`${sessionTitle(session) ?? "Untitled session"}\n\n${facts.join("")}\n`);
  for (const section of historySections(session, path)) yield spellText(section);
}

export function spellText({ title, parts }: Section): string {
  const paragraphs = [title && `## ${title}`, ...parts.map(spellPart)].filter(Boolean);
  return printable(`${paragraphs.join("\n\n")}\n\n`);
}

function spellPart({ kind, text }: Part): string {
  if (kind === "note") return `[${text}]`;
  return kind === "thinking" ? `<thinking>\n${text.trim()}\n</thinking>` : text.trimEnd();
}
