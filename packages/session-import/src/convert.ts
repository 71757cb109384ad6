import { derivedId, FORMAT_VERSION, type Session, type SessionHeader } from "@baton/session-format";
import { assemble } from "./assemble.ts";
import { sessionOf } from "./lazy-session.ts";
import type { Chunks, ImportOptions } from "./reader-input.ts";
import { attachSubagents } from "./subagents.ts";
import type { Reader, Transcript } from "./transcript.ts";

/** An id ends up in file names and in commands that users paste. */
const SAFE_ID = /^\w[\w.-]{0,127}$/;

export async function convert(source: string, read: Reader, chunks: Chunks, options: ImportOptions): Promise<Session> {
  let bytes = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const transcript = await read(counted(), options);
  const id = sessionId(transcript, options.path);
  await attachSubagents(transcript, id, read, options);

  const title = (await options.title?.(id)) || transcript.title;
  const origin = {
    source,
    path: options.path,
    size: options.size ?? bytes,
    subagent: transcript.isSubagent || undefined,
  };
  const { timestamp, cwd, parentSession, otherHeaderFields } = transcript;
  const header: SessionHeader = {
    ...{ type: "session", version: FORMAT_VERSION, id, timestamp, cwd },
    ...otherHeaderFields,
    ...(title ? { title } : {}),
    ...(parentSession ? { parentSession } : {}),
    origin,
  };
  const problems = transcript.problems.sort((a, b) => a.line - b.line);
  return sessionOf(header, assemble(transcript, id), problems);
}

function sessionId({ id, timestamp, cwd, steps }: Transcript, path = ""): string {
  if (id && SAFE_ID.test(id)) return id;
  const inName = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})[^/\\]*$/.exec(path)?.[1];
  const seed = id || JSON.stringify([timestamp, cwd, steps[0]?.drafts[0]?.body]);
  return inName ?? derivedId(seed) + derivedId(`${seed}.`);
}
