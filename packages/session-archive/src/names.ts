import { createHash } from "node:crypto";
import type { SessionKey } from "@baton/session-store";

export type { SessionKey };

// Every name in an archive is made of hashes, so no session id can steer a path, and no file system folds two into one.

export const SESSION_TAG = /^[0-9a-f]{20}$/;
export const PIECE_NAME = /^[0-9a-f]{20}-[0-9a-f]{32}$/;
export const STATE_NAME = /^[0-9a-f]{20}-[0-9a-f]{8}-\d{1,9}-[0-9a-f]{32}$/;

/** How one archive names its blobs. */
export interface Names {
  /** Begins the name of everything that is stored for the session. */
  sessionTag(key: SessionKey): string;
  machineTag(machine: string, home: string): string;
  /** Ends the name of a piece or a state. */
  contentHash(content: Uint8Array): string;
  /** Whether this is the content that was stored under the name. */
  matches(name: string, content: Uint8Array): boolean;
}

export function shortHash(content: string | Uint8Array, digits: number): string {
  return createHash("sha256").update(content).digest("hex").slice(0, digits);
}

export const CLEAR_NAMES: Names = {
  sessionTag: ({ agent, id }) => shortHash(`${agent}\n${id}`, 20),
  machineTag: (machine, home) => shortHash(`${machine}\n${home}`, 8),
  contentHash: (content) => shortHash(content, 32),
  matches: (name, content) => name.endsWith(shortHash(content, 32)),
};

export const sessionTagOf = (name: string): string => name.slice(0, 20);
export const machineTagOf = (stateName: string): string => stateName.slice(21, 29);
export const sequenceOf = (stateName: string): number => Number(stateName.slice(30, -33));
