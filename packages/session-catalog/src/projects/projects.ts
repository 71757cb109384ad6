import { isAbsolute, relative, sep } from "node:path";
import type { Places, SessionSummary } from "@baton/session-import";
import { SessionCatalogError } from "../errors.ts";
import { type Claimant, heaviestFirst, settleClaims } from "./claims.ts";
import type { KnownCommits } from "./commit-lookup.ts";
import type { Evidence } from "./evidence.ts";
import { type Location, locate } from "./location.ts";
import { movedPath, type Relink } from "./relinks.ts";
import { remoteName } from "./remote.ts";
import { keyOf, Repositories } from "./repositories.ts";

type Session = Pick<SessionSummary, "id" | "cwd"> & Partial<SessionSummary>;

interface Settled {
  claims: Map<Claimant, string>;
  /** How each repository is shown. */
  names: Map<string, string>;
  /** The answers of `named`. */
  asked: Map<string, string>;
}

/** A subagent's evidence is its parent's too. */
const claimKey = ({ id, cwd, isSubagent, parentSession }: Session): string =>
  `${isSubagent ? parentSession : id} ${cwd}`;

/**
 * Says which project a session belongs to: that of its folder, or if that is not here, the one that the evidence names.
 * An answer can change with each folder and session that is added.
 */
export class Projects {
  readonly #relinks: Relink[];
  readonly #locations = new Map<string, Location>();
  readonly #repositories = new Repositories();
  readonly #claimants = new Map<string, Claimant>();
  #cloneWith = new Map<string, string>();
  #settled: Settled | undefined;

  constructor(relinks: Relink[]) {
    this.#relinks = relinks;
  }

