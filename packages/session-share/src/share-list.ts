import { randomBytes } from "node:crypto";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeWholeFile } from "@baton/session-store";
import * as z from "zod/mini";
import { isMissing, reasonOf, SessionShareError } from "./errors.ts";
import { GIST_ID } from "./gist.ts";

// Each share is a file of its own, so that two processes never write the same one and no lock is needed.

export interface Share {
  /** Names the share in the list. */
  id: string;
  /** ISO 8601. */
  sharedAt: string;
  sessionId?: string;
  title?: string;
  url?: string;
  previewUrl?: string;
  /** The part of the link after `#`. It is kept apart too, for a share that gave no link to put it in. */
  fragment?: string;
  /** What a custom handler said. */
  message?: string;
  /** Absent if a custom handler made the share. */
  gist?: { id: string; host: string };
}

export interface ShareList {
  /** Newest first. */
  shares: Share[];
  /** Paths of records that could not be read. They are left as they are. */
  unreadable: string[];
}

const maybeText = z.optional(z.string());
const recordSchema = z.object({
  sharedAt: z.string(),
  sessionId: maybeText,
  title: maybeText,
  url: maybeText,
  previewUrl: maybeText,
  fragment: maybeText,
  message: maybeText,
  gist: z.optional(z.object({ id: z.string().check(z.regex(GIST_ID)), host: z.string() })),
});

export async function listShares(agentDir: string): Promise<ShareList> {
  const names = await readdir(listFolder(agentDir)).catch((cause) => {
    if (isMissing(cause)) return [];
    throw listError("read the share list", cause);
  });
  const list: ShareList = { shares: [], unreadable: [] };
  for (const name of names.filter((each) => each.endsWith(".json"))) {
    const id = name.slice(0, -".json".length);
    const path = recordPath(agentDir, id);
    try {
      list.shares.push({ id, ...recordSchema.parse(JSON.parse(await readFile(path, "utf8"))) });
    } catch (error) {
      if (!isMissing(error)) list.unreadable.push(path);
    }
  }
  list.shares.sort((a, b) => b.sharedAt.localeCompare(a.sharedAt));
  return list;
}

export function newShare(fields: Omit<Share, "id" | "sharedAt">): Share {
  return { id: randomBytes(6).toString("hex"), sharedAt: new Date().toISOString(), ...fields };
}

export async function recordShare(agentDir: string, { id, ...record }: Share): Promise<void> {
  await writeWholeFile(recordPath(agentDir, id), [`${JSON.stringify(record, null, 2)}\n`]).catch((cause) => {
    throw listError("add the share to the share list, so keep its link yourself", cause);
  });
}

export async function forgetShare(agentDir: string, { id }: Share): Promise<void> {
  await rm(recordPath(agentDir, id), { force: true }).catch((cause) => {
    throw listError("remove the share from the share list", cause);
  });
}

function listFolder(agentDir: string): string {
  return join(agentDir, "baton", "shares");
}

function recordPath(agentDir: string, id: string): string {
  return join(listFolder(agentDir), `${id}.json`);
}

function listError(action: string, cause: unknown): SessionShareError {
  return new SessionShareError("share-list", `Cannot ${action}: ${reasonOf(cause)}`, { cause });
}
