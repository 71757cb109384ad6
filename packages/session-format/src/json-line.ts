import { checkEntrySize, checkNesting } from "./limits.ts";

export type JsonObject = Record<string, unknown>;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export const encodeText = (text: string): Uint8Array => encoder.encode(text);

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object on a line, or undefined if the line holds anything else. Throws only past a limit. */
export function decodeLine(bytes: Uint8Array, line?: number): JsonObject | undefined {
  const json = decoder.decode(bytes);
  if (!/^\s*\{/.test(json)) return undefined;
  checkNesting(json, line);
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** One record as a line, without its newline. Refuses what a reader would refuse, so nothing unreadable is stored. */
export function encodeLine(record: object): Uint8Array {
  const json = JSON.stringify(record);
  checkNesting(json);
  const bytes = encodeText(json);
  checkEntrySize(bytes.length);
  return bytes;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
