import { createHash } from "node:crypto";
import { type Note, type Snapshot, ThreadPool } from "@baton/session-catalog";
import { AGENTS, problemAt } from "@baton/session-import";
import type { MaskOptions } from "@baton/session-redact";
import { codeOf } from "@baton/session-store";
import manifest from "../../package.json" with { type: "json" };
import { PARTS, type Service } from "../service.ts";
import { type GiveawayNote, type GiveawayTask, noteGiveaways } from "./giveaway-note.ts";

/** Masking is several times the work of reading. */
const WORK_PER_BYTE = 4;

export interface StoredOptions {
  /** A sync that has just been made. A session that is not in it is looked for everywhere. */
  snapshot?: Snapshot;
  signal?: AbortSignal;
}

/** By locator: the notes on the sessions with these ids or paths, their subagents, and all that they were copied from. */
export type NotesOn = (names: readonly string[]) => Map<string, GiveawayNote>;

/** Reads the notes for `names`. A session that is gone has none. Neither has one that cannot be read, which is a problem. */
export async function storedGiveaways(
  service: Service,
  names: readonly string[],
  { patterns, allowed }: MaskOptions,
  { snapshot, signal }: StoredOptions = {},
): Promise<NotesOn> {
  const { catalog, archives } = service[PARTS];
  const rules = { patterns, allowed };
  const version = createHash("sha256")
    .update(JSON.stringify([manifest.version, rules]))
    .digest("base64");
  const found = new Map<string, GiveawayNote>();
  const locators = new Map<string, string[]>();
  let everywhere: Snapshot | undefined;

  async function read(from: Snapshot, round: string[]): Promise<void> {
    const pool = new ThreadPool(new URL("./giveaway-worker.js", import.meta.url), (task: GiveawayTask) =>
      noteGiveaways(task, [...service.agents, archives]),
    );
    const notes = from.notes<GiveawayNote>(version, (task) => {
      const { size, archived, agent } = task.file;
      const canCross = !archived && AGENTS.some(({ name }) => name === agent);
      return pool.run({ ...task, rules }, { bytes: task.earlier ? 0 : size * WORK_PER_BYTE, canCross });
    });
    async function readSession(name: string): Promise<void> {
      const held = new Set<string>();
      const files = from.filesOf(name);
      locators.set(
        name,
        files.map(({ locator }) => locator),
      );
      for (const file of files) {
        if (held.has(file.locator) || found.has(file.locator)) continue;
        const note = await notes.noteOn(file).catch((error): Note<GiveawayNote> | undefined => {
          signal?.throwIfAborted();
          // The list has named an archive that is out of reach.
          if (codeOf(error) !== "out-of-reach")
            service.notify({ kind: "problem", problem: problemAt(file.locator, error) });
          return undefined;
        });
        if (note) found.set(file.locator, note.value);
        for (const path of Object.keys(note?.dependencies ?? {})) held.add(path);
      }
    }
    for await (const _ of pool.map(round, readSession)) signal?.throwIfAborted();
  }

  for (let round = [...new Set(names)]; round.length > 0; ) {
    const isNear = snapshot && round.every((name) => snapshot.filesOf(name).length > 0);
    if (!isNear) everywhere ??= await catalog.sync({ signal });
    await read(everywhere ?? (snapshot as Snapshot), round);
    round = [...new Set([...found.values()].flatMap((note) => note.copiedFrom))].filter((name) => !locators.has(name));
  }
  return (some) => {
    const notes = new Map<string, GiveawayNote>();
    const pending = new Set(some);
    for (const name of pending) {
      for (const locator of locators.get(name) ?? []) {
        const note = found.get(locator);
        if (note) notes.set(locator, note);
        for (const source of note?.copiedFrom ?? []) pending.add(source);
      }
    }
    return notes;
  };
}
