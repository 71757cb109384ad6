import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SessionStore } from "@baton/session-store";
import { jsonl, scratchDir, user } from "@baton/test-support";
import { createService, exportSession, importSession, resumeSession } from "../src/index.ts";

/** Claude Code records, a prompt or reply each, from the `before`th on. A minute passes between two. */
export const claudeTurns = (sessionId, cwd, texts, before = 0, start = "2026-03-01T09:00:00Z") =>
  jsonl(
    texts.map((text, index) => {
      const at = before + index;
      const type = at % 2 === 0 ? "user" : "assistant";
      const message = { id: `m${at}`, role: type, model: "claude-test", content: [{ type: "text", text }] };
      const timestamp = new Date(Date.parse(start) + at * 60_000).toISOString();
      return { parentUuid: at > 0 ? `u${at - 1}` : null, cwd, sessionId, type, message, uuid: `u${at}`, timestamp };
    }),
  );

/** A service on an empty home with one project. Call it inside a test. */
export function scratchService(options = {}) {
  const home = scratchDir();
  const cwd = join(home, "project");
  mkdirSync(cwd);
  const notices = [];
  const service = createService({ home, cwd, onNotice: (notice) => notices.push(notice), ...options });
  const store = new SessionStore(service);
  const opener = {
    open: async (path) => ({ log: await store.open(path), warnings: [] }),
    import: (source, how) => store.import(source, how),
    fork: (source) => store.fork(source, { cwd }),
  };
  function write(name, content) {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }
  async function finish({ log, warnings }, prompts) {
    for (const prompt of prompts) log.append(user(prompt));
    const text = JSON.stringify([...log.session.entries(log.session.path())]);
    log.close();
    return { header: log.session.header, text, warnings };
  }
  return {
    ...{ home, cwd, service, store, notices, write },
    claude: (id, texts) => write(`.claude/projects/p/${id}.jsonl`, claudeTurns(id, cwd, texts)),
    resume: async (ref, ...prompts) => finish(await resumeSession(service, ref, { opener }), prompts),
    import: async (path) => finish(await importSession(service, path, opener), []),
    stored: () => [...store.list()].map(({ path }) => path),
    async text(ref, format = "txt") {
      const { path } = await exportSession(service, ref, { out: `out.${format}`, force: true });
      return readFileSync(path, "utf8");
    },
  };
}
