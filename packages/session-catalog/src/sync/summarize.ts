import { basename } from "node:path";
import {
  type EntryNode,
  FORMAT_VERSION,
  type Problem,
  promptText,
  type Session,
  type SessionHeader,
  sessionName,
  shortTitle,
  titleOf,
} from "@baton/session-format";
import {
  type OpenedSession,
  type OpenOptions,
  openSession,
  problemAt,
  type SessionSource,
  type SessionSummary,
  type SourceProblem,
} from "@baton/session-import";
import { codeOf, headerRemains, isFolder, messageOf, readHeader, unlessFailing } from "@baton/session-store";
import { evidenceOf } from "../projects/evidence.ts";
import type { ReadResult, ReadTask } from "../text-index/records.ts";
import type { FoundFile } from "./discover.ts";
import { quickSession } from "./quick-session.ts";

/** Stands in for a damaged header where the entries are wanted all the same. */
export const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

/** For its row alone, a smaller session is read whole sooner than a bookmark is made. */
const BOOKMARKED_FROM_BYTES = 2 << 20;

/** Reads no more than a row needs: a skim, and of a session that grew only what was appended. */
export async function skimOutline(task: ReadTask, sources?: readonly SessionSource[]): Promise<ReadResult> {
  const isSmall = task.file.size < BOOKMARKED_FROM_BYTES;
  const session = isSmall ? quickSession(task.file.locator, sources) : undefined;
  const quick = session && unlessFailing(() => outlineOf({ session, source: "native" }, task));
  const since = isSmall ? undefined : {};
  return quick ?? readOutline(task, sources, { skim: true, skip: ["subagents", "images", "name"], since });
}

/**
 * Summarizes a session, and shows it to `use` if it holds a conversation. `start` is set if the session given is only
 * the end of it: the number of entries before.
 */
export async function readOutline(
  task: ReadTask,
  sources: readonly SessionSource[] | undefined,
  options: OpenOptions,
  use?: (session: Session, start: number | undefined) => void,
): Promise<ReadResult> {
  const { file, earlier } = task;
  const fromStart = { ...task, earlier: undefined };
  const problems: SourceProblem[] = [];
  try {
    const since = options.since && { bookmark: earlier?.checkpoint.bookmark };
    const onProblem = (problem: SourceProblem): number => problems.push(problem);
    const opened = await openSession(file, { ...options, since, onProblem, fallbackHeader: NO_HEADER }, sources);
    try {
      const before = opened.growth?.whole === false ? earlier : undefined;
      if (before && !canGoOn(opened.session, before)) return await readOutline(fromStart, sources, options, use);
      const result = outlineOf(opened, task, before);
      if (result.outline.summary) use?.(opened.session, before?.checkpoint.entries);
      return problems.length > 0 ? { outline: { ...result.outline, problems }, isTemporary: true } : result;
    } finally {
      opened.close();
    }
  } catch (error) {
    const isUnreadable = codeOf(error) === "unreadable-entry";
    if (options.skim && isUnreadable) return readOutline(fromStart, sources, { ...options, skim: false }, use);
    return afterFailure(file, error);
  }
}

type Earlier = NonNullable<ReadTask["earlier"]>;

/** New damage, an edit of an earlier entry, or a title that the end of a session cannot settle, takes a whole read. */
function canGoOn(tail: Session, { checkpoint }: Earlier): boolean {
  if (tail.nodes.some(({ type }) => type === "context_edit")) return false;
  return !tail.problems.some(isForeignDamage) && (checkpoint.titledByPrompt || sessionName(tail) !== undefined);
}

