// OpenClaw stores a prompt as the model got it, with what the gateway and the channel put around it.

const STAMP = String.raw`\[(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]*\]`;
const CHANNELS = "WebChat|WhatsApp|Telegram|Signal|Slack|Discord|Google Chat|iMessage|Teams|Matrix|Zalo|Feishu";
const LABEL = String.raw`[^\n]{1,80}(?:\(untrusted[^)\n]*\):|⟦openclaw:ctx⟧)`;

/** These start a line, anywhere in the text: queued messages each bring their own. */
const BLOCKS = new RegExp(
  [
    String.raw`^${LABEL}\n\`\`\`json\n[^]*?\n\`\`\`$`,
    String.raw`^${LABEL}(?:\n.+)*`,
    "^<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>[^]*?<<<END_OPENCLAW_INTERNAL_CONTEXT>>>",
    String.raw`^\[message_id: [^\]\n]+\]$`,
    String.raw`^---\nQueued #\d+.*`,
  ].join("|"),
  "gm",
);

/** These stand before the typed text. */
const OPENINGS = [
  /^System(?: \(untrusted\))?: \[.*(?:\nSystem(?: \(untrusted\))?:.*)*/,
  /^\[Queued messages while agent was busy\]/,
  new RegExp(String.raw`^\[(?:Bootstrap pending|Startup context loaded by runtime)\][^]*?\n(?=${STAMP})`),
  new RegExp(`^${STAMP}`),
  new RegExp(String.raw`^\[(?:${CHANNELS}) [^\]\n]*\d\d:\d\d[^\]\n]*\](?!\()`),
  /^\[Subagent Context\].*?\[Subagent Task\]:?/s,
];
const CRON = /^(\[cron:[^\]\n]*\])(.*?)(\nCurrent time: .*)?$/s;

/** Turns that OpenClaw starts by itself. */
const NOT_TYPED = new RegExp(
  `^(?:${[
    String.raw`\[(?:OpenClaw heartbeat poll|System Message|System|Inter-session message|Subagent Context)\]`,
    String.raw`\[System: `,
    String.raw`Read HEARTBEAT\.md if it exists`,
    "Follow the heartbeat monitor scratch context",
    "A new session was started via /new or /reset",
    "Pre-compaction memory flush",
    "An async command you ran earlier has completed",
    "A scheduled reminder has been triggered",
  ].join("|")})`,
);

/** The task of a scheduled job or a subagent counts as typed: it is all that such a session is about. */
export function splitPrompt(text: string): { injected: string; typed: string } {
  const added: string[] = [];
  const take = (piece: string): string => {
    added.push(piece);
    return "";
  };
  let typed = text.replace(BLOCKS, take).trim();
  for (const opening of OPENINGS) typed = typed.replace(opening, take).trimStart();
  typed = typed.replace(CRON, (_, job, task, rest = "") => take(job + rest) + task).trim();
  if (NOT_TYPED.test(typed)) return { injected: text, typed: "" };
  return added.length > 0 ? { injected: added.join("\n\n"), typed } : { injected: "", typed: text };
}
