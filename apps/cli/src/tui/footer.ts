import { setImmediate as nextTick } from "node:timers/promises";
import { type Session, sessionTitle, sumTotals, type Totals } from "@baton/session-format";
import type { SessionLog } from "@baton/session-store";
import type { App } from "../app.ts";
import { oneLine, shortPath, spread } from "./layout.ts";
import type { View } from "./screen.ts";
import { dim, yellow } from "./style.ts";

const SLICE_MS = 8;
const NEARLY_FULL = 0.8;

/** The session and its folder; the model, how full its context is, and the cost. */
export class Footer implements View {
  readonly #onChange: () => void;
  #facts = { place: "", id: "", model: "", context: "" };
  #tally: { log: SessionLog; counted: number; totals: Totals; running: boolean } | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The facts are taken now, since there is no session to ask in the middle of a switch. */
  refresh({ log, cwd, session }: App["runtime"]): void {
    const { model, thinkingLevel, contextUse } = session;
    const thinking = thinkingLevel === "off" ? "" : ` · ${thinkingLevel}`;
    this.#facts = {
      place: [shortPath(cwd), titleOf(log.session)].filter(Boolean).join(" · "),
      id: log.file ? oneLine(log.session.header.id).slice(0, 8) : "in memory",
      model: model ? dim(oneLine(`${model.provider}/${model.modelId}${thinking}`)) : yellow("no model"),
      context: contextInWords(contextUse),
    };
    if (this.#tally?.log !== log) this.#tally = { log, counted: 0, totals: sumTotals([]), running: false };
    void this.#count();
  }

  stop(): void {
    this.#tally = undefined;
  }

  render(width: number): string[] {
    const { place, id, model, context } = this.#facts;
    const cost = !this.#tally || this.#tally.running ? "$…" : costInWords(this.#tally.totals);
    return [spread(dim(place), dim(id), width), spread(model, `${context}${dim(` · ${cost}`)}`, width)];
  }

  /** Adds up the cost in short slices, so that a long session is usable before it is known. */
  async #count(): Promise<void> {
    const tally = this.#tally;
    if (!tally || tally.running) return;
    tally.running = true;
    let since = performance.now();
    while (tally === this.#tally) {
      const { session } = tally.log;
      const node = session.nodes[tally.counted];
      if (!node) break;
      tally.counted++;
      try {
        sumTotals([session.entry(node)], tally.totals);
      } catch {
        // A resume does not check what lies before the last compaction.
        tally.totals.costUnknown = true;
      }
      if (performance.now() - since < SLICE_MS) continue;
      await nextTick();
      since = performance.now();
    }
    tally.running = false;
    this.#onChange();
  }
}

function titleOf(session: Session): string {
  try {
    return oneLine(sessionTitle(session) ?? "");
  } catch {
    return "";
  }
}

function contextInWords({ tokens, contextWindow }: App["runtime"]["session"]["contextUse"]): string {
  if (!contextWindow) return dim(`${roughly(tokens)} tokens`);
  const share = tokens / contextWindow;
  return (share > NEARLY_FULL ? yellow : dim)(`${Math.round(share * 100)}% of ${roughly(contextWindow)}`);
}

function roughly(count: number): string {
  if (count < 1000) return String(count);
  if (count >= 999_500) return `${Number((count / 1e6).toFixed(1))}M`;
  return `${Number((count / 1000).toFixed(count < 10_000 ? 1 : 0))}k`;
}

function costInWords({ cost, costUnknown }: Totals): string {
  if (costUnknown && cost === 0) return "cost unknown";
  return `${costUnknown ? "≥" : ""}$${cost.toFixed(cost > 0 && cost < 1 ? 3 : 2)}`;
}
