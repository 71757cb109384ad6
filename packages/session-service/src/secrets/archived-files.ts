import { createHash } from "node:crypto";
import type { Archive, SessionState, StoredFile } from "@baton/session-archive";
import { archiveProblem, MARKS, sessionIdOf, withArchive } from "@baton/session-backup";
import type { SourceProblem } from "@baton/session-import";
import { archiveAccess, archivesToAsk, clearFilesIn, knownArchives } from "../archive/archives.ts";
import type { Service } from "../service.ts";
import type { Scope } from "./scope.ts";

/** Runs `use` on each archive that this machine knows. One that fails is a problem. */
export async function eachArchive(
  service: Service,
  problems: SourceProblem[],
  use: (archive: Archive) => Promise<void>,
): Promise<void> {
  // A session folder stands for all stores.
  for (const location of service.sessionDir ? [] : await archivesToAsk(service, undefined)) {
    await withArchive(location, archiveAccess(service), async (archive) => {
      await use(archive);
      problems.push(...(await clearFilesIn(archive)));
    }).catch((error) => {
      if (error?.name === "AbortError") throw error;
      const problem = archiveProblem(knownArchives(service), location, error);
      if (problem) problems.push(problem);
    });
  }
}

/** The session that a state is of, or whose marks it has. */
export function ownerOfState(state: Pick<SessionState, "agent" | "id">): { agent: string; id: string } {
  const [agent = "", ...id] = state.agent === MARKS ? state.id.split("/") : [state.agent, sessionIdOf(state)];
  return { agent, id: id.join("/") };
}

export function isInScope({ isWhole, source, byId }: Scope, state: Pick<SessionState, "agent" | "id">): boolean {
  const { agent, id } = ownerOfState(state);
  return byId.has(id) || (isWhole && (!source || agent === source));
}

export interface ArchivedFile {
  state: SessionState;
  file: StoredFile;
  /** Once this has been read to its end, `starts` has the hashes of the other files that are a start of this one. */
  bytes: AsyncIterable<Uint8Array>;
  starts: string[];
}

/** A session's files, longest first, but for those that are `done` by their turn. Most states are a start of the next. */
export function* archivedFiles(
  archive: Archive,
  states: SessionState[],
  isDone: (sha256: string) => boolean,
): Generator<ArchivedFile> {
  const all = states.flatMap((state) => state.files.map((file) => ({ state, file })));
  all.reverse().sort((a, b) => b.file.size - a.file.size);
  for (const { state, file } of all) {
    if (isDone(file.sha256)) continue;
    const shorter = all.map((one) => one.file).filter(({ name, size }) => name === file.name && size < file.size);
    const starts: string[] = [];
    yield { state, file, starts, bytes: notingStarts(archive.read(state, file), shorter, starts) };
  }
}

/** `shorter` is sorted longest first. */
async function* notingStarts(
  bytes: AsyncIterable<Uint8Array>,
  shorter: StoredFile[],
  starts: string[],
): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  let at = 0;
  for await (const chunk of bytes) {
    let rest = chunk;
    for (let next = shorter.at(-1); next && next.size <= at + rest.length; next = shorter.at(-1)) {
      hash.update(rest.subarray(0, next.size - at));
      [rest, at] = [rest.subarray(next.size - at), next.size];
      if (hash.copy().digest("hex") === shorter.pop()?.sha256) starts.push(next.sha256);
    }
    if (shorter.length > 0) hash.update(rest);
    at += rest.length;
    yield chunk;
  }
}
