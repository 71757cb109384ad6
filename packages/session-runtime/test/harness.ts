import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMemoryLog, SessionStore } from "@baton/session-store";
import { assistant, scratchDir, sessionText, user } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { SessionEvents, SessionRuntime } from "../src/index.ts";

const EVENTS = ["before_fork", "before_switch", "shutdown", "start", "switch", "branch", "tree"];

/** A runtime over a recording agent. `failures` maps a step's name in the trace to how many times it should throw. */
export async function startRuntime({ inMemory = false, models = ["current"] } = {}) {
  const cwd = scratchDir();
  const store = new SessionStore({ agentDir: scratchDir(), terminal: "test" });
  const trace: string[] = [];
  const heard: Record<string, unknown>[] = [];
  const failures = new Map<string, number>();
  const step = (name: string) => {
    trace.push(name);
    const left = failures.get(name);
    if (!left) return;
    failures.set(name, left - 1);
    throw new Error(`${name} broke`);
  };

  const factory = ({ log, cwd }) => {
    step("factory");
    const listeners = new Set<(event: string) => void>();
    const session = {
      isStreaming: false,
      disposed: false,
      model: undefined,
      say(text) {
        log.append(user(text));
        for (const listener of listeners) listener(text);
      },
      setSessionId(id) {
        step("setSessionId");
        session.id = id;
      },
      replaceMessages(context) {
        step("replaceMessages");
        session.context = context;
      },
      restoreModel(model) {
        step("restoreModel");
        if (models.includes(model.modelId)) session.model = model;
        return session.model === model;
      },
      restoreThinkingLevel(level) {
        step("restoreThinkingLevel");
        session.thinkingLevel = level;
      },
      subscribe(listener) {
        step("connect");
        listeners.add(listener);
        return () => {
          listeners.delete(listener);
          trace.push("detach");
        };
      },
      async abort() {
        step("abort");
        if (session.isStreaming) log.append(assistant("partial", { stopReason: "aborted" }));
        session.isStreaming = false;
      },
      clearQueues: () => step("clearQueues"),
      dispose() {
        session.disposed = true;
        step("dispose");
      },
    };
    return { session, services: { cwd } };
  };

  const events = new SessionEvents();
  for (const name of EVENTS) {
    events.on(`session_${name}`, (event) => {
      heard.push(event);
      step(event.type);
    });
  }
  const log = inMemory ? createMemoryLog(cwd) : store.create(cwd);
  const overrides = { model: { provider: "p", modelId: "current" } };
  const runtime = await SessionRuntime.start({ store, log, cwd, factory, events, overrides });
  onTestFinished(() => runtime.close());
  runtime.setBeforeSessionInvalidate(() => step("invalidate"));
  runtime.setRebindSession(() => step("rebind"));
  const received: string[] = [];
  runtime.subscribe((event) => received.push(event));
  const startup = heard.splice(0);
  trace.length = 0;

  return {
    runtime,
    store,
    cwd,
    trace,
    heard,
    startup,
    failures,
    received,
    texts: () => runtime.session.context.messages.map(({ message }) => message.summary ?? message.content),
    storedFiles: () => readdirSync(store.folderFor(cwd)).filter((name) => !name.endsWith(".lock")),
    fileOf(bodies, fields = {}) {
      const path = join(scratchDir(), "other.jsonl");
      writeFileSync(path, sessionText(bodies, { cwd, ...fields }));
      return path;
    },
  };
}
