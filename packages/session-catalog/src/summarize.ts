import { basename, dirname } from "node:path";
import {
  type Problem,
  promptText,
  type Session,
  SessionFormatError,
  type SessionHeader,
  sessionTitle,
} from "@baton/session-format";
import { detectSource, importTranscript } from "@baton/session-import";
import { parseSessionFileName, readHeader, SessionStoreError } from "@baton/session-store";
import { readHead, TRANSCRIPT_ENDING, unlessFailing } from "./files.ts";
import { compressionOf } from "./open/decompress.ts";
import { NO_HEADER, readTranscript } from "./open/read-transcript.ts";
import { quickSession } from "./quick-session.ts";
import type { Summary } from "./row.ts";
import { shortTitle } from "./short-title.ts";
import type { Glance, Reading } from "./summary-cache.ts";

const GLANCE_BYTES = [4 << 10, 64 << 10];

/** Undefined if only the whole file can tell. */
export async function glanceAt(path: string): Promise<Glance | undefined> {
  try {
    for (const size of GLANCE_BYTES) {
      const head = readHead(path, size);
      if (compressionOf(head)) return undefined;
      const source = detectSource(head);
      const header = source
        ? (await importTranscript(source, [head], { path }).catch(() => undefined))?.header
        : readHeader(path);
      if (header?.cwd && (!source || agreesWithPath(header, path))) return { id: header.id, cwd: header.cwd };
    }
  } catch {
    // Reading the whole file will meet the same fault, and name it.
  }
  return undefined;
}

/** Another agent's file can hold several ids, and Claude Code can move one to another project. Its path says so. */
function agreesWithPath({ id, cwd, origin }: SessionHeader, path: string): boolean {
  const bucket = cwd.replace(/[^A-Za-z\d]/g, "-");
  return basename(path).includes(id) && (origin?.source !== "claude-code" || basename(dirname(path)) === bucket);
}

/** `cacheable` is false where the next try could end differently, as on another Node or with the right to read. */
export async function readSummary(path: string, skim = true): Promise<{ reading: Reading; cacheable: boolean }> {
  try {
    const quick = skim && quickSession(path);
    if (quick) return { reading: { summary: summaryOf(quick, path), form: "plain" }, cacheable: true };
    const file = await readTranscript(path, { skim, fallbackHeader: NO_HEADER }, {});
    try {
      const { session } = file;
      const form = file.source === "native" && !file.compressed ? "plain" : "converted";
      if (file.source === "native") return { reading: { summary: summaryOf(session, path), form }, cacheable: true };
      // Other agents leave loose links in files that are sound.
      const problemCount = session.problems.filter(
        (problem) => isDamage(problem) && problem.kind !== "missing-parent",
      ).length;
      const summary = { ...summaryOf(session, path), origin: undefined, problemCount };
      const isSubagent = Reflect.get(session.header.origin ?? {}, "subagent") === true;
      const isListed = !isSubagent && summary.messageCount > 0;
      return { reading: isListed ? { summary, source: file.source, form } : {}, cacheable: true };
    } finally {
      file.close();
    }
  } catch (error) {
    if (skim && error instanceof SessionFormatError && error.code === "unreadable-entry")
      return readSummary(path, false);
    const code = error instanceof SessionStoreError ? error.code : undefined;
    if (code === "empty" || code === "not-a-session" || code === "not-found") return { reading: {}, cacheable: true };
    const { id, timestamp, cwd } = readHeader(path) ?? headerRemains(path);
    const damage = error instanceof Error ? error.message : String(error);
    const summary = { id, cwd, title: "", messageCount: 0, created: timestamp, problemCount: 1, damage };
    const cacheable = ["limit", "damaged-archive"].includes(Reflect.get(Object(error), "code"));
    return { reading: { summary }, cacheable };
  }
}

function summaryOf(session: Session, path: string): Summary {
  const headless = session.header.id === "";
  const { id, cwd, timestamp, parentSession, origin } = headless ? headerRemains(path) : session.header;
  // A skim misses an entry fused onto a torn one only if nothing follows it, so the last one is read.
  const last = session.nodes.at(-1);
  if (last) session.record(last);
  let messageCount = 0;
  for (const node of session.nodes) if (node.type === "message") messageCount++;
  const title = sessionTitle(session) ?? firstPrompt(session);
  const problemCount = session.problems.filter(isDamage).length;
  const damage = headless ? "The session header is damaged" : undefined;
  return { id, cwd, title, messageCount, created: timestamp, parentSession, origin, problemCount, damage };
}

const isDamage = ({ kind }: Problem): boolean => kind !== "unknown-record" && kind !== "newer-version";

/** For a session that has only slash commands. */
function firstPrompt(session: Session): string {
  for (const entry of session.entries(session.nodes.filter((node) => node.type === "message"))) {
    const prompt = promptText(entry);
    if (prompt) return shortTitle(prompt);
  }
  return "";
}

/** From the file's name and what is left of its first line. */
function headerRemains(path: string): SessionHeader {
  const line = unlessFailing(() => readHead(path, 8192).toString().split("\n", 1)[0]) ?? "";
  const quoted = line.includes('"parentId"') ? undefined : /"cwd"\s*:\s*("(?:[^"\\]|\\.)+")/.exec(line)?.[1];
  const cwd = unlessFailing(() => quoted && JSON.parse(quoted)) ?? "";
  const stem = basename(path).replace(TRANSCRIPT_ENDING, "");
  const id = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(stem)?.[0] ?? stem;
  return { ...NO_HEADER, id, ...parseSessionFileName(path), cwd };
}
