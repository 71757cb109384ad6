import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildContext, parseSession } from "@baton/session-format";
import { isFolder } from "@baton/session-store";
import { scratchDir, sessionText } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { AGENTS, openSession, writeHandoff } from "../src/index.ts";

export const TARGETS = AGENTS.flatMap(({ name, writer }) => (writer ? name : []));

export const writerOf = (agent) => AGENTS.find(({ name }) => name === agent).writer();

export const sessionOf = (bodies, header = {}) => parseSession(sessionText(bodies, header));

export const filesUnder = (folder) => readdirSync(folder, { recursive: true }).sort();

export function placesIn(home = scratchDir(), env = {}) {
  // With no opencode on PATH, its session is left as a file.
  return { home, agentDir: join(home, "agent"), env: { PATH: home, ...env } };
}

/** Hands off, and reads the new session back with Baton's own reader. */
export async function handOff(session, agent, options = {}) {
  const places = options.places ?? placesIn();
  const all = { from: "pi", places, cwd: isFolder(session.header.cwd) ? session.header.cwd : places.home, ...options };
  const handoff = await writeHandoff(session, await writerOf(agent), all);
  const opened = await openSession(handoff.path);
  onTestFinished(opened.close);
  return { ...handoff, session: opened.session, messages: buildContext(opened.session).messages };
}
