import { rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { runsFolder } from "@baton/session-backup";
import type { Addition, Feature, SourceProblem } from "@baton/session-import";
import { describeCause } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import type { Service } from "../service.ts";
import { type AgentConnection, connectionsOf } from "./connections.ts";
import { added, isSelfEvident, presenceOf, removed } from "./edits.ts";
import { LAUNCHER, launcherPath, launcherText, launcherWord } from "./kit.ts";
import { placeOf, type Receipt, readReceipts, writeReceipts } from "./receipts.ts";
import { assertWritable, firstMissingFolder, readText, removeFolders, targetOf, writeText } from "./settings-file.ts";

export interface SetupOptions {
  /** By default those that are installed, or with `remove` all. */
  agents?: readonly string[];
  remove?: boolean;
  /** The command that runs Baton. */
  program: readonly string[];
}

export interface SetupChange {
  path: string;
  action: "create" | "change" | "delete";
  /** What goes in, or comes out. Nothing else of the file changes. */
  entries: Addition[];
}

export interface SetupPlan {
  remove: boolean;
  changes: SetupChange[];
  agents: (Pick<AgentConnection, "agent" | "label" | "lacks" | "steps" | "notes"> & { gets: Feature[] })[];
  /** The user's own entries under Baton's name, which stay. */
  kept: Addition[];
  /** The files that are left alone, since they do not parse or cannot be written. */
  problems: SourceProblem[];
}

/** One file's additions, each with the agents that want it. */
type Wanted = Map<string, Receipt>;

/** What connecting Baton to the agents would change. `apply` makes those edits, in the files as they are by then. */
export async function planSetup(
  service: Service,
  options: SetupOptions,
): Promise<SetupPlan & { apply(): Promise<SetupPlan> }> {
  const { agents: names = [], remove = false, program } = options;
  if (process.platform === "win32" || service.sessionDir) {
    const reason = service.sessionDir
      ? "takes no --session-dir"
      : "needs a POSIX shell, and so does not run on Windows";
    throw new SessionServiceError("bad-options", `baton setup ${reason}.`);
  }
  const all = await connectionsOf(service, names);
  const chosen = all.filter(({ isInstalled }) => isInstalled || remove || names.length > 0);
  if (chosen.length === 0) {
    const message = `Found none of ${all.map(({ label }) => label).join(", ")}. To set one up all the same, name it: baton setup ${all[0]?.agent}`;
    throw new SessionServiceError("bad-options", message);
  }
  const launcher: Addition = {
    kind: "file",
    path: launcherPath(service),
    gives: [],
    text: launcherText(service, program),
  };
  const withLauncher = (one: AgentConnection): AgentConnection => ({ ...one, additions: [launcher, ...one.additions] });
  const isChosen = ({ agent }: AgentConnection): boolean => chosen.some((one) => one.agent === agent);
  const others = remove ? (await connectionsOf(service)).filter((one) => one.isConnected && !isChosen(one)) : [];
  const job = { connections: chosen.map(withLauncher), others: others.map(withLauncher), remove };
  return {
    ...(await carryOut(service, job, false)),
    apply: () => carryOut(service, job, true),
  };
}

async function carryOut(
  service: Service,
  { connections, others, remove }: { connections: AgentConnection[]; others: AgentConnection[]; remove: boolean },
  writes: boolean,
): Promise<SetupPlan> {
  const receipts = new Map(readReceipts(service).map((receipt) => [placeOf(receipt.addition), receipt]));
  // What the agents that stay connected share with these is known even if the record of it is lost.
  for (const { agent, additions } of others) {
    for (const addition of additions.filter(({ kind }) => kind === "file")) {
      const old = receipts.get(placeOf(addition));
      receipts.set(placeOf(addition), { addition, ...old, agents: [...new Set([...(old?.agents ?? []), agent])] });
    }
  }
  const files = new Map<string, Wanted>();
  const want = (agent: string, addition: Addition): void => {
    const path = [...files.keys()].find((known) => targetOf(known) === targetOf(addition.path)) ?? addition.path;
    const wanted = files.get(path) ?? (new Map() as Wanted);
    const agents = [...new Set([...(wanted.get(placeOf(addition))?.agents ?? []), agent])];
    files.set(path, wanted.set(placeOf(addition), { agents, addition }));
  };
  for (const { agent, additions } of connections) {
    // An earlier setup may have written to another folder, or other entries.
    for (const { agents, addition } of remove ? receipts.values() : [])
      if (agents.includes(agent)) want(agent, addition);
    for (const addition of additions) want(agent, addition);
  }

  const plan: SetupPlan = { remove, changes: [], agents: [], kept: [], problems: [] };
  // The launcher is there before anything names it, and goes last.
  for (const [path, wanted] of remove ? [...files].reverse() : files) {
    try {
      const before = readText(path);
      const hasNothingOfBaton = !before?.includes("baton") && ![...wanted.keys()].some((place) => receipts.has(place));
      if (remove && hasNothingOfBaton) continue;
      const next = new Map(receipts);
      const { text, entries } = (remove ? takeOut : putIn)(before, wanted, next, plan.kept, launcherWord(service));
      if (text !== before) {
        assertWritable(path);
        if (writes) await writeText(path, text);
        plan.changes.push({
          path,
          action: before === undefined ? "create" : text === undefined ? "delete" : "change",
          entries,
        });
      }
      for (const place of wanted.keys()) {
        const [old, now] = [receipts.get(place), next.get(place)];
        if (writes && !now && old?.folder) await removeFolders(path, old.folder);
        if (now) receipts.set(place, now);
        else receipts.delete(place);
      }
    } catch (error) {
      plan.problems.push({ place: path, cause: describeCause(error), remedy: "Mend it, and run this again." });
      if (path === launcherPath(service) && !remove) return plan;
    }
  }
  if (writes) await writeReceipts(service, [...receipts.values()]);
  if (writes && remove && receipts.size === 0) await forgetRuns(service);

  const isMade = ({ path }: Addition): boolean => !plan.problems.some(({ place }) => place === path);
  plan.agents = connections.map(({ agent, label, lacks, steps, notes, additions }) => {
    const features = [...new Set(additions.flatMap(({ gives }) => gives))];
    const gets = features.filter((feature) => additions.every((one) => !one.gives.includes(feature) || isMade(one)));
    return remove ? { agent, label, gets: [] } : { agent, label, gets, lacks, steps, notes };
  });
  return plan;
}

type Edit = (
  text: string | undefined,
  wanted: Wanted,
  receipts: Map<string, Receipt>,
  kept: Addition[],
  launcher: string,
) => { text: string | undefined; entries: Addition[] };

const putIn: Edit = (original, wanted, receipts, kept, launcher) => {
  let text = original;
  const entries: Addition[] = [];
  for (const [place, { agents, addition }] of wanted) {
    const old = receipts.get(place);
    const found = presenceOf(text, addition, launcher);
    // Another version of Baton wrote it with other options.
    const presence = found === "present" && old && !isDeepStrictEqual(old.addition, addition) ? "outdated" : found;
    const receipt: Receipt = { ...old, agents: [...new Set([...(old?.agents ?? []), ...agents])], addition };
    const isUsers = presence === "handmade" || presence === "taken";
    if (isUsers) kept.push(addition);
    if (isUsers || (presence === "present" && !old && !isSelfEvident(addition))) continue;
    if (presence !== "present") {
      const made = added(presence === "outdated" ? removed(text as string, addition, old?.before) : text, addition);
      text = made.text;
      entries.push(addition);
      receipt.before = made.before;
      receipt.folder ??= firstMissingFolder(addition.path);
    }
    receipts.set(place, receipt);
  }
  return { text, entries };
};

const takeOut: Edit = (original, wanted, receipts, _, launcher) => {
  let text = original;
  const entries: Addition[] = [];
  // With the record lost, a plain entry is Baton's if it stands beside those that name the launcher.
  const isRecordLost = text?.includes(LAUNCHER) && ![...wanted.keys()].some((place) => receipts.has(place));
  // The last first, since the first made what holds the others.
  for (const [place, { agents, addition }] of [...wanted].reverse()) {
    const old = receipts.get(place);
    const others = old?.agents.filter((agent) => !agents.includes(agent)) ?? [];
    if (old && others.length > 0) {
      receipts.set(place, { ...old, agents: others });
      continue;
    }
    receipts.delete(place);
    const presence = presenceOf(text, addition, launcher);
    if ((presence !== "present" && presence !== "outdated") || !(old || isRecordLost || isSelfEvident(addition)))
      continue;
    text = removed(text as string, addition, old?.before);
    entries.unshift(addition);
  }
  return { text, entries };
};

async function forgetRuns({ agentDir }: Service): Promise<void> {
  for (const job of ["turn", "compacted", "latest"]) await rm(`${runsFolder(agentDir)}/${job}`, { force: true });
  await removeFolders(`${runsFolder(agentDir)}/turn`, runsFolder(agentDir));
}
