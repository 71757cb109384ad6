import type { AgentAdapter } from "@baton/session-import";
import { isSettled, statOf } from "@baton/session-store";
import { collectFacts, type Facts } from "../facts/extract.ts";
import { stampOf } from "../files.ts";
import type { StoredSession } from "../stores.ts";
import { type ReadResult, readStored } from "../summarize.ts";
import type { Reading } from "../summary-cache.ts";
import { BlockPacker, type OpenBlocks } from "./block-packer.ts";
import type { Block } from "./blocks.ts";
import { PassageReader } from "./passages.ts";
import { placedEntries } from "./placed-entries.ts";

/** The other files and folders that a session's text came from, such as its subagents', with their stamps. */
export type Basis = Record<string, string>;

export interface IndexTask {
  file: StoredSession;
  /** What the index holds, if reading may go on from there. */
  prior?: { reading: Reading; open: OpenBlocks; basis: Basis };
}

export interface IndexResult extends ReadResult {
  basis: Basis;
  /** Absent if the session cannot be read. */
  content?: {
    /** False if these go on from the task's `prior`. */
    whole: boolean;
    blocks: Block[];
    facts: Facts;
  };
}

export async function readForIndex({ file, prior }: IndexTask, agents?: AgentAdapter[]): Promise<IndexResult> {
  const basis: Basis = {};
  const onPath = (path: string): void => {
    const stats = statOf(path);
    basis[path] = isSettled(stats) ? stampOf(stats) : "unsettled";
  };
  let content: IndexResult["content"];
  const options = { skip: ["images", "name"] as const, nativeSubagents: true, onPath, since: {} };
  const result = await readStored(file, agents, options, prior?.reading, (session, start) => {
    const whole = start === undefined;
    const packer = new BlockPacker(whole ? {} : (prior?.open ?? {}));
    const passages = new PassageReader();
    const facts = collectFacts(session.header);
    for (const placed of placedEntries(session, start ?? 0)) {
      for (const [kind, passage] of passages.read(placed)) packer.add(kind, passage);
      facts.add(placed);
    }
    content = { whole, blocks: packer.finish(), facts: facts.finish() };
  });
  return { ...result, basis: content?.whole === false ? { ...prior?.basis, ...basis } : basis, content };
}
