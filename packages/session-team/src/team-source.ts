import type { SourceProblem } from "@baton/session-import";
import {
  type Discovery,
  type OpenedSession,
  type OpenOptions,
  openSession,
  type SessionSource,
} from "@baton/session-import";
import { fetchedCopies } from "./fetch.ts";
import type { Membership } from "./membership.ts";

/** The members' sessions as a source. Each is a file in Baton's own format, which a fetch has put on this machine. */
export class TeamSource implements SessionSource {
  readonly name = "the team";
  readonly #membership: Membership;
  readonly #refresh: (() => Promise<SourceProblem | undefined>) | undefined;

  /** `refresh` may fetch before each discovery, and gives the reason why it could not. */
  constructor(membership: Membership, refresh?: () => Promise<SourceProblem | undefined>) {
    this.#membership = membership;
    this.#refresh = refresh;
  }

  async discover(): Promise<Discovery> {
    const problem = await this.#refresh?.();
    // A copy's name changes with its content.
    const sessions = fetchedCopies(this.#membership).map(({ path, modified, size }) => ({
      locator: path,
      stamp: "fetched",
      size,
      modified,
      isTeams: true,
    }));
    return { sessions, problems: problem ? [problem] : [] };
  }

  open(locator: string, options: OpenOptions): Promise<OpenedSession> {
    return openSession(locator, options);
  }
}
