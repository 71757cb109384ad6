import type { SetupKit } from "../setup.ts";

/**
 * One plug-in for both versions: 1 calls `server`, and 2 calls `setup`. The brief goes into each request and never into
 * the session, where it would pass for the user's words.
 */
export const pluginText = (kit: SetupKit): string => `// ${kit.notice}
// It backs up after each turn, and gives the model back what a compaction dropped.
import { execFile, spawn } from "node:child_process";

const TURN = ${JSON.stringify(kit.hook("turn").words)};
const COMPACTED = ${JSON.stringify(kit.hook("compacted").words)};
const BRIEF_TIMEOUT_MS = 15000;
const TURN_ENDS = ["session.execution.succeeded", "session.execution.failed", "session.execution.interrupted"];

/** Nothing that goes wrong here may reach opencode. */
const quiet = (work) => async (...args) => {
  try {
    return await work(...args);
  } catch {}
};

const backUp = quiet(() => {
  spawn(TURN[0], TURN.slice(1), { cwd: "/", detached: true, stdio: "ignore" }).on("error", () => {}).unref();
});

const askBaton = quiet(async (session_id, cwd, isSubagent) => {
  if (await isSubagent(session_id)) return;
  return new Promise((resolve) => {
    const options = { cwd, timeout: BRIEF_TIMEOUT_MS, killSignal: "SIGKILL" };
    const child = execFile(COMPACTED[0], COMPACTED.slice(1), options, (error, text) => resolve(error ? "" : text.trim()));
    child.stdin.on("error", () => {}).end(JSON.stringify({ session_id }));
  });
});

/** Baton is asked once for each compaction, even if it fails. */
function briefsIn(folder, isSubagent) {
  const known = new Map();
  return (session, compaction) => {
    if (known.get(session)?.compaction !== compaction)
      known.set(session, { compaction, brief: askBaton(session, folder, isSubagent) });
    return known.get(session).brief;
  };
}

async function server(input) {
  const isSubagent = async (id) => (await input.client.session.get({ path: { id } })).data?.parentID;
  const briefOf = briefsIn(input?.directory, isSubagent);
  return {
    event: quiet(({ event }) => event.type === "session.idle" && backUp()),
    "experimental.chat.messages.transform": quiet(async (_, { messages }) => {
      const summary = messages.findLast(({ info }) => info.summary === true && info.finish && !info.error)?.info;
      const text = summary && (await briefOf(summary.sessionID, summary.id));
      if (!text) return;
      // Not in a message of its own, which opencode would take for the latest prompt.
      const at = messages.findIndex(({ info }) => info.id === summary.parentID);
      const { info, parts } = messages[at];
      const part = { id: "prt_baton", sessionID: info.sessionID, messageID: info.id, type: "text", synthetic: true, text };
      messages[at] = { info, parts: [part, ...parts] };
    }),
  };
}

const setup = quiet(async (context) => {
  const isSubagent = async (sessionID) => (await context.session.get({ sessionID })).parentID;
  const briefOf = briefsIn(context.location.directory, isSubagent);
  const addBrief = quiet(async ({ sessionID, messages }) => {
    const stored = await context.session.context({ sessionID });
    const last = stored.findLastIndex(({ type, status }) => type === "compaction" && status === "completed");
    const text = last >= 0 && (await briefOf(sessionID, stored[last].id));
    if (!text) return;
    // A provider's own compaction has no message to go by, so the place is before what came after it.
    const later = new Set(stored.slice(last + 1).map(({ id }) => id));
    const at = messages.findIndex(({ id }) => later.has(id));
    messages.splice(at < 0 ? messages.length : at, 0, { role: "user", content: [{ type: "text", text }] });
  });
  await context.session.hook("context", addBrief);

  const stop = new AbortController();
  quiet(async () => {
    for await (const { type } of context.event.subscribe({ types: TURN_ENDS, signal: stop.signal }))
      if (TURN_ENDS.includes(type)) backUp();
  })();
  return () => stop.abort();
});

export default { id: "baton", server, setup };
`;
