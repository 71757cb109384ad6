import { FORMAT_VERSION, type SessionHeader } from "@baton/session-format";
import { customAlphabet } from "nanoid";

const hex = customAlphabet("0123456789abcdef");

const newSessionId = (): string => hex(16);
export const newEntryId = (): string => hex(8);

export function newHeader(cwd: string, parentSession?: string): SessionHeader {
  const timestamp = new Date().toISOString();
  const header: SessionHeader = { type: "session", version: FORMAT_VERSION, id: newSessionId(), timestamp, cwd };
  return parentSession === undefined ? header : { ...header, parentSession };
}
