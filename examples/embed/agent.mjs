// Another agent on Baton's packages.
// node agent.mjs PROMPT [--share] carries on this folder's last one and forks it.
import { writeFile } from "node:fs/promises";
import { renderPage } from "@baton/session-export-html";
import { redactSession, selectShareable } from "@baton/session-redact";
import { SessionRuntime } from "@baton/session-runtime";
import { sharePage, withTemporaryPage } from "@baton/session-share";
import { SessionStore } from "@baton/session-store";

/** The runtime asks this much of an agent. This one has no model: it counts the messages that it knows. */
function countingAgent(log) {
  let messages = [];
  const record = (message) => messages.push(log.append({ type: "message", message }).message);
  return {
    prompt(text) {
      record({ role: "user", content: text, timestamp: Date.now() });
      const reply = `That makes ${messages.length + 1} messages.`;
      record({ role: "custom", customType: "count", content: reply, display: true, timestamp: Date.now() });
      log.flush();
      return reply;
    },
    replaceMessages(context) {
      messages = context.messages.map(({ message }) => message);
    },
    isStreaming: false,
    model: undefined,
    restoreModel: () => false,
    restoreThinkingLevel() {},
    setSessionId() {},
    subscribe: () => () => {},
    async abort() {},
    clearQueues() {},
    dispose() {},
  };
}

const cwd = process.cwd();
const store = new SessionStore({ agentDir: "my-agent" });
const [last] = store.list({ cwd });
const log = last ? await store.open(last.path) : store.create(cwd);
const runtime = await SessionRuntime.start({
  store,
  log,
  cwd,
  factory: ({ log }) => ({ session: countingAgent(log) }),
});

console.log(runtime.session.prompt(process.argv[2] ?? "Hello"));
await runtime.fork();
console.log(`Forked to ${runtime.log.file}`);

// This goes through my-agent/share.ts, or to a secret gist if there is no such file.
if (process.argv[3] === "--share") {
  const { session } = redactSession(selectShareable(runtime.log.session));
  const { openUrl } = await withTemporaryPage(async (page) => {
    await writeFile(page, renderPage(session));
    return sharePage(page, { agentDir: store.agentDir, env: process.env });
  });
  console.log(`Shared at ${openUrl}`);
}
await runtime.close();
