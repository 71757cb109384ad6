import type { Hit } from "@baton/session-catalog";
import { selectPlace, withSession } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";
import type { Host } from "../../host.ts";
import { markedSnippet } from "../../ui/hit-rows.ts";
import { counted } from "../../ui/wording.ts";
import { Block } from "../chat/block.ts";
import { entryLines } from "../chat/transcript.ts";
import { rule } from "../layout.ts";
import { dim } from "../style.ts";

/**
 * The place that a search found, to stand under a resumed chat, which goes on from its end all the same. Undefined if
 * that end is the place, or if the session cannot be read, which the resume will report.
 */
export function matchBlock(host: Host, key: SessionKey, hit: Hit): Promise<Block | undefined> {
  return withSession({ ...host, notify() {} }, key, ({ session }) => {
    const { nodes, later, isActiveBranch } = selectPlace(session, { at: hit.entryId, around: 1 });
    if (later === 0 && isActiveBranch) return undefined;
    const entries = [...session.entries(nodes)];
    const where = isActiveBranch ? `${counted(later, "message")} before the end` : "on an earlier branch";
    return new Block((frame) => [
      rule(frame.width),
      ...entryLines(entries, { ...frame, unfold: "Ctrl+O" }),
      `${dim(`Match, ${where}:`)} ${markedSnippet(hit)}`,
      rule(frame.width),
    ]);
  }).catch(() => undefined);
}
