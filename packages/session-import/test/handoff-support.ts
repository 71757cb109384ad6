import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildContext, contentText, parseSession } from "@baton/session-format";
import { isFolder } from "@baton/session-store";
import { scratchDir, sessionText } from "@baton/test-support";
import { onTestFinished } from "vitest";
import { fit } from "../src/handoff/fit.ts";
import { AGENTS, openSession, writeHandoff } from "../src/index.ts";

export const TARGETS = AGENTS.flatMap(({ name, writer }) => (writer ? name : []));

export const writerOf = (agent) => AGENTS.find(({ name }) => name === agent).writer();

export const sessionOf = (bodies, header = {}) => parseSession(sessionText(bodies, header));

export const SOURCE = { agent: "pi", id: "5e55105e55105e55", show: ["5e55105e55105e55"] };

export const fitted = async (bodies, agent = "claude-code", maxTokens = 100_000) =>
  fit(sessionOf(bodies), SOURCE, await writerOf(agent), maxTokens);

export const callsIn = (parts) => parts.flatMap((part) => part.calls ?? []);

export const textOf = (part) => part.text ?? contentText(part.content);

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

/** The start of a square PNG, which is all that is read of one. */
export function png(side = 10) {
  const bytes = Buffer.from("89504e470d0a1a0a0000000d4948445200000000000000000802000000", "hex");
  for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
  return { type: "image", data: bytes.toString("base64"), mimeType: "image/png" };
}
