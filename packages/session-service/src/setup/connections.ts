import { existsSync } from "node:fs";
import type { Connection } from "@baton/session-import";
import { SessionServiceError } from "../errors.ts";
import { findProgram } from "../programs.ts";
import { placesOf, type Service } from "../service.ts";
import { kitFor } from "./kit.ts";

export interface AgentConnection extends Connection {
  agent: string;
  label: string;
  isInstalled: boolean;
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
    connections.push({ agent: name, label, isInstalled, ...(await rules.connect(places, kitFor(service, name))) });
  }
  return connections;
}
