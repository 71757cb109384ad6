import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { messageOf, systemCode, writeWholeFile } from "@baton/session-store";
import * as z from "zod/mini";
import { SessionTeamError } from "./errors.ts";

const FILE = "membership.json";

const storedSchema = z.looseObject({
  /** Without a password. */
  url: z.string(),
  role: z.string(),
  /** The repository's. `origin` comes first. Members see each other's sessions if they have one in common. */
  remotes: z.array(z.string()),
  /** The clone in which the members' sessions are shown to have run. */
  root: z.string(),
  /** Set once the team has been left: the ids of the sessions that stayed with it. */
  left: z.optional(z.array(z.string())),
});

/** What ties a repository on this machine to a team space. All that is kept of the team lies in `folder`. */
export type Membership = Pick<z.infer<typeof storedSchema>, "url" | "role" | "remotes" | "root" | "left"> & {
  folder: string;
};

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** A remote as the team knows it. One that is a folder could name its user, and so is hashed. */
export const teamRemote = (name: string): string => (isAbsolute(name) ? `folder:${hashOf(name)}` : name.toLowerCase());

export const newFolder = (teamsDir: string, url: string, remotes: readonly string[]): string =>
  join(teamsDir, hashOf(`${url} ${remotes[0]}`));

export function membershipsIn(teamsDir: string): Membership[] {
  return (orAbsent(teamsDir, () => readdirSync(teamsDir)) ?? []).flatMap((name) => {
    const folder = join(teamsDir, name);
    const path = join(folder, FILE);
    const stored = orAbsent(path, () => storedSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path)))));
    return stored ? { ...stored, folder } : [];
  });
}

export function saveMembership({ folder, ...stored }: Membership): Promise<void> {
  return writeWholeFile(join(folder, FILE), [`${JSON.stringify(stored, null, 2)}\n`]);
}

function orAbsent<Value>(path: string, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (cause) {
    if (systemCode(cause) === "ENOENT" || systemCode(cause) === "ENOTDIR") return undefined;
    const reason = systemCode(cause) ? messageOf(cause) : "it is damaged";
    throw new SessionTeamError(
      "bad-membership",
      `Cannot read ${path}: ${reason}\nDelete its folder, and join the team again.`,
      { cause },
    );
  }
}
