import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { lastRun } from "@baton/session-backup";
import type { Addition, Feature } from "@baton/session-import";
import { localMoment } from "../local-time.ts";
import type { Service } from "../service.ts";
import { type AgentConnection, connectionsOf, standingsOf } from "../setup/connections.ts";
import { launcherPath } from "../setup/kit.ts";
import { readReceipts } from "../setup/receipts.ts";
import { fine, type Verdict, wrong } from "./finding.ts";

const START_TIMEOUT_MS = 20_000;
const HOOKS = [
  { job: "turn", feature: "backup", name: "The backup after a turn" },
  { job: "compacted", feature: "brief", name: "The brief after a compaction" },
] as const;

export async function setupFindings(service: Service): Promise<Verdict[]> {
  const receipts = readReceipts(service);
  const agents = (await connectionsOf(service)).map((one) => {
    const recorded = receipts.filter(({ agents, addition }) => agents.includes(one.agent) && addition.gives.length > 0);
    return agentFindings(
      service,
      one,
      recorded.map(({ addition }) => addition),
    );
  });
  const findings = agents.flatMap(({ findings }) => findings);
  if (agents.every(({ has }) => has.length === 0)) return findings.length > 0 ? findings : [fine("No agent to set up")];
  const hooks = HOOKS.filter(({ feature }) => agents.some(({ has }) => has.includes(feature)));
  const runs = hooks.map(({ job, name }) => {
    const last = lastRun(service.agentDir, job);
    if (!last) return fine(`${name} has not run yet`);
    return last.failure
      ? wrong(
          `${name} failed on ${localMoment(last.time)}: ${last.failure}`,
          "This clears when the hook next works. If it stays, mend what it names, or report it.",
        )
      : fine(`${name} last worked on ${localMoment(last.time)}`);
  });
  return [...findings, ...(await launcherFindings(service)), ...runs];
}

/** `recorded` is what setup added for the agent, which may be in a folder that only a variable names. */
function agentFindings(
  service: Service,
  connection: AgentConnection,
  recorded: Addition[],
): { has: Feature[]; findings: Verdict[] } {
  const { agent, label, isInstalled, isConnected } = connection;
  const again = `Run: baton setup ${agent}`;
  const isElsewhere =
    !isConnected && recorded.some(({ path }) => !connection.additions.some((one) => one.path === path));
  const { additions, steps = [] } = isElsewhere ? { additions: recorded, steps: [] } : connection;
  const found = isElsewhere ? standingsOf(service, recorded) : connection.standings;
  const faults = new Set(found.flatMap(({ addition, fault }) => (fault ? `${addition.path}: ${fault}` : [])));
  const findings = Array.from(faults, (fault) => wrong(`${label}: cannot read ${fault}`, `Mend it. ${again}`));
  if (!isConnected && recorded.length === 0)
    return { has: [], findings: isInstalled ? [fine(`${label}: not set up`, again), ...findings] : findings };

  for (const { addition, presence } of found) {
    const name = addition.kind === "file" ? addition.path : `${addition.at.join(".")} in ${addition.path}`;
    if (presence === "absent") findings.push(wrong(`${label}: Baton's ${name} is missing.`, again));
    if (presence === "outdated") findings.push(wrong(`${label}: ${name} is another Baton's.`, again));
  }
  if (connection.lacks?.recall)
    findings.push(wrong(`${label}: no search, as ${connection.lacks.recall}.`, `Rename that one. ${again}`));
  findings.push(...steps.map((step) => wrong(`${label}: one step is left.`, step)));
  const where = isElsewhere ? ` in ${dirname(additions[0]?.path ?? "")}` : "";
  return {
    has: additions.flatMap(({ gives }) => gives),
    findings: findings.length > 0 ? findings : [fine(`${label}: set up${where}`)],
  };
}

async function launcherFindings(service: Service): Promise<Verdict[]> {
  const path = launcherPath(service);
  try {
    await promisify(execFile)("/bin/sh", [path, "--version"], { env: service.env, timeout: START_TIMEOUT_MS });
    return [];
  } catch (error) {
    const [cause] = String(Reflect.get(Object(error), "stderr"))
      .trim()
      .split("\n");
    return [wrong(`${path} does not start Baton: ${cause || "it gave no reason"}`, "Run: baton setup")];
  }
}
