import { type Session, selectBranch, selectLastTurns, serializeSession, withHeader } from "@baton/session-format";
import type { Redaction } from "@baton/session-redact";
import { SessionServiceError } from "../errors.ts";
import type { LiveSession } from "../refs/open-ref.ts";
import type { Service } from "../service.ts";
import { estimateCost } from "../usage/prices.ts";
import type { ExportFormat } from "./destination.ts";

export type Pieces = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

export interface RenderOptions {
  theme?: "light" | "dark" | "auto";
  /** A pre-rendered page, with no script. */
  static?: boolean;
  /** Only the active branch. */
  branch?: boolean;
  /** Only the last so many turns. */
  last?: number;
  /** Masks secrets and the home folder. */
  redact?: boolean;
  /** Markdown that fits a pull request comment, in place of the whole conversation. It is always masked. */
  summary?: boolean;
}

/** Selects, masks and renders. The pieces are made as they are read, from the open `source`. */
export async function render(
  service: Service,
  source: LiveSession,
  format: ExportFormat,
  options: RenderOptions,
): Promise<{ pieces: Pieces; redaction?: Redaction }> {
  const selected = select(source.session, options);
  if (options.summary) return (await import("./summary.ts")).summarize(service, source, selected, options.last);
  const redaction = options.redact ? await redact(service, source, selected) : undefined;
  const { session, system } = redaction ?? { session: selected, system: source.system };
  if (format === "jsonl") return { pieces: serializeSession(session), redaction };
  if (format === "html") {
    const { renderPage } = await import("@baton/session-export-html");
    return {
      pieces: renderPage(session, { theme: options.theme, static: options.static, system, estimateCost }),
      redaction,
    };
  }
  const { renderMarkdown, renderText } = await import("@baton/session-export-text");
  return { pieces: format === "md" ? renderMarkdown(session) : renderText(session), redaction };
}

async function redact(service: Service, source: LiveSession, selected: Session): Promise<Redaction> {
  const redactor = await (await import("../way-out/way-out.ts")).informedRedactor(service, source);
  return redactor.redact(selected, source.system);
}

/** Always a view with its own list of entries, so what a running agent appends meanwhile stays out. */
function select(session: Session, { last, branch }: RenderOptions): Session {
  if (last) return selectLastTurns(session, last);
  return branch ? selectBranch(session) : withHeader(session, session.header);
}

export async function* untilCancelled(pieces: Pieces, signal?: AbortSignal): AsyncGenerator<Uint8Array | string> {
  for await (const piece of pieces) {
    if (signal?.aborted) throw new SessionServiceError("cancelled", "Export cancelled");
    yield piece;
  }
}
