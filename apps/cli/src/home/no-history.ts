import { findSessions } from "@baton/session-service";
import type { Host } from "../host.ts";
import { shortPath } from "../tui/layout.ts";
import { counted } from "../ui/wording.ts";

/** For a project with no session: where Baton looked, and what to do next. */
export async function describeNoHistory(host: Host): Promise<string> {
  const [everywhere, hidden] = [await findSessions(host, { all: true }), await findSessions(host, { hidden: true })];
  for (const problem of everywhere.problems) host.notify({ kind: "problem", problem });
  const agents = host.agents.filter(({ name }) => !host.sessionDir || name === "baton");
  const places = agents.map(({ name, label = name, folders }) => {
    const folder = folders?.(host)[0]?.path;
    return folder ? shortPath(folder) : `${label}'s database`;
  });
  const elsewhere = [
    `Other projects have ${counted(everywhere.total, "session")}: /resume, then Tab, lists them.`,
    "If this folder was moved, run: baton relink OLD",
  ];
  const nowhere = [
    "Once you have worked here with any of these agents, baton opens on its sessions.",
    "To bring some from another machine, run: baton restore --all --from PLACE",
  ];
  return [
    `No sessions of ${shortPath(host.cwd)} yet. Baton looked in ${places.join(", ")}.`,
    ...(hidden.total > 0 ? [`To see ${counted(hidden.total, "hidden session")}, run: baton list --hidden`] : []),
    ...(everywhere.total > 0 ? elsewhere : nowhere),
  ].join("\n");
}
