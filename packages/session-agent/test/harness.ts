import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SessionRuntime } from "@baton/session-runtime";
import { SessionStore } from "@baton/session-store";
import { scratchDir } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { CodingSession, Models } from "../src/index.ts";
import { anthropicEnv } from "./mock-model.ts";

/** A runtime with a real agent and store. `text` is a session file to resume; `file` one that exists. */
export async function startAgent(mock, options = {}) {
  const { protocol = "openai", contextWindow, text, events, ...rest } = options;
  const root = options.root ?? scratchDir();
  const cwd = join(root, "project");
  mkdirSync(cwd, { recursive: true });
  const store = new SessionStore({ agentDir: join(root, "agent") });
  const file = text ? join(root, "stored.jsonl") : options.file;
  if (text) writeFileSync(file, text);

  const localServer =
    mock && protocol === "openai" ? { baseUrl: `${mock.url}/v1`, model: "mock", contextWindow } : undefined;
  const env = { PATH: process.env.PATH, ...(protocol === "anthropic" && anthropicEnv(mock)), ...options.env };
  const models = new Models({ env, localServer });
  const runtime = await SessionRuntime.start({
    store,
    log: options.log ?? (file ? await store.open(file) : store.create(cwd)),
    cwd,
    events,
    overrides: { model: models.local },
    factory: async ({ log }) => ({ session: await CodingSession.create({ ...rest, log, cwd, env, models }) }),
  });
  onTestFinished(() => runtime.close());
  const heard = [];
  runtime.subscribe((event) => heard.push(event));
  return {
    runtime,
    root,
    cwd,
    heard,
    get session() {
      return runtime.session;
    },
    entries: () => [...runtime.log.session.entries()],
    notices: () => heard.filter((event) => event.type === "notice").map((event) => event.message),
    next: (type) => new Promise((resolve) => runtime.subscribe((event) => event.type === type && resolve(event))),
  };
}
