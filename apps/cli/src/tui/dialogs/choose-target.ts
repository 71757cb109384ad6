import { handoffTargets, type Service } from "@baton/session-service";
import type { Screen } from "../screen.ts";
import { choose } from "./choose.ts";

/** The agent to hand a session off to. */
export function chooseTarget(screen: Screen, service: Service): Promise<string | undefined> {
  const choices = handoffTargets(service).map((value) => ({ label: value, value }));
  return choose(screen, "Hand off to:", choices);
}
