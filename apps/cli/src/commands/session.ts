import {
  type Charge,
  type Cost,
  chargesIn,
  costNotes,
  costText,
  type Session,
  sessionName,
  sumTotals,
  type Totals,
} from "@baton/session-format";
import { estimateCost } from "@baton/session-service";
import { counted, grouped, unbroken } from "../ui/wording.ts";
import type { SlashCommand } from "./command.ts";
import { readInSlices, type SlicedWork } from "./read-in-slices.ts";

export const session: SlashCommand = {
  name: "session",
  description: "Show the session's file, id and totals",
  async run(app) {
    const { runtime, ui } = app;
    const { log, cwd } = runtime;
    const totals = await readInSlices(app, totalsOf);
    if (!totals) return;
    const { header, leafId } = log.session;
    const { input, output, cacheRead, cacheWrite, total } = totals.tokens;
    const { model, thinkingLevel } = runtime.session;
    const facts = {
      Name: sessionName(log.session),
      ID: header.id,
      File: log.file ? `${log.file}${log.persisted ? "" : " (not written yet)"}` : "none (in memory)",
      Folder: cwd,
      Parent: header.parentSession,
      Leaf: leafId,
      Model: model ? `${model.provider}/${model.modelId} (thinking ${thinkingLevel})` : "none",
      Messages: `${grouped(totals.messages)} (${counted(totals.turns, "turn")}, ${counted(totals.toolCalls, "tool call")})`,
      Tokens: `${grouped(total)} (${grouped(input)} in, ${grouped(output)} out, ${grouped(cacheRead + cacheWrite)} cache)`,
      Cost: describeCost(await estimateCost(totals.charges)),
    };
    ui.print(
      Object.entries(facts)
        .flatMap(([label, value]) => (value ? [`${label}: ${unbroken(value)}`] : []))
        .join("\n"),
    );
  },
};

function* totalsOf(session: Session): SlicedWork<Totals & { charges: Charge[] }> {
  const totals = sumTotals([]);
  const charges: Charge[] = [];
  for (const entry of session.entries()) {
    sumTotals([entry], totals);
    for (const charge of chargesIn([entry])) charges.push(charge);
    yield;
  }
  return { ...totals, charges };
}

function describeCost(cost: Cost): string {
  // Baton's own replies are recorded exactly, and often cost less than a cent.
  if (!cost.estimated && cost.unpriced.length === 0) return `$${cost.cost?.toFixed(4)}`;
  return `${costText(cost)} (${costNotes(cost).join(" ")})`;
}
