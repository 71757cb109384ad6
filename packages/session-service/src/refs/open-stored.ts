import { closeSync, openSync, readSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { withHeader } from "@baton/session-format";
import { type OpenedSession, type OpenOptions, openSession } from "@baton/session-import";
import { codeOf, messageOf } from "@baton/session-store";
import { SessionServiceError } from "../errors.ts";
import { PARTS, type Service } from "../service.ts";
import { KEYED_PAGE, type Resolved } from "./resolve-ref.ts";

/** Opens exactly what is stored in one place: any agent's session, or an exported page. */
export function openStored(service: Service, { path, key }: Resolved, options?: OpenOptions): Promise<OpenedSession> {
  const [, file = path, fragment] = (!key && KEYED_PAGE.exec(path)) || [];
  if (!key && isMarkup(file)) return openPage(file, fragment);
  const onProblem: OpenOptions["onProblem"] = (problem) => service.notify({ kind: "problem", problem });
  const sources = [...service.agents, service[PARTS].archives];
  return openSession(key ?? file, { blobsDir: join(service.agentDir, "blobs"), onProblem, ...options }, sources);
}

/** Whether it is a plain file in Baton's own format, which is all that Baton ever appends to or repairs. */
export const isAppendable = ({ source, compressed }: OpenedSession): boolean => source === "native" && !compressed;

/** A session in Baton's own format needs no converting, so nothing has yet noted that it is `agent`'s. */
export function withOrigin(opened: OpenedSession, agent: string | undefined): OpenedSession {
  const { session, path, source } = opened;
  if (!agent || (source !== "native" && session.header.origin)) return opened;
  const origin = { source: agent, path, size: statSync(path, { throwIfNoEntry: false })?.size };
  return { ...opened, session: withHeader(session, { ...session.header, origin }) };
}

function isMarkup(path: string): boolean {
  let fd: number | undefined;
  try {
    // Opening a pipe would wait for its writer.
    if (!statSync(path).isFile()) return false;
    fd = openSync(path, "r");
    const head = Buffer.alloc(256);
    return /^\s*<(!doctype|!--|html)/i.test(head.toString("utf8", 0, readSync(fd, head)));
  } catch {
    // The session reader has the words for every cause.
    return false;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

async function openPage(path: string, fragment?: string): Promise<OpenedSession> {
  const { readPage } = await import("@baton/session-export-html");
  try {
    const session = await readPage(await readFile(path), { key: fragment });
    return { path, session, storedVersion: session.header.version, source: "native", compressed: true, close() {} };
  } catch (cause) {
    const remedy = codeOf(cause) === "key-missing" ? `\nAdd it to the file's name: ${path}#key=KEY` : "";
    throw new SessionServiceError("unreadable-page", `${path}: ${messageOf(cause)}${remedy}`, { cause, path });
  }
}
