import { contentText, contextMessages, type Entry, type Session } from "@baton/session-format";
import { joined, MASK_ADVICE, standingText } from "./brief.ts";
import { workState } from "./work-state.ts";

const MOST_CHARACTERS = 6000;
/** At most, for the user's words and for each list. */
const TOKENS = { said: 1100, list: 200 };
const OPENING =
  "The conversation was just compacted. Baton read its transcript for what a summary tends to drop. This is no new request.";

/** What a model should get back when its own session has been compacted. Undefined if that is nothing. */
export function compactionBrief(session: Session): string | undefined {
  const { cwd } = session.header;
  const whole = workState(session);
  const held = keptText(session);
  const changedFiles = whole.changedFiles
    .map((path) => (path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1) : path))
    .filter((path) => !held.includes(path));
  // The agent tells its model itself where git stands.
  const state = { ...whole, changedFiles, branch: undefined, commit: undefined };
  for (let share = 1; ; share *= 0.9) {
    const tokens = { said: TOKENS.said * share, list: TOKENS.list * share };
    const standing = standingText({ state, held, tokens, repeatsLaterRules: true });
    const advice = standing.includes("[REDACTED:") && MASK_ADVICE;
    const brief = `<baton-brief>\n${joined([OPENING, advice, standing])}\n</baton-brief>`;
    if (brief.length <= MOST_CHARACTERS) return standing ? brief : undefined;
  }
}

/** What the compaction left. An agent may ask before it has written that down, and then nothing is known to be left. */
function keptText(session: Session): string {
  const last = session.path().findLast((node) => node.type === "compaction" || isAfterCompaction(session.entry(node)));
  if (last?.type !== "compaction") return "";
  return Array.from(contextMessages(session), ({ message }) =>
    "summary" in message ? message.summary : "content" in message ? contentText(message.content) : "",
  ).join("\n");
}

/** A reply or a brief shows that the compaction before it is not the one being asked about. */
const isAfterCompaction = (entry: Entry): boolean =>
  entry.type === "message"
    ? entry.message.role === "assistant"
    : entry.type === "custom_message" && contentText(entry.content).startsWith("<baton-brief>");
