// A scratch home folder with every agent's store in it.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chain, header, jsonl, scratchDir, sessionText, user } from "@baton/test-support";
import { onTestFinished, vi } from "vitest";
import { SessionCatalog } from "../src/index.ts";

const TIME = "2026-03-01T09:00:00.000Z";

export const nativeText = (id, prompt, fields = {}) => sessionText([user(prompt)], { id, ...fields });

export const ompText = (id, bodies) =>
  jsonl([{ type: "title", v: 1, title: "", pad: "" }, header({ id }), ...chain(bodies)]);

export const claudeText = (sessionId, prompt, fields = {}) =>
  jsonl([
    {
      parentUuid: null,
      cwd: "/srv/app",
      sessionId,
      type: "user",
      uuid: "u1",
      timestamp: TIME,
      message: { content: prompt },
      ...fields,
    },
  ]);

export const codexText = (id, prompt, meta = {}, more = []) =>
  jsonl([
    { timestamp: TIME, type: "session_meta", payload: { id, cwd: "/srv/app", ...meta } },
    {
      type: "response_item",
      payload: { type: "message", role: "user", content: [{ type: "input_text", text: prompt }] },
    },
    ...more,
  ]);

export function scratchHome() {
  const home = scratchDir();
  // The catalog does not cache a file that was written a moment ago, so the tests look from a minute later.
  const now = () => performance.timeOrigin + performance.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  let written = 0;
  const agentDir = join(home, ".xcsh/agent");
  return {
    home,
    clock,
    agentDir,
    cacheDir: join(agentDir, "baton/catalog"),
    catalog: (options = {}) => new SessionCatalog({ agentDir, home, ...options }),
    /** Each file is newer than the one before. */
    write(name, content) {
      const path = join(home, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      utimesSync(path, 1000, 1000 + written++);
      return path;
    },
  };
}

export const OWN = ".xcsh/agent/sessions/bucket";
export const ids = (rows) => rows.map((row) => row.id);
