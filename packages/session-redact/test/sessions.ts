import { parseSession, serializeSession } from "@baton/session-format";
import { sessionText, user } from "@baton/test-support";
import { redactSession } from "../src/index.ts";

export const sessionOf = (bodies, header?) => parseSession(Buffer.from(sessionText(bodies, header)));
export const textOf = (session) => Buffer.concat([...serializeSession(session)]).toString();

/** What becomes of a prompt. */
export function masked(text: string, options = {}) {
  const { session } = redactSession(sessionOf([user(text)]), options);
  return session.entry(session.nodes[0]).message.content;
}
