import { SessionFormatError } from "@baton/session-format";
import type { Redaction } from "@baton/session-redact";
import { whileLocked, writeWholeFile } from "@baton/session-store";
import { type LiveSession, withLiveOrStored } from "../refs/open-ref.ts";
import type { Ref } from "../refs/resolve-ref.ts";
import type { Service } from "../service.ts";
import { type DestinationOptions, findDestination, formatOf } from "./destination.ts";
import { type Pieces, type RenderOptions, render, untilCancelled } from "./render.ts";

export interface ExportOptions extends DestinationOptions, RenderOptions {
  /** Takes the document in place of a file. The pieces can be read until it resolves. */
  write?(pieces: Pieces): Promise<void>;
  signal?: AbortSignal;
}

export interface Exported {
  /** Absent if `write` took the document. */
  path?: string;
  /** What `redact` found. */
  masked?: Pick<Redaction, "findings" | "images">;
}

/** Writes a session as a page, Markdown, JSONL or text. The file appears whole or not at all. */
export async function exportSession(
  service: Service,
  source: Ref | LiveSession,
  options: ExportOptions = {},
): Promise<Exported> {
  const attempt = (skim: boolean): Promise<Exported> =>
    withLiveOrStored(service, source, (opened) => deliver(service, opened, options), { skim });
  // A whole page parses every entry as it is written, so a sound file need not be parsed beforehand as well. If one
  // entry turns out damaged, nothing has appeared yet, and the file is read again with repairs.
  const checksItself =
    formatOf(options) === "html" && !options.write && !options.static && !options.branch && !options.last;
  try {
    return await attempt(checksItself);
  } catch (error) {
    if (!checksItself || !(error instanceof SessionFormatError)) throw error;
    return attempt(false);
  }
}

async function deliver(service: Service, source: LiveSession, options: ExportOptions): Promise<Exported> {
  const destination = options.write ? undefined : await findDestination(service, source.path, options);
  const { pieces, redaction } = await render(service, source, formatOf(options), options);
  const masked = redaction && { findings: redaction.findings, images: redaction.images };
  if (!destination) {
    await options.write?.(pieces);
    return { masked };
  }
  const write = (): Promise<void> => writeWholeFile(destination.file, untilCancelled(pieces, options.signal));
  await (destination.replacesSession ? whileLocked(destination.file, write) : write());
  return { path: destination.path, masked };
}