/** With `earlier`, the session is only what follows its checkpoint. */
function outlineOf(
  { session, source, growth }: Pick<OpenedSession, "session" | "source" | "growth">,
  { file, evidence: when }: ReadTask,
  earlier?: Earlier,
): ReadResult {
  const isNative = source === "native";
  const { text, isSettled = false } = titleOf(session);
  const title = text ? shortTitle(text) : firstPrompt(session);
  const summary = summaryOf(session, file.locator, isNative ? file.agent : source, title);
  const { team, origin } = session.header;
  if (file.isTeams) Object.assign(summary, { team, source: origin?.source ?? summary.source, origin: undefined });
  const isNamed = sessionName(session) !== undefined;
  if (!isNative) summary.origin = undefined;
  if (summary.source !== "baton") summary.problemCount = session.problems.filter(isForeignDamage).length;
  if (earlier?.outline.summary) {
    const { problemCount, parentSession, title } = earlier.outline.summary;
    summary.messageCount += earlier.checkpoint.messages;
    summary.problemCount = problemCount;
    summary.parentSession ??= parentSession;
    if (!isNamed) summary.title = title;
  }
  if (!isNative && summary.messageCount === 0 && summary.problemCount === 0) return { outline: {} };
  const isMarked = !isNative && Reflect.get(session.header.origin ?? {}, "subagent") === true;
  if (isMarked || file.parentId) {
    summary.isSubagent = true;
    summary.parentSession = (isMarked && summary.parentSession) || file.parentId;
    // Some subagents' files carry their parent's id, and must not stand in for it.
    if (summary.id === file.parentId) summary.id = `${basename(file.locator).replace(/\..*/, "")}-${summary.id}`;
  }

  const { nodes } = session;
  const checkpoint = growth && {
    bookmark: growth.bookmark,
    readers: file.readers,
    entries: (earlier?.checkpoint.entries ?? 0) + nodes.length - growth.unsettled,
    messages: summary.messageCount - messageCount(nodes.slice(nodes.length - growth.unsettled)),
    titledByPrompt: !isNamed && (isSettled || earlier !== undefined),
  };
  const firstEntryId = earlier?.outline.firstEntryId ?? nodes[0]?.id;
  const lastEntryAt = lastEntryTime(session) ?? earlier?.outline.lastEntryAt;
  const before = earlier?.outline.evidence;
  const weighs = earlier ? before : when === "always" || (when && !isFolder(summary.cwd));
  const evidence = weighs ? evidenceOf(session, before) : undefined;
  return { outline: { summary, firstEntryId, lastEntryAt, evidence }, checkpoint, isAppended: earlier !== undefined };
}

function afterFailure({ locator, agent, parentId, archived }: FoundFile, error: unknown): ReadResult {
  const code = codeOf(error);
  // Any file can lie among a session's artifacts.
  if (code === "empty" || code === "not-found" || (code === "not-a-session" && parentId)) return { outline: {} };
  // Its backup has named it already.
  if (archived && !archived.summary) return { outline: {}, isTemporary: code === "out-of-reach" };
  const problem = { ...problemAt(locator, error), agent };
  if (archived) problem.remedy = "baton backup --verify names the sessions that an archive cannot give back.";
  const problems = [problem];
  if (code === "not-a-session") return { outline: { problems } };
  const { id, timestamp: created, cwd } = readHeader(locator) ?? recoveredHeader(locator);
  const damage = messageOf(error);
  const summary = { id, source: agent, cwd, title: "", messageCount: 0, created, problemCount: 1, damage };
  return { outline: { summary, problems }, isTemporary: code !== "limit" && code !== "damaged-archive" };
}

/** Data such as a subagent is left out, since not every reading has it. */
function lastEntryTime(session: Session): number | undefined {
  const timeOf = (node: EntryNode): number => Date.parse(String(session.record(node).timestamp));
  const last = session.nodes.findLast((node) => node.type !== "custom" && timeOf(node) > 0);
  return last && timeOf(last);
}

const messageCount = (nodes: readonly EntryNode[]): number =>
  nodes.reduce((count, node) => count + Number(node.type === "message"), 0);

function summaryOf(session: Session, path: string, source: string, title: string): SessionSummary {
  const headless = session.header.id === "";
  const { id, cwd, timestamp, parentSession, origin } = headless ? recoveredHeader(path) : session.header;
  // A skim misses an entry fused onto a torn one only if nothing follows it, so the last one is read.
  const last = session.nodes.at(-1);
  if (last) session.record(last);
  const problemCount = session.problems.filter(isDamage).length;
  const damage = headless ? "The session header is damaged" : undefined;
  return {
    id,
    source,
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
  const stem = basename(path).replace(/^.*#|\.jsonl(\.\w+)?$/g, "");
  const id = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(stem)?.[0] ?? stem;
  return { ...NO_HEADER, id, ...headerRemains(path) };
}
