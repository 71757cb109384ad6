import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { OpenArchiveOptions } from "@baton/session-archive";
import { withHeader } from "@baton/session-format";
import { type AgentAdapter, type OpenedSession, type OpenOptions, openSession } from "@baton/session-import";
import { onExit } from "signal-exit";
import { type ListedState, withoutWriter } from "./listed-state.ts";
import { withArchive } from "./with-archive.ts";

/** Opens the first of a family from a private folder, where the files lie as its agent has them until it is closed. */
export async function openArchived(
  family: readonly ListedState[],
  locator: string,
  { skip, skim, forResume, fallbackHeader, nativeSubagents }: OpenOptions,
  agents: readonly AgentAdapter[],
  access: OpenArchiveOptions = {},
): Promise<OpenedSession> {
  const folder = mkdtempSync(join(tmpdir(), "baton-archived-"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  const cancelExitHook = onExit(removeFolder);
  const cleanUp = (): void => {
    cancelExitHook();
    removeFolder();
  };
  try {
    let first: string | undefined;
    for (const member of family) {
      await withArchive(member.archive, access, async (archive) => {
        const isOneMachines = member === family[0] && withoutWriter(locator) !== locator;
        const states = isOneMachines
          ? (await archive.states(member)).filter(({ name }) => name === member.name)
          : await archive.sessions({ only: member });
        for (const state of states) {
          for (const file of state.files.filter(({ damaged }) => !damaged)) {
            await archive.restore(state, file, { folder, durable: false });
            if (member === family[0]) first ??= file.name;
          }
        }
      });
    }
    const options = { skip, skim, forResume, fallbackHeader, nativeSubagents, blobsDir: join(folder, "blobs") };
    const opened = await openSession(join(folder, first ?? "absent"), options, agents);
    const { header } = opened.session;
    const origin = opened.source === "native" ? undefined : header.origin;
    return {
      ...opened,
      path: locator,
      session: origin
        ? withHeader(opened.session, { ...header, origin: { ...origin, path: locator } })
        : opened.session,
      compressed: true,
      close() {
        opened.close();
        cleanUp();
      },
    };
  } catch (error) {
    cleanUp();
    throw error;
  }
}
