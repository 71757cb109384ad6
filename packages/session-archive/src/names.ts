import { createHash } from "node:crypto";
import type { SessionKey } from "@baton/session-store";

export type { SessionKey };

// Every name in an archive is made of hashes, so no session id can steer a path, and no file system folds two into one.

export const PIECE_NAME = /^[0-9a-f]{20}-[0-9a-f]{32}$/;
export const STATE_NAME = /^[0-9a-f]{20}-[0-9a-f]{8}-\d{1,9}-[0-9a-f]{32}$/;

function shortHash(content: string | Uint8Array, digits: number): string {
  return createHash("sha256").update(content).digest("hex").slice(0, digits);
}

/** Begins the name of everything that is stored for the session. */
export const sessionTag = ({ agent, id }: SessionKey): string => shortHash(`${agent}\n${id}`, 20);
export const machineTag = (machine: string, home: string): string => shortHash(`${machine}\n${home}`, 8);
/** Ends the name of a piece or a state. */
export const contentHash = (content: Uint8Array): string => shortHash(content, 32);

export const sessionTagOf = (name: string): string => name.slice(0, 20);
export const machineTagOf = (stateName: string): string => stateName.slice(21, 29);
export const sequenceOf = (stateName: string): number => Number(stateName.slice(30, -33));
