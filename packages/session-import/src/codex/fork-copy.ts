import type { JsonObject } from "@baton/session-format";
import { textOf } from "../loose-json.ts";
import type { RolloutItem } from "./rollout-item.ts";

/** The copy is written in one burst, and no model answers this fast. */
const BURST_GAP_MS = 200;

/** A version 7 UUID starts with the time at which it was made. */
const timeInId = (id: unknown): string | undefined => /^[\da-f]{8}-[\da-f]{4}(?=-7)/.exec(textOf(id) ?? "")?.[0];

/** An older fork starts with a copy of its parent's records, with new timestamps and nothing to mark their end. */
export class ForkCopy {
  /** Whether turn ids tell the copy from the fork's own records. Otherwise only the timestamps do. */
  isCertain = false;
  readonly #forked: string | undefined;
  #isCopying: boolean;
  #lastTime: number | undefined;

  constructor(meta: JsonObject) {
    this.#forked = timeInId(meta.id);
    this.#isCopying = Boolean(meta.forked_from_id) && !meta.history_base && !meta.subagent_history_start_ordinal;
  }

  /** To be asked of each record after the first, in order. */
  includes({ kind, payload, source }: RolloutItem): boolean {
    if (!this.#isCopying) return false;
    const turn = kind === "turn-start" || kind === "settings" ? timeInId(payload.turn_id) : undefined;
    const time = Date.parse(source.time);
    if (turn && this.#forked) {
      this.isCertain = true;
      this.#isCopying = turn < this.#forked;
    } else if (!this.isCertain) this.#isCopying = time - (this.#lastTime ?? time) < BURST_GAP_MS;
    this.#lastTime = time;
    return this.#isCopying;
  }
}
