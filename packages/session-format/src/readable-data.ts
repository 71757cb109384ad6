import { isJsonObject } from "./json-line.ts";

/** Indenting deeper data would multiply its size. */
const MAX_DEPTH = 10;
const LONGEST_JSON = 500_000;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/**
 * A tool's arguments or result for a person to read: a line for each field, with strings as they are.
 * A string that is itself JSON, as the results of MCP tools often are, is read first. Any other string is unchanged.
 */
export function readableData(value: unknown): string {
  const data = typeof value === "string" ? (parsed(value) ?? value) : value;
  if (!Array.isArray(data) || data.length === 0 || !data.every(isTextBlock)) return outline(data, 0);
  return data.map(({ text }) => outline(parsed(text) ?? text, 0)).join("\n\n");
}

function isTextBlock(item: unknown): item is { text: string } {
  return isJsonObject(item) && item.type === "text" && typeof item.text === "string" && Object.keys(item).length === 2;
}

function parsed(text: string): unknown {
  if (text.length > LONGEST_JSON || !/^\s*(\{|\[\s*["{[])/.test(text)) return undefined;
  try {
    // Throws for text that only starts like JSON, or is nested too deeply to write out.
    JSON.stringify(JSON.parse(text));
    // Numbers become strings, so that a 64-bit id keeps its last digits.
    return JSON.parse(text.replace(STRING_OR_NUMBER, (match, number) => (number ? `"${number}"` : match)));
  } catch {
    return undefined;
  }
}

function outline(value: unknown, depth: number): string {
  if (typeof value === "string") return value;
  if (!hasFields(value) || depth > MAX_DEPTH) return JSON.stringify(value) ?? "";
  const lines = Object.entries(value).map(([name, field]) => {
    const text = outline(field, depth + 1).replaceAll("\n", "\n  ");
    if (Array.isArray(value)) return `- ${text}`;
    return hasFields(field) || text.includes("\n") ? `${name}:\n  ${text}` : `${name}: ${text}`;
  });
  return lines.join("\n");
}

const hasFields = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;
