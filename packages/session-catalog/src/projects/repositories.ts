import { isAbsolute } from "node:path";
import { type Location, remotesOf } from "./location.ts";

/** The repositories on this machine. Those that share a remote are one, which goes by its most used remote. */
export class Repositories {
  /** By main folder. */
  readonly #clones = new Map<string, { gitDir: string; names: string[] }>();
  /** For each main folder and remote, in lower case, that of the whole. */
  #ids: Map<string, string> | undefined;

  /** Whether it is in a repository that was not known. */
  add(location: Location): boolean {
    const { root, gitDir } = location;
    if (!gitDir || this.#clones.has(root)) return false;
    this.#clones.set(root, { gitDir, names: [...remotesOf(location), root] });
    this.#ids = undefined;
    return true;
  }

  get gitDirs(): Map<string, string> {
    return new Map(Array.from(this.#clones, ([root, { gitDir }]) => [root, gitDir]));
  }

  /** Takes a main folder or a remote. Undefined if no clone here has it. */
  idOf(name: string): string | undefined {
    return this.ids.get(keyOf(name));
  }

  /** Each main folder and remote that is known, in lower case, with its repository. */
  get ids(): ReadonlyMap<string, string> {
    this.#ids ??= this.#join();
    return this.#ids;
  }

  #join(): Map<string, string> {
    const groups = new Map<string, string[][]>();
    for (const { names } of this.#clones.values()) {
      const group = [names, ...[...new Set(names.map((name) => groups.get(keyOf(name)) ?? []))].flat()];
      for (const name of group.flat()) groups.set(keyOf(name), group);
    }
    return new Map(Array.from(groups, ([key, group]) => [key, bestName(group)]));
  }
}

/** Hosts ignore letter case. Folders may not. */
export const keyOf = (name: string): string => (isAbsolute(name) ? name : name.toLowerCase());

function bestName(clones: string[][]): string {
  const worthIn = (names: string[], name: string): number => {
    const at = names.map(keyOf).indexOf(keyOf(name));
    return at === -1 ? 0 : at === 0 ? 3 : 2;
  };
  const worth = (name: string): number =>
    clones.reduce((sum, names) => sum + worthIn(names, name), isAbsolute(name) ? 0 : 1e6);
  return clones.flat().sort((a, b) => worth(b) - worth(a) || (a < b ? -1 : 1))[0] as string;
}
