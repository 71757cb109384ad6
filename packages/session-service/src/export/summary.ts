import { renderSummary } from "@baton/session-export-text";
import { chargesIn, type Session } from "@baton/session-format";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { estimateCost } from "../usage/prices.ts";
import { type Outgoing, wayOut } from "../way-out/way-out.ts";

/** A summary is made to be posted, so it is drawn from what a share would hold. Its cost is that of every branch. */
export async function summarize(
  service: Service,
  source: LiveSession,
  selected: Session,
  last: number | undefined,
): Promise<{ pieces: string[]; redaction: Outgoing }> {
  const redaction = (await wayOut(service, "summary", source)).take(source, { last });
  const cost = await estimateCost(chargesIn(selected.entries()));
  return { pieces: [renderSummary(redaction.session, { cost })], redaction };
}
