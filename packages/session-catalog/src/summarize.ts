import { basename } from "node:path";
import {
  type EntryNode,
  FORMAT_VERSION,
  type Problem,
  promptText,
  type Session,
  type SessionHeader,
  sessionName,
  sessionTitle,
  shortTitle,
} from "@baton/session-format";
import { type AgentAdapter, type OpenedSession, type OpenOptions, openSession } from "@baton/session-import";
import { headerRemains, readHeader, SessionStoreError, unlessFailing } from "@baton/session-store";
import { quickSession } from "./quick-session.ts";
import type { Summary } from "./row.ts";
import type { StoredSession } from "./stores.ts";
import type { Reading } from "./summary-cache.ts";

/** Stands in for a damaged header where the entries are wanted all the same. */
const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

/** A smaller session is read whole for its row, which keeps bookmarks out of the cache that every list loads. */
const RESUMED_FROM_BYTES = 2 << 20;

export interface ReadResult {
  reading: Reading;
  /** False where the next try could end differently, as on another Node or with the right to read. */
  cacheable: boolean;
}

/** Reads no more than a row needs: a skim, and after `prior` only what was appended. */
export async function readSummary(file: StoredSession, agents?: AgentAdapter[], prior?: Reading): Promise<ReadResult> {
  const quick = file.size < RESUMED_FROM_BYTES ? quickSession(file.locator) : undefined;
  const reading = quick && unlessFailing(() => readingOf({ session: quick, source: "native" }, file));
  if (reading) return { reading, cacheable: true };
  const since = file.size < RESUMED_FROM_BYTES ? undefined : {};
  return readStored(file, agents, { skim: true, skip: ["subagents", "images", "name"], since }, prior);
}

/**
 * Summarizes a session, and shows it to `use` if it is one to list. `start` is set if the session given is only the end
 * of it: the number of entries before.
 */
export async function readStored(
  file: StoredSession,
  agents: AgentAdapter[] | undefined,
  options: OpenOptions,
  prior?: Reading,
  use?: (session: Session, start: number | undefined) => void,
): Promise<ReadResult> {
  const resume = prior?.resume?.readers === file.readers ? prior.resume : undefined;
  try {
    const since = options.since && { bookmark: resume?.bookmark };
    const opened = await openSession(file, { ...options, since, fallbackHeader: NO_HEADER }, agents);
    try {
      const isTail = opened.growth?.whole === false;
      if (isTail && !canGoOn(opened.session, resume)) return await readStored(file, agents, options, undefined, use);
      const reading = readingOf(opened, file, isTail ? prior : undefined);
      if (reading.summary ?? reading.subagent) use?.(opened.session, isTail ? resume?.entries : undefined);
      return { reading, cacheable: true };
    } finally {
      opened.close();
    }
  } catch (error) {
    const isUnreadable = Reflect.get(Object(error), "code") === "unreadable-entry";
    if (options.skim && isUnreadable) return readStored(file, agents, { ...options, skim: false }, undefined, use);
    return failedReading(file.locator, error);
  }
}

/** New damage, or a title that the end of a session cannot settle, takes a whole reading. */
function canGoOn(tail: Session, resume: Reading["resume"]): boolean {
  return !tail.problems.some(isForeignDamage) && (resume?.titledByPrompt || sessionName(tail) !== undefined);
}

