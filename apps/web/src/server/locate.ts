import { locateSession, type Service } from "@baton/session-service";
import type { SessionKey } from "@baton/session-store";

/** A route's parts. For a member's copy, `agent` is AGENT@AUTHOR, since two members can have one id. */
export interface SessionName {
  agent: string;
  id: string;
}

export function locate(service: Service, name: SessionName): Promise<Required<SessionKey>> {
  const [agent = "", author] = name.agent.split(/@(.*)/s);
  return locateSession(service, { agent, id: name.id, author });
}