  /** Where the folder that a session recorded is now. */
  locate(recorded: string): Location {
    let location = this.#locations.get(recorded);
    if (!location) {
      const moved = movedPath(recorded, this.#relinks);
      // Another system's path, or none, names no folder here.
      location = isAbsolute(moved) ? this.addFolder(moved) : { folder: moved, exists: false, root: moved };
      this.#locations.set(recorded, location);
    }
    return location;
  }

  addFolder(path: string): Location {
    const location = locate(path);
    if (this.#repositories.add(location)) this.#settled = undefined;
    return location;
  }

  /** Whether only evidence can tell a session's project. */
  isAway({ cwd }: Session): boolean {
    return cwd !== "" && !this.locate(cwd).exists;
  }

  hasEvidence(session: Session): boolean {
    return !!this.#claimants.get(claimKey(session))?.evidence.length;
  }

  addSession(session: Session, evidence: Evidence | undefined): void {
    if (!this.isAway(session)) return;
    const time = Date.parse(session.created ?? "") || 0;
    const claimant = this.#claimants.get(claimKey(session)) ?? { cwd: session.cwd, time, evidence: [] };
    if (evidence) claimant.evidence.push(evidence);
    this.#claimants.set(claimKey(session), claimant);
    this.#settled = undefined;
  }

  /** Finds the clones that have the commits of the sessions which no remote ties to one. Gives what to pass next time. */
  async lookUpCommits(known: KnownCommits, env: Places["env"]): Promise<KnownCommits> {
    // A clone in which Baton once ran keeps its sessions, wherever Baton runs now.
    for (const root of Object.keys(known)) this.addFolder(root);
    const commits = [...this.#claimants.values()]
      .filter((claimant) => !heaviestFirst(claimant, "remotes").some((remote) => this.#repositories.idOf(remote)))
      .flatMap(({ evidence }) => evidence.flatMap(({ made, seen }) => [...made, ...seen]));
    if (commits.length === 0) return known;
    const { lookUpCommits } = await import("./commit-lookup.ts");
    const answers = await lookUpCommits(this.#repositories.gitDirs, [...new Set(commits)], known, env);
    // Of two that have a commit the later counts, and that is one with a remote.
    const hasRemote = (root: string): number => Number(!isAbsolute(this.#repositories.idOf(root) ?? root));
    const roots = Object.keys(answers)
      .sort()
      .sort((a, b) => hasRemote(a) - hasRemote(b));
    this.#cloneWith = new Map(
      roots.flatMap((root) => answers[root]?.found.map((commit) => [commit, root] as const) ?? []),
    );
    this.#settled = undefined;
    return roots.every((root) => answers[root] === known[root]) ? known : answers;
  }

  /** `owner/name`, or for a project with no remote its folder. */
  of(session: Session): string {
    return this.#nameOf(this.#idOf(session));
  }

  /** `host/owner/name`, if the session's project has a remote. */
  remoteOf(session: Session): string | undefined {
    const id = this.#idOf(session);
    return this.#settle().names.has(id) ? id : undefined;
  }

  /** Whether its evidence names a repository. */
  isClaimed(session: Session): boolean {
    return this.#claimOf(session) !== undefined;
  }

  /** Where the session's folder was relinked to, and its path from the top of its clone, with `/`. */
  placeOf({ cwd }: Session): { movedTo?: string; subfolder?: string } {
    const { folder, exists, checkout } = this.locate(cwd);
    return {
      movedTo: movedPath(cwd, this.#relinks) === cwd ? undefined : folder,
      subfolder: exists && checkout ? relative(checkout, folder).replaceAll(sep, "/") : undefined,
    };
  }

  /** The project that a user means by any of its folders, a remote's URL, `owner/name`, or a name that only one has. */
  named(text: string): string {
    const name = this.#settle().asked.get(text) ?? this.#lookUp(text);
    this.#settle().asked.set(text, name);
    return name;
  }

  #lookUp(text: string): string {
    if (isAbsolute(text) || /^[A-Za-z]:[\\/]/.test(text)) {
      const known = this.#locations.get(text);
      const there = known?.exists === false && [...this.#claimants.values()].find(({ cwd }) => cwd === text);
      const claim = there && this.#settle().claims.get(there);
      return this.#nameOf(claim || this.#idAt(isAbsolute(text) ? this.addFolder(text) : this.locate(text)));
    }
    const end = `/${keyOf(remoteName(text) ?? text)}`;
    const claimed = Array.from(this.#settle().claims.values(), (id): [string, string] => [keyOf(id), id]);
    const ids = [...this.#repositories.ids, ...claimed].flatMap(([key, id]) => (`/${key}`.endsWith(end) ? id : []));
    const names = [...new Set(ids.map((id) => this.#nameOf(id)))];
    if (names.length < 2) return names[0] ?? text;
    const exact = names.find((name) => keyOf(name) === keyOf(text));
    if (exact) return exact;
    throw new SessionCatalogError("ambiguous-project", `'${text}' could be any of: ${names.sort().join(", ")}`);
  }

  /** The main folders of a project's clones on this machine. */
  clonesOf(project: string): string[] {
    const roots = [...this.#repositories.gitDirs.keys()];
    return roots.filter((root) => this.#nameOf(this.#repositories.idOf(root) as string) === project);
  }

  #idOf(session: Session): string {
    return this.#claimOf(session) ?? this.#idAt(this.locate(session.cwd));
  }

  #claimOf(session: Session): string | undefined {
    const claimant = this.locate(session.cwd).exists ? undefined : this.#claimants.get(claimKey(session));
    return claimant && this.#settle().claims.get(claimant);
  }

  #idAt({ root, gitDir }: Location): string {
    return (gitDir && this.#repositories.idOf(root)) || root;
  }

  #nameOf(id: string): string {
    return this.#settle().names.get(id) ?? id;
  }

  /** The host is left out of a name, unless two projects would then have the same. */
  #settle(): Settled {
    if (this.#settled) return this.#settled;
    const claims = settleClaims([...this.#claimants.values()], this.#repositories, this.#cloneWith);
    const remotes = [...new Set([...this.#repositories.ids.values(), ...claims.values()])].filter(
      (id) => !isAbsolute(id),
    );
    const short = (id: string): string => id.slice(id.indexOf("/") + 1);
    const isShared = (id: string): boolean =>
      remotes.some((other) => other !== id && keyOf(short(other)) === keyOf(short(id)));
    this.#settled = {
      claims,
      names: new Map(remotes.map((id) => [id, isShared(id) ? id : short(id)])),
      asked: new Map(),
    };
    return this.#settled;
  }
}