/** With `prior`, the session is only what follows that reading's bookmark. */
function readingOf(
  { session, source, growth }: Pick<OpenedSession, "session" | "source" | "growth">,
  file: StoredSession,
  prior?: Reading,
): Reading {
  const summary = summaryOf(session, file.locator);
  const isNamed = sessionName(session) !== undefined;
  if (source !== "native") summary.origin = undefined;
  if (source !== "native" || file.agent !== "baton")
    summary.problemCount = session.problems.filter(isForeignDamage).length;
  if (prior?.summary && prior.resume) {
    summary.messageCount += prior.resume.messages;
    summary.problemCount = prior.summary.problemCount;
    summary.parentSession ??= prior.summary.parentSession;
    if (!isNamed) summary.title = prior.summary.title;
  }
  const isSubagent = Reflect.get(session.header.origin ?? {}, "subagent") === true;
  if (source !== "native" && summary.messageCount === 0) return {};
  if (source !== "native" && isSubagent) return { subagent: summary, source };

  const { nodes } = session;
  const resume = growth && {
    bookmark: growth.bookmark,
    readers: file.readers,
    entries: (prior?.resume?.entries ?? 0) + nodes.length - growth.unsettled,
    messages: summary.messageCount - messageCount(nodes.slice(nodes.length - growth.unsettled)),
    titledByPrompt: !isNamed && /^[^/!]/.test(summary.title),
  };
  return {
    summary,
    source: source === "native" ? undefined : source,
    firstEntryId: prior?.firstEntryId ?? nodes[0]?.id,
    lastEntryAt: lastEntryTime(session) ?? prior?.lastEntryAt,
    resume,
  };
}

function failedReading(path: string, error: unknown): ReadResult {
  const code = error instanceof SessionStoreError ? error.code : undefined;
  const failure = error instanceof Error ? error.message : String(error);
  if (code === "empty" || code === "not-found") return { reading: {}, cacheable: true };
  if (code === "not-a-session") return { reading: { failure }, cacheable: true };
  const { id, timestamp, cwd } = readHeader(path) ?? recoveredHeader(path);
  const summary = { id, cwd, title: "", messageCount: 0, created: timestamp, problemCount: 1, damage: failure };
  const cacheable = ["limit", "damaged-archive"].includes(Reflect.get(Object(error), "code"));
  return { reading: { summary, failure }, cacheable };
}

/** Data such as a subagent is left out, since not every reading has it. */
function lastEntryTime(session: Session): number | undefined {
  const timeOf = (node: EntryNode): number => Date.parse(String(session.record(node).timestamp));
  const last = session.nodes.findLast((node) => node.type !== "custom" && timeOf(node) > 0);
  return last && timeOf(last);
}

const messageCount = (nodes: readonly EntryNode[]): number =>
  nodes.reduce((count, node) => count + Number(node.type === "message"), 0);

function summaryOf(session: Session, path: string): Summary {
  const headless = session.header.id === "";
  const { id, cwd, timestamp, parentSession, origin } = headless ? recoveredHeader(path) : session.header;
  // A skim misses an entry fused onto a torn one only if nothing follows it, so the last one is read.
  const last = session.nodes.at(-1);
  if (last) session.record(last);
  const title = sessionTitle(session) ?? firstPrompt(session);
  const problemCount = session.problems.filter(isDamage).length;
  const damage = headless ? "The session header is damaged" : undefined;
  return {
    id,
    cwd,
    title,
    messageCount: messageCount(session.nodes),
    created: timestamp,
    parentSession,
    origin,
    problemCount,
    damage,
  };
}

const HARMLESS = new Set<Problem["kind"]>(["unknown-record", "newer-version", "fused-line"]);
const isDamage = ({ kind }: Problem): boolean => !HARMLESS.has(kind);
/** Other agents leave loose links in files that are sound, and half a line at the end of one that is running. */
const isForeignDamage = (problem: Problem): boolean =>
  isDamage(problem) && problem.kind !== "missing-parent" && problem.kind !== "torn-line";

/** For a session that has only slash commands. */
function firstPrompt(session: Session): string {
  for (const entry of session.entries(session.nodes.filter((node) => node.type === "message"))) {
    const prompt = promptText(entry);
    if (prompt) return shortTitle(prompt);
  }
  return "";
}

function recoveredHeader(path: string): SessionHeader {
  const stem = basename(path).replace(/\.jsonl(\.\w+)?$/, "");
  const id = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(stem)?.[0] ?? stem;
  return { ...NO_HEADER, id, ...headerRemains(path) };
}
