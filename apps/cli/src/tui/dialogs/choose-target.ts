import type { Service } from "@baton/session-service";
import type { Screen } from "../screen.ts";
import { choose } from "./choose.ts";

/** The agent to hand a session off to. */
export function chooseTarget(screen: Screen, { agents }: Service): Promise<string | undefined> {
  const choices = agents.flatMap(({ name, writer }) => (writer ? { label: name, value: name } : []));
  return choose(screen, "Hand off to:", choices);
}
