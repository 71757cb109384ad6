import * as z from "zod/mini";
import { count, maybe, maybeCount, maybeText, record, text } from "./fields.ts";

export const FORMAT_VERSION = 3;

export const headerSchema = record({
  type: z.literal("session"),
  version: z.catch(z.number(), 1),
  id: z.string(),
  timestamp: text,
  cwd: text,
  title: maybeText,
  /** The `session_info` entry that `title` was taken from. xcsh renames by changing `title`, which then outranks it. */
  titleEntryId: maybeText,
  /** The id, or in pi's files the path, of the session this one was forked from. */
  parentSession: maybeText,
  /** The git branches that the agent recorded, in order of first use. */
  gitBranches: maybe(z.array(z.string())),
  /** What the agent recorded of the repository: its remote, without any login, and a commit that was there at the start. */
  repository: maybe(record({ url: maybeText, commit: maybeText })),
  /** The pull requests that the agent linked to the session. */
  pullRequests: maybe(z.array(record({ number: count, url: maybeText }))),
  /** Set on a session that came from another agent: which one, its file, and that file's size when it was read. */
  origin: maybe(record({ source: text, path: maybeText, size: maybeCount })),
  /** Set on a copy that was fetched from a team: the role that pushed it, and when it first did. */
  team: maybe(record({ author: text, firstPush: text })),
});

export type SessionHeader = z.infer<typeof headerSchema>;
