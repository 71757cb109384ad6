import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { lastRun } from "@baton/session-backup";
import type { Addition } from "@baton/session-import";
import { describeCause } from "@baton/session-store";
import type { Service } from "../service.ts";
import { type AgentConnection, connectionsOf } from "../setup/connections.ts";
import { isSelfEvident, presenceOf } from "../setup/edits.ts";
import { launcherPath } from "../setup/kit.ts";
import { readReceipts } from "../setup/receipts.ts";
import { readText } from "../setup/settings-file.ts";
import { fine, moment, type Topic, wrong } from "./finding.ts";

const START_TIMEOUT_MS = 20_000;
const HOOKS = { turn: "The backup after a turn", compacted: "The brief after a compaction" };

export async function setupFindings(service: Service): Promise<Topic> {
  const recorded = new Set(readReceipts(service).flatMap(({ agents }) => agents));
  const agents = (await connectionsOf(service)).map((one) => agentFindings(service, one, recorded.has(one.agent)));
  const findings = agents.flatMap(({ findings }) => findings);
  if (!agents.some(({ isSetUp }) => isSetUp)) return findings.length > 0 ? findings : [fine("No agent to set up")];
  const runs = Object.entries(HOOKS).map(([job, name]) => {
    const last = lastRun(service.agentDir, job);
    if (!last) return fine(`${name} has not run yet`);
    return last.failure
      ? wrong(
          `${name} failed on ${moment(last.time)}: ${last.failure}`,
          "Mend what it names. This clears when the hook next works.",
        )
      : fine(`${name} last worked on ${moment(last.time)}`);
  });
  return [...findings, ...(await launcherFindings(service)), ...runs];
}

function agentFindings(
  service: Service,
  connection: AgentConnection,
  isRecorded: boolean,
): { isSetUp: boolean; findings: Topic } {
  const { agent, label, isInstalled, additions, steps = [] } = connection;
  const again = `Run: baton setup ${agent}`;
  const unreadable = new Map<string, string>();
  const presenceIn = (addition: Addition): ReturnType<typeof presenceOf> | undefined => {
    try {
      return presenceOf(readText(addition.path), addition, launcherPath(service));
    } catch (error) {
      return void unreadable.set(addition.path, describeCause(error));
    }
  };
  const found = additions.map((addition) => ({ addition, presence: presenceIn(addition) }));
  const isOwn = ({ addition, presence }: (typeof found)[0]): boolean =>
    addition.kind !== "file" && isSelfEvident(addition) && (presence === "present" || presence === "outdated");
  const findings = Array.from(unreadable, ([path, cause]) =>
    wrong(`${label}: cannot read ${path}: ${cause}`, `Mend it. ${again}`),
  );
  if (!isRecorded && !found.some(isOwn))
    return { isSetUp: false, findings: isInstalled ? [fine(`${label}: not set up`, again), ...findings] : findings };

  for (const { addition, presence } of found) {
    const name = addition.kind === "file" ? addition.path : `${addition.at.join(".")} in ${addition.path}`;
    if (presence === "absent") findings.push(wrong(`${label}: Baton's ${name} is missing.`, again));
    if (presence === "outdated") findings.push(wrong(`${label}: ${name} is another Baton's.`, again));
  }
  findings.push(...steps.map((step) => wrong(`${label}: one step is left.`, step)));
  return { isSetUp: true, findings: findings.length > 0 ? findings : [fine(`${label}: set up`)] };
}

async function launcherFindings(service: Service): Promise<Topic> {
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
