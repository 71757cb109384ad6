import {
  argument,
  type Commit,
  CommitLog,
  changeReader,
  contentText,
  type FinishedCall,
  handoffOf,
  isAgentNote,
  isCopiedCall,
  messagesOf,
  namedPaths,
  pathFrom,
  promptText,
  readTodos,
  type Session,
  stepStatus,
  type Todo,
  todosSetBy,
  toolKind,
} from "@baton/session-format";
import { excerptOf, instructionsIn } from "./instructions.ts";
import { OpenFailure } from "./open-failure.ts";
import { isBrief } from "./own-text.ts";
import { stateIn, type WorkState } from "./state-element.ts";

/** A plan that was not touched, or a failure that was not looked at, for so long has been left behind. */
const STALE_AFTER = { turns: 3, calls: 50 };
const BRANCH_NAMED = /^(?:On branch (\S+)|Switched to (?:a new )?branch '(\S+)'|\[(\S+) [\da-f]{7,}\] )/m;

/** Where the work stands. It is read from the whole branch, since a compaction or an earlier hand-off hides calls. */
export function workState(session: Session): WorkState {
  const { cwd, gitBranches = [], repository } = session.header;
  const files = new Set<string>();
  const readChanges = changeReader<undefined>({ withCopied: true, pathsOnly: true });
  const [log, failures] = [new CommitLog(cwd), new OpenFailure()];
  const now = { turns: 0, calls: 0 };
  let [instructions, earlierCommits]: [string[], Commit[]] = [[], []];
  let [plan, planned] = [new Map<unknown, Todo>(), { ...now }];
  let isUnfinished = false;
  let branch: string | undefined;

  function addFiles(paths: string[]): void {
    for (const path of paths.filter((one) => !isAgentNote(one, cwd))) {
      files.delete(path);
      files.add(path);
    }
  }
  function setPlan(todos: Todo[] | undefined): void {
    if (todos) [plan, planned] = [new Map(todos.entries()), { ...now }];
  }
  function takeBrief(text: string): void {
    instructions = [...instructions.slice(0, 1), ...instructionsIn(text), ...instructions.slice(1)];
    const earlier = stateIn(text);
    if (!earlier) return;
    addFiles(earlier.changedFiles.toReversed());
    setPlan(earlier.plan);
    earlierCommits = earlier.commits.toReversed();
  }
  function takeCall(finished: FinishedCall<undefined>): void {
    const { call, action, result } = finished;
    now.calls++;
    addFiles(namedPaths(finished).map((path) => pathFrom(cwd, path.trim())));
    if (changeStep(plan, finished)) planned = { ...now };
    log.add(finished);
    failures.add(finished, now.turns);
    const isOwnGit = action.kind === "shell" && /^git (?!-C)/.test(action.command.replace(`cd ${cwd} && `, ""));
    const named = isOwnGit && !isCopiedCall(call) && BRANCH_NAMED.exec(contentText(result.content));
    if (named) branch = named.slice(1).find(Boolean);
  }

  for (const entry of session.entries(session.path())) {
    if (entry.type === "custom_message" && handoffOf(entry)) takeBrief(contentText(entry.content));
    const prompt = promptText(entry) ?? "";
    const said = isBrief(prompt) ? "" : excerptOf(prompt);
    if (said) instructions.push(said);
    if (said) now.turns++;
    const finished = readChanges(entry, undefined);
    if (finished) takeCall(finished);
    for (const message of messagesOf(entry)) {
      setPlan(todosSetBy(message));
      if (message.role === "user" || message.role === "toolResult") isUnfinished = true;
      if (message.role === "assistant") isUnfinished = (message.stopReason ?? "stop") !== "stop";
    }
  }
  const isStale = now.turns - planned.turns >= STALE_AFTER.turns || now.calls - planned.calls >= STALE_AFTER.calls;
  const commits = [
    ...new Map([...earlierCommits, ...log.commits].map((one) => [one.hash ?? one.subject, one])).values(),
  ];
  const latest = commits.findLast(({ elsewhere }) => !elsewhere);
  return {
    instructions,
    changedFiles: [...files].reverse(),
    plan: isStale ? [] : [...plan.values()],
    commits: commits.reverse(),
    failure: failures.since(now.turns - STALE_AFTER.turns + 1),
    // Some agents record only the branch that they started on.
    branch: branch && !gitBranches.includes(branch) ? branch : gitBranches.at(-1),
    commit: latest ? latest.hash : repository?.commit?.slice(0, 7),
    isUnfinished,
  };
}

/** Some tools change a plan one step at a time. The result of adding one gives its id, as `#3`. False for other tools. */
function changeStep(plan: Map<unknown, Todo>, { call, result }: FinishedCall<undefined>): boolean {
  const kind = toolKind(call);
  if (result.isError || (kind !== "addStep" && kind !== "changeStep")) return false;
  const title = argument(call, "stepTitle");
  const given = kind === "addStep" ? /#(\w+)/.exec(contentText(result.content))?.[1] : undefined;
  const id = String(argument(call, "stepId") ?? given ?? title);
  const before = plan.get(id);
  const status = stepStatus(call) ?? before?.status;
  const [todo] = readTodos([{ content: title ?? before?.content, status }]) ?? [];
  if (todo && status !== "deleted") plan.set(id, todo);
  else plan.delete(id);
  return true;
}
