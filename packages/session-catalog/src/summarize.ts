import { basename } from "node:path";
import {
  FORMAT_VERSION,
  type Problem,
  promptText,
  type Session,
  SessionFormatError,
  type SessionHeader,
  sessionTitle,
  shortTitle,
} from "@baton/session-format";
import { type AgentAdapter, openSession, type SessionKey } from "@baton/session-import";
import { headerRemains, readHeader, SessionStoreError } from "@baton/session-store";
import { quickSession } from "./quick-session.ts";
import type { Summary } from "./row.ts";
import type { Reading } from "./summary-cache.ts";

/** Stands in for a damaged header where the entries are wanted all the same. */
export const NO_HEADER: SessionHeader = { type: "session", version: FORMAT_VERSION, id: "", timestamp: "", cwd: "" };

/** `cacheable` is false where the next try could end differently, as on another Node or with the right to read. */
export async function readSummary(
  address: Omit<SessionKey, "id">,
  agents?: AgentAdapter[],
  skim = true,
): Promise<{ reading: Reading; cacheable: boolean }> {
  const path = address.locator;
  try {
    const quick = skim && quickSession(path);
    if (quick) return { reading: { summary: summaryOf(quick, path), form: "plain" }, cacheable: true };
    const file = await openSession(
      address,
      { skim, fallbackHeader: NO_HEADER, skip: ["subagents", "images", "name"] },
      agents,
    );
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
      return readSummary(address, agents, false);
    const code = error instanceof SessionStoreError ? error.code : undefined;
    if (code === "empty" || code === "not-a-session" || code === "not-found") return { reading: {}, cacheable: true };
    const { id, timestamp, cwd } = readHeader(path) ?? recoveredHeader(path);
    const damage = error instanceof Error ? error.message : String(error);
    const summary = { id, cwd, title: "", messageCount: 0, created: timestamp, problemCount: 1, damage };
    const cacheable = ["limit", "damaged-archive"].includes(Reflect.get(Object(error), "code"));
    return { reading: { summary }, cacheable };
  }
}

function summaryOf(session: Session, path: string): Summary {
  const headless = session.header.id === "";
  const { id, cwd, timestamp, parentSession, origin } = headless ? recoveredHeader(path) : session.header;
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

function recoveredHeader(path: string): SessionHeader {
  const stem = basename(path).replace(/\.jsonl(\.\w+)?$/, "");
  const id = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.exec(stem)?.[0] ?? stem;
  return { ...NO_HEADER, id, ...headerRemains(path) };
}
