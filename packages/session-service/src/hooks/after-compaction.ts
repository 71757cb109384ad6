import { compactionBrief } from "@baton/session-handoff";
import { withSession } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { type OutgoingText, wayOut } from "../way-out/way-out.ts";

/** What a session's model should get back after a compaction, in at most 6,000 characters. Undefined if that is nothing. */
export function briefAfterCompaction(service: Service, ref: Ref): Promise<OutgoingText | undefined> {
  return withSession(
    service,
    ref,
    async ({ session }) => {
      const way = await wayOut(service, "hook", { session });
      return compactionBrief(way.take({ session }).session) as OutgoingText | undefined;
    },
    { skip: ["images"] },
  );
}
