import { isJsonObject, type JsonObject, type Session } from "@baton/session-format";
import { type FoundSecret, type SecretOptions, SecretScanner, scanSession } from "@baton/session-redact";
import type { Sighting } from "./sighting.ts";

/** A command's output that is a secret is shorter, with all that an agent adds to it. */
const LONGEST_PRINTED = 1200;
const OUTPUT_FIELD = /^(?:text|output)$/;

/** Spares the rules the texts that a scan of the stored bytes has shown to be clean. */
class NarrowScanner extends SecretScanner {
  readonly #values: string[];

  constructor(options: SecretOptions, known: readonly Sighting[]) {
    super(options);
    this.#values = [...new Set(known.flatMap(({ values }) => values?.[0] ?? []))];
  }

  override scan(text: string, field = ""): FoundSecret[] {
    const mayBePrinted =
      text.length <= LONGEST_PRINTED && OUTPUT_FIELD.test(field) && /^\s*\S{6}|\n\S{6,}$/m.test(text);
    return mayBePrinted || this.#values.some((value) => text.includes(value))
      ? super.scan(text, field || undefined)
      : [];
  }
}

/**
 * What only an agent's reader can tell: in which turn each of the `known` secrets stands, and which outputs are a
 * secret by their command. With no `known`, it scans every text.
 */
export function scanConversation(session: Session, options: SecretOptions, known?: readonly Sighting[]): Sighting[] {
  const scanner = known ? new NarrowScanner(options, known) : new SecretScanner(options);
  const found = new Map<string, FoundSecret>();
  function holdsAny(record: unknown): boolean {
    const secrets = scanner.scanJson(record);
    for (const one of secrets) if (!found.get(one.fingerprint)?.isLikely) found.set(one.fingerprint, one);
    return secrets.length > 0;
  }
  holdsAny(session.header);
  // Of the other entries, counting turns takes only the role.
  const records = new Map(
    session.nodes.map((node) => {
      const record = session.record(node);
      const role = isJsonObject(record.message) ? record.message.role : undefined;
      return [node, holdsAny(record) ? record : ({ type: record.type, message: { role } } as JsonObject)];
    }),
  );
  if (found.size === 0) return [];

  const inBytes = new Set(known?.map(({ fingerprint }) => fingerprint));
  const printed = [...found.values()].filter(({ kind, fingerprint }) => kind === "secret" && !inBytes.has(fingerprint));
  const knownSecrets = [
    ...(options.knownSecrets ?? []),
    ...printed.map(({ kind, values }) => ({ kind, value: values.join("") })),
  ];
  const outline: Session = Object.create(session, {
    header: { value: session.header },
    nodes: { value: session.nodes },
    record: { value: records.get.bind(records) },
  });
  return scanSession(outline, { ...options, knownSecrets }).flatMap(({ fingerprint, place, entryId, count }) => {
    const secret = found.get(fingerprint);
    return secret ? [structuredClone({ ...secret, place, entryId, count })] : [];
  });
}
