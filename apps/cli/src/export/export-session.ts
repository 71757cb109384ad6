import {
  type Session,
  type SystemState,
  selectBranch,
  selectLastTurns,
  serializeSession,
  withHeader,
} from "@baton/session-format";
import { writeWholeFile } from "@baton/session-store";
import type { App } from "../app.ts";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { warnOfProblems } from "../problems.ts";
import { writeDocument } from "../ui/stdout.ts";
import { findDestination, formatOf } from "./destination.ts";
import type { ExportOptions } from "./options.ts";

type Pieces = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

export interface Exportable {
  session: Session;
  /** The file that it was read from. */
  path: string;
  /** The running agent's prompt and tools. */
  system?: SystemState;
}

/** Writes the document and says where. Returns its path, or undefined if it went to stdout. */
export async function exportSession(
  host: Host,
  source: Exportable,
  options: ExportOptions,
): Promise<string | undefined> {
  if (options.out === "-") {
    await writeDocument(await render(host, source, options));
    return undefined;
  }
  const { path, file } = await findDestination(host, source.path, options);
  const pieces = await render(host, source, options);
  await host.ui.busy(undefined, (signal) => writeWholeFile(file, untilCancelled(pieces, signal)));
  host.ui.print(`Exported to: ${path}`);
  return path;
}

/** The running session, checked whole, for `/export` and `/share`. */
export async function liveExportable({ runtime, ui }: App): Promise<Exportable> {
  const { log } = runtime;
  if (!log.file) throw new CliError("Cannot export in-memory session to HTML");
  if (!log.persisted) throw new CliError("Nothing to export yet: the session has no messages.");
  const known = log.session.problems.length;
  await log.verify();
  if (log.session.problems.length > known) warnOfProblems(ui, log.file, log.session.problems);
  return { session: log.session, path: log.file, system: runtime.session.system };
}

async function render(host: Host, source: Exportable, options: ExportOptions): Promise<Pieces> {
  const selected = select(source.session, options);
  const { session, system } = options.redact
    ? (await import("../share/redact.ts")).redactExport(host, source, selected)
    : { session: selected, system: source.system };
  switch (formatOf(options)) {
    case "jsonl":
      return serializeSession(session);
    case "md":
      return (await import("@baton/session-export-text")).renderMarkdown(session);
    case "txt":
      return (await import("@baton/session-export-text")).renderText(session);
    case "html": {
      const { renderPage } = await import("@baton/session-export-html");
      return renderPage(session, { theme: options.theme, static: options.static, system });
    }
  }
}

/** Always a view with its own list of entries, so what a running agent appends meanwhile stays out. */
function select(session: Session, { last, branch }: ExportOptions): Session {
  if (last) return selectLastTurns(session, last);
  return branch ? selectBranch(session) : withHeader(session, session.header);
}

async function* untilCancelled(pieces: Pieces, signal: AbortSignal): AsyncGenerator<Uint8Array | string> {
  for await (const piece of pieces) {
    if (signal.aborted) throw new CliError("Export cancelled");
    yield piece;
  }
}
