import { existsSync } from "node:fs";
import type { Addition, Connection } from "@baton/session-import";
import { describeCause } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { findProgram } from "../programs.ts";
import { placesOf, type Service } from "../service.ts";
import { isSelfEvident, type Presence, presenceOf } from "./edits.ts";
import { kitFor, launcherWord } from "./kit.ts";
import { readText } from "./settings-file.ts";

export interface AgentConnection extends Connection {
  agent: string;
  label: string;
  isInstalled: boolean;
  /** Whether the agent's settings have an entry that only setup writes. */
  isConnected: boolean;
  /** How its additions stood when it was read. */
  standings: Standing[];
}

/** How an addition stands in its file, or why that cannot be told. */
interface Standing {
  addition: Addition;
  presence?: Presence;
  fault?: string;
}

/** What each agent that can be connected would get, or each of those with these `names`. */
export async function connectionsOf(service: Service, names: readonly string[] = []): Promise<AgentConnection[]> {
  const able = service.agents.filter(({ setup }) => setup);
  const unknown = names.find((name) => !able.some((one) => one.name === name));
  if (unknown !== undefined) {
    const message = `Cannot set up '${unknown}'. The agents are: ${able.map(({ name }) => name).join(", ")}.`;
    throw new SessionServiceError("bad-options", message);
  }
  const places = placesOf(service);
  const connections: AgentConnection[] = [];
  for (const { name, label = name, setup } of able.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const rules = await setup?.();
    if (!rules) continue;
    const isInstalled = existsSync(rules.folder(places)) || rules.programs.some((one) => findProgram(service, one));
    const connection = await rules.connect(places, kitFor(service, name));
    const found = standingsOf(service, connection.additions);
    // A server that only has Baton's name must not get what was meant for Baton's, such as leave to run unasked.
    const taken = found.filter(({ presence }) => presence === "taken").map(({ addition }) => addition);
    const lost = taken.flatMap(({ gives, path }) =>
      gives.map((feature) => [feature, `another server in ${path} is named baton`]),
    );
    const lacks = { ...connection.lacks, ...Object.fromEntries(lost) };
    const standings = found.filter(({ addition }) => !addition.gives.every((feature) => feature in lacks));
    const additions = standings.map(({ addition }) => addition);
    const isConnected = found.some(
      ({ addition, presence }) =>
        addition.kind !== "file" && isSelfEvident(addition) && (presence === "present" || presence === "outdated"),
    );
    connections.push({ ...connection, agent: name, label, isInstalled, isConnected, additions, standings, lacks });
  }
  return connections;
}

export const standingsOf = (service: Service, additions: Addition[]): Standing[] =>
  additions.map((addition) => {
    try {
      return { addition, presence: presenceOf(readText(addition.path), addition, launcherWord(service)) };
    } catch (error) {
      return { addition, fault: describeCause(error) };
    }
  });
