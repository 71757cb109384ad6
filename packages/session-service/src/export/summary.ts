import { renderSummary } from "@baton/session-export-text";
import { chargesIn, type Session } from "@baton/session-format";
import { type Redaction, selectShareable } from "@baton/session-redact";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { mask } from "../share/mask.ts";
import { estimateCost } from "../usage/prices.ts";

/** A summary is made to be posted, so it is drawn from what a share would hold. Its cost is that of every branch. */
export async function summarize(
  service: Service,
  source: LiveSession,
  selected: Session,
): Promise<{ pieces: string[]; redaction: Redaction }> {
  const redaction = mask(service, source, selectShareable(selected));
  const cost = await estimateCost(chargesIn(selected.entries()));
  return { pieces: [renderSummary(redaction.session, { cost })], redaction };
}
