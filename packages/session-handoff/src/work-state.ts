import {
  argument,
  changeReader,
  contentText,
  type FinishedCall,
  handoffOf,
  messagesOf,
  namedPaths,
  pathFrom,
  readTodos,
  type Session,
  stepStatus,
  type Todo,
  todosSetBy,
  toolKind,
} from "@baton/session-format";
import { stateIn, type WorkState } from "./state-element.ts";

/** Where the work stands. It is read from the whole branch, since a compaction or an earlier hand-off hides calls. */
export function workState(session: Session): WorkState {
  const files = new Set<string>();
  const readChanges = changeReader<undefined>({ withCopied: true, pathsOnly: true });
  let isUnfinished = false;
  let plan = new Map<unknown, Todo>();

  function addFiles(paths: string[]): void {
    for (const path of paths) {
      files.delete(path);
      files.add(path);
    }
  }
  function setPlan(todos: Todo[] | undefined): void {
    if (todos) plan = new Map(todos.entries());
  }

  for (const entry of session.entries(session.path())) {
    const earlier = entry.type === "custom_message" && handoffOf(entry) && stateIn(contentText(entry.content));
    if (earlier) {
      addFiles(earlier.changedFiles.toReversed());
      setPlan(earlier.plan);
    }
    const finished = readChanges(entry, undefined);
    if (finished) {
      addFiles(namedPaths(finished).map((path) => pathFrom(session.header.cwd, path.trim())));
      changeStep(plan, finished);
    }
    for (const message of messagesOf(entry)) {
      setPlan(todosSetBy(message));
      if (message.role === "user" || message.role === "toolResult") isUnfinished = true;
      if (message.role === "assistant") isUnfinished = (message.stopReason ?? "stop") !== "stop";
    }
  }
  return { changedFiles: [...files].reverse(), plan: [...plan.values()], isUnfinished };
}

/** Some tools change a plan one step at a time. The result of adding one gives its id, as `#3`. */
function changeStep(plan: Map<unknown, Todo>, { call, result }: FinishedCall<undefined>): void {
  const kind = toolKind(call);
  if (result.isError || (kind !== "addStep" && kind !== "changeStep")) return;
  const title = argument(call, "stepTitle");
  const given = kind === "addStep" ? /#(\w+)/.exec(contentText(result.content))?.[1] : undefined;
  const id = String(argument(call, "stepId") ?? given ?? title);
  const before = plan.get(id);
  const status = stepStatus(call) ?? before?.status;
  const [todo] = readTodos([{ content: title ?? before?.content, status }]) ?? [];
  if (todo && status !== "deleted") plan.set(id, todo);
  else plan.delete(id);
}
