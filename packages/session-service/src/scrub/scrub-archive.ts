import type { Archive, SessionState } from "@baton/session-archive";
import { problemAt, type SourceProblem } from "@baton/session-import";
import { archivedFiles, isInScope } from "../secrets/archived-files.ts";
import type { Scope } from "../secrets/scope.ts";
import { Scrubber } from "./scrubber.ts";
import type { SecretSearch } from "./secret-search.ts";
import type { RulesOf } from "./targets.ts";

export interface ArchiveScrub {
  scope: Scope;
  search: SecretSearch;
  rulesOf: RulesOf;
  problems: SourceProblem[];
}

/** What an archive holds of the secrets. */
export interface Soiled {
  /** The hashes of the files that hold one. */
  files: Set<string>;
  /** How many states have such a file, or a secret in their summary. */
  states: number;
}

export async function soiledIn(archive: Archive, { scope, search, rulesOf, problems }: ArchiveScrub): Promise<Soiled> {
  const soiled: Soiled = { files: new Set(), states: 0 };
  for (const key of (await archive.sessions()).filter((one) => isInScope(scope, one))) {
    const states = await archive.states(key);
    const scrubber = new Scrubber(search, rulesOf(key.agent));
    const done = new Set<string>();
    for (const { file, bytes, starts } of archivedFiles(archive, states, (sha256) => done.has(sha256))) {
      done.add(file.sha256);
      try {
        if ((await scrubber.countIn(bytes, file.name)) > 0) soiled.files.add(file.sha256);
        else for (const sha256 of starts) done.add(sha256);
      } catch (error) {
        problems.push(problemAt(`${file.name} in ${archive.location}`, error));
      }
    }
    const isSoiled = (state: SessionState): boolean =>
      state.files.some(({ sha256 }) => soiled.files.has(sha256)) || !!scrubbedSummary(state, search);
    soiled.states += states.filter(isSoiled).length;
  }
  return soiled;
}

/** Replaces the states that hold a secret. */
export async function scrubArchive(archive: Archive, how: ArchiveScrub): Promise<void> {
  const { scope, search, rulesOf } = how;
  const soiled = await soiledIn(archive, how);
  await archive.rewrite(async (state) => {
    if (!isInScope(scope, state)) return undefined;
    const scrubber = (): Scrubber => new Scrubber(search, rulesOf(state.agent));
    const summary = scrubbedSummary(state, search);
    const files = state.files
      .filter(({ sha256 }) => soiled.files.has(sha256))
      .map((file) => [file, () => scrubber().file(archive.read(state, file), file.name)] as const);
    return summary || files.length > 0 ? { summary, files: new Map(files) } : undefined;
  });
}

function scrubbedSummary({ summary }: SessionState, search: SecretSearch): SessionState["summary"] | undefined {
  const scrubbed = new Scrubber(search).lines(Buffer.from(JSON.stringify(summary)));
  return scrubbed && JSON.parse(scrubbed.toString());
}
