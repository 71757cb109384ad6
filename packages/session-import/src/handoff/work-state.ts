import {
  changeReader,
  contentText,
  handoffOf,
  type MessageOf,
  messagesOf,
  readTodos,
  type Session,
  type Todo,
  todosSetBy,
} from "@baton/session-format";
import { changedPaths } from "./actions.ts";
import { stateInNote, type WorkState } from "./closing-note.ts";

/** Where the work stands. It is read from the whole branch, since a compaction or an earlier hand-off hides calls. */
export function workState(session: Session): WorkState {
  const files = new Set<string>();
  const readChanges = changeReader<undefined>();
  let isUnfinished = false;
  let plan = new Map<unknown, Todo>();
  /** What each unanswered call will have done, once its result says that it succeeded. */
  const waiting = new Map<string, (result: MessageOf<"toolResult">) => void>();

  function addFiles(paths: string[]): void {
    for (const path of paths) {
      files.delete(path);
      files.add(path);
    }
  }
  function setPlan(todos: Todo[] | undefined): void {
    if (todos) plan = new Map(todos.entries());
  }
  /** Claude Code's task tools change one item at a time. */
  function changeTask(id: string, content: unknown, status: unknown): void {
    const before = plan.get(id);
    const [todo] = readTodos([{ content: content ?? before?.content, status: status ?? before?.status }]) ?? [];
    if (todo && status !== "deleted") plan.set(id, todo);
    else plan.delete(id);
  }

  for (const entry of session.entries(session.path())) {
    if (entry.type === "custom_message" && handoffOf(entry)) {
      const earlier = stateInNote(contentText(entry.content));
      addFiles(earlier.changedFiles);
      setPlan(earlier.plan);
    }
    const finished = readChanges(entry, undefined);
    if (finished) addFiles(changedPaths(finished, session.header.cwd));
    for (const message of messagesOf(entry)) {
      setPlan(todosSetBy(message));
      if (message.role === "user" || message.role === "toolResult") isUnfinished = true;
      if (message.role === "assistant") isUnfinished = (message.stopReason ?? "stop") !== "stop";
      if (message.role === "toolResult") {
        if (!message.isError) waiting.get(message.toolCallId)?.(message);
        waiting.delete(message.toolCallId);
      }
      for (const call of message.role === "assistant" ? message.content : []) {
        if (call.type !== "toolCall") continue;
        const { name } = call;
        const { taskId, subject, status } = call.arguments;
        waiting.set(call.id, ({ content }) => {
          if (name === "TaskUpdate") changeTask(String(taskId), subject, status);
          if (name === "TaskCreate")
            changeTask(/#(\w+)/.exec(contentText(content))?.[1] ?? String(subject), subject, "pending");
        });
      }
    }
  }
  return { changedFiles: [...files], plan: [...plan.values()], isUnfinished };
}
