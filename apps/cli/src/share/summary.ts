import type { Session } from "@baton/session-format";
import type { Redaction } from "@baton/session-redact";
import { counted } from "../ui/wording.ts";
import type { ShareOptions } from "./options.ts";
import { describeFindings } from "./redact.ts";

export interface SharePlan {
  whole: Session;
  redaction: Redaction;
  bytes: number;
  /** The handler's file. Without one the page goes to a gist. */
  handler: string | undefined;
}

/** What will go, and where. */
export function describeShare({ whole, redaction, bytes, handler }: SharePlan, options: ShareOptions): string {
  const messages = messageCount(redaction.session);
  const leftOut = messageCount(whole) - messages;
  const contents = [
    `${counted(messages, "message")} from ${options.all ? "every branch" : "the active branch"}`,
    leftOut > 0 && ` (${leftOut} left out)`,
    redaction.system && ", the system prompt and tools",
  ];
  return [
    `To share: ${contents.filter(Boolean).join("")}; ${sizeInWords(bytes)}.`,
    ...describeFindings(redaction, options.redact !== false),
    handler
      ? `Goes to your share handler: ${handler}`
      : "Goes to a secret gist, which is unlisted, not private: anyone with the link can read it.",
  ].join("\n");
}

function messageCount(session: Session): number {
  return session.nodes.filter((node) => node.type === "message").length;
}

function sizeInWords(bytes: number): string {
  return bytes < 1_000_000 ? `${Math.ceil(bytes / 1000)} KB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}
