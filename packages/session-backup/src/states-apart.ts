import { posix } from "node:path";
import type { Archive, SessionState, StoredFile } from "@baton/session-archive";
import type { AgentAdapter } from "@baton/session-import";
import { codeOf } from "@baton/session-store";
import { compareWork } from "./compare-work.ts";
import { locatorOf } from "./listed-state.ts";

/** The file of `state` that is another form of `file`. Each machine keeps it in a folder of its own naming. */
export const twinOf = (file: StoredFile | undefined, { files }: SessionState): StoredFile | undefined =>
  files.find(({ name, damaged }) => file && !damaged && posix.basename(name) === posix.basename(file.name));

/** Those of other machines' states whose transcript has work that the session's current state lacks. */
export async function statesApart<State extends SessionState>(
  archive: Archive,
  others: readonly State[],
  current: readonly State[],
  agents: readonly AgentAdapter[],
): Promise<State[]> {
  const byLocator = new Map(others.length > 0 ? current.map((state) => [locatorOf(state), state]) : []);
  const apart: State[] = [];
  for (const other of others) {
    const state = byLocator.get(locatorOf(other));
    const [own] = other.files;
    const twin = state && twinOf(own, state);
    if (!state || !own || !twin || own.sha256 === twin.sha256) continue;
    const rules = await agents.find(({ name }) => name === other.agent)?.storage?.();
    const comparison = await compareWork(archive.read(other, own), archive.read(state, twin), rules).catch((error) => {
      // What cannot be read back is for a verify to name, and must not keep the archive from listing.
      if (codeOf(error) !== "damaged") throw error;
    });
    if (comparison?.relation === "differs") apart.push(other);
  }
  return apart;
}
