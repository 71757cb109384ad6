import { derivedId, FORMAT_VERSION, type ModelRef, type Session, type SessionHeader } from "@baton/session-format";
import { assemble } from "./assemble.ts";
import { sessionOf } from "./lazy-session.ts";
import type { Chunks, ImportOptions } from "./reader-input.ts";
import { attachSubagents, readSubagents } from "./subagents.ts";
import type { Mark, Reader, Transcript } from "./transcript.ts";

/** An id ends up in file names and in commands that users paste. */
const SAFE_ID = /^\w[\w.-]{0,127}$/;
/** Records up to this much stay parsed. The rest are parsed again when their entries are asked for. */
const PARSED_BYTES = 8 << 20;

/** All that it takes to convert a transcript from a mark on, and get the entries that a whole read gives there. */
export interface Resumption extends Mark {
  id: string;
  model: ModelRef | undefined;
  handedFrom?: string;
  /** The subagents that are attached before the mark. */
  settled: string[];
}

export interface Conversion {
  session: Session;
  /** How to go on once the file has grown, and how many of the last entries will then be given again. */
  next?: { from: Resumption; unsettled: number };
}

export async function convert(
  source: string,
  read: Reader,
  chunks: Chunks,
  options: ImportOptions,
): Promise<Conversion> {
  return (await convertFrom(source, read, chunks, options)) as Conversion;
}

/** With `from`, the chunks start at its mark, and the result is undefined if they cannot be read alone. */
export async function convertFrom(
  source: string,
  read: Reader,
  chunks: Chunks,
  options: ImportOptions,
  from?: Resumption,
): Promise<Conversion | undefined> {
  let bytes = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const room = { bytes: PARSED_BYTES };
  const transcript = await read(Object.assign(counted(), { reread: chunks.reread }), { ...options, room, from });
  if (from && transcript.needsEarlier) return undefined;
  const id = from?.id ?? sessionId(transcript, options.path);
  const works = await readSubagents(transcript, id, read, { ...options, room }, from?.settled);
  const homes = attachSubagents(transcript, id, works);
  const { entries, marked } = assemble(transcript, id, from?.model);

  const origin = { source, path: options.path, size: options.size ?? bytes };
  const title = (await options.title?.(id)) || transcript.title || options.fallbackTitle?.();
  const handedFrom =
    from?.handedFrom ?? transcript.steps.flatMap(({ drafts }) => drafts).find((draft) => draft.handedFrom)?.handedFrom;
  const header = headerOf({ ...transcript, title, parentSession: transcript.parentSession ?? handedFrom }, id, origin);
  const problems = transcript.problems.sort((a, b) => a.line - b.line);
  const session = sessionOf(entries, { header, problems, notes: transcript.notes });
  const { mark, steps } = transcript;
  if (!mark || !marked) return { session };

  const unsettledSteps = new Set(steps.slice(steps.indexOf(mark.step)));
  const settled = [...homes].flatMap(([{ agentId }, home]) => (agentId && !unsettledSteps.has(home) ? agentId : []));
  const { position, state } = mark;
  const next = { position, state, id, model: marked.model, handedFrom };
  const unsettled = entries.length - marked.start;
  return { session, next: { from: { ...next, settled: [...(from?.settled ?? []), ...settled] }, unsettled } };
}

function headerOf(transcript: Transcript, id: string, origin: NonNullable<SessionHeader["origin"]>): SessionHeader {
  const { timestamp, cwd, title, parentSession, otherHeaderFields, isSubagent } = transcript;
  const optional = Object.entries({ ...otherHeaderFields, title, parentSession });
  return {
    ...{ type: "session", version: FORMAT_VERSION, id, timestamp, cwd },
    ...Object.fromEntries(optional.filter(([, value]) => value !== undefined && value !== "")),
    origin: { ...origin, ...{ subagent: isSubagent || undefined } },
  };
}

function sessionId({ id, timestamp, cwd, steps }: Transcript, path = ""): string {
  if (id && SAFE_ID.test(id)) return id;
  const inName = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})[^/\\]*$/.exec(path)?.[1];
  const seed = id || JSON.stringify([timestamp, cwd, steps[0]?.drafts[0]?.body()]);
  return inName ?? derivedId(seed) + derivedId(`${seed}.`);
}
