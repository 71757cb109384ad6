import { parseSession } from "@baton/session-format";
import { sessionText } from "@baton/test-support";
import { renderPage } from "../src/index.ts";

export const sessionOf = (bodies, header?) => parseSession(sessionText(bodies, header));

export async function pageOf(session, options?) {
  const parts = [];
  for await (const part of renderPage(session, options)) parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}
