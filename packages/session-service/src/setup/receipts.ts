import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Addition } from "@baton/session-import";
import { unlessFailing, writeWholeFile } from "@baton/session-store";
import type { Service } from "../service.ts";
import type { Before } from "./edits.ts";
import { readText, targetOf } from "./settings-file.ts";

/** That setup added something, so that exactly this can be taken out again. */
export interface Receipt {
  /** Those that need it. Two agents can read one folder of skills. */
  agents: string[];
  addition: Addition;
  before?: Before;
  /** The outermost folder that was made for it. */
  folder?: string;
}

const pathOf = ({ ownDir }: Service): string => join(ownDir, "setup.json");

/** Tells two additions apart. */
export const placeOf = (addition: Addition): string =>
  JSON.stringify([targetOf(addition.path), addition.kind === "file" ? [] : addition.at]);

/** The oldest first. Without them, what is Baton's is still known by its text. */
export function readReceipts(service: Service): Receipt[] {
  const stored = unlessFailing(() => JSON.parse(readText(pathOf(service)) ?? "").receipts);
  return Array.isArray(stored) ? stored.filter((one) => one?.addition?.path && Array.isArray(one.agents)) : [];
}

export async function writeReceipts(service: Service, receipts: Receipt[]): Promise<void> {
  if (JSON.stringify(receipts) === JSON.stringify(readReceipts(service))) return;
  if (receipts.length === 0) return rm(pathOf(service), { force: true });
  await writeWholeFile(pathOf(service), [`${JSON.stringify({ receipts }, null, 2)}\n`]);
}
