import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CatalogRow, Snapshot } from "@baton/session-catalog";
import { unlessFailing, writeWholeFile } from "@baton/session-store";
import type { Membership } from "@baton/session-team";
import manifest from "../../package.json" with { type: "json" };
import type { Service } from "../service.ts";
import { maskOptions } from "../way-out/mask-options.ts";

type Digests = Record<string, [basis: string | null, digest: string] | undefined>;

const pathOf = ({ folder }: Membership): string => join(folder, "pushed.json");

const readDigests = (membership: Membership): Digests => ({
  ...unlessFailing(() => JSON.parse(readFileSync(pathOf(membership), "utf8"))),
});

/** The ids of the sessions that this machine has pushed. */
export const pushedFromHere = (membership: Membership): string[] =>
  Object.keys(readDigests(membership)).map((key) => key.slice(key.indexOf(" ") + 1));

/** Remembers the digest that masking gave each session, so that one for which nothing has changed is not read again. */
export class PushMemo {
  readonly #path: string;
  readonly #snapshot: Snapshot;
  readonly #masking: string;
  readonly #digests: Digests;

  constructor(service: Service, membership: Membership, snapshot: Snapshot) {
    this.#path = pathOf(membership);
    this.#snapshot = snapshot;
    this.#masking = JSON.stringify([manifest.version, maskOptions(service)]);
    this.#digests = readDigests(membership);
  }

  digestOf(row: CatalogRow, ancestors: CatalogRow[]): string | undefined {
    const [basis, digest] = this.#digests[`${row.source} ${row.id}`] ?? [];
    return basis && basis === this.#basisOf(row, ancestors) ? digest : undefined;
  }

  note(row: CatalogRow, ancestors: CatalogRow[], digest: string): void {
    this.#digests[`${row.source} ${row.id}`] = [this.#basisOf(row, ancestors) ?? null, digest];
  }

  save(): Promise<void> {
    return writeWholeFile(this.#path, [JSON.stringify(this.#digests)], { sync: "nothing" });
  }

  /** All that a masked copy is made from. Undefined while a file is too fresh to have a stamp. */
  #basisOf(row: CatalogRow, ancestors: CatalogRow[]): string | undefined {
    const stamps = [row, ...ancestors].flatMap(({ path }) => this.#snapshot.filesOf(path).map(({ stamp }) => stamp));
    const parts = [this.#masking, row.title, this.#snapshot.whereabouts(row).folder, ...stamps];
    return stamps.every(Boolean) ? createHash("sha256").update(parts.join("\n")).digest("base64") : undefined;
  }
}
