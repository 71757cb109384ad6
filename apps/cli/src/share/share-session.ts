import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { renderPage } from "@baton/session-export-html";
import { selectLastTurns } from "@baton/session-format";
import { selectShareable } from "@baton/session-redact";
import { checkGistSize, findShareHandler, withTemporaryPage } from "@baton/session-share";
import { writeWholeFile } from "@baton/session-store";
import { CliError } from "../errors.ts";
import type { Exportable } from "../export/export-session.ts";
import type { Host } from "../host.ts";
import type { ShareOptions } from "./options.ts";
import { redact } from "./redact.ts";
import { describeShare } from "./summary.ts";
import { type Aftermath, upload } from "./upload.ts";

/** Selects, masks and renders; says what will go; asks; uploads. */
export async function shareSession(host: Host, source: Exportable, options: ShareOptions): Promise<Aftermath> {
  const { ui } = host;
  if (options.all && options.last) throw new CliError("--all and --last cannot be used together.");
  const handler = await findShareHandler(host.store.agentDir);
  const shareable = selectShareable(source.session, { allBranches: options.all });
  const selected = options.last ? selectLastTurns(shareable, options.last) : shareable;
  const redaction = redact(host, source, selected, { keepSecrets: options.redact === false });
  const pieces = renderPage(redaction.session, { system: redaction.system });
  const summary = (bytes: number): string =>
    describeShare({ whole: source.session, redaction, bytes, handler }, options);

  if (options.dryRun) {
    // A browser reads the page after this returns, so it cannot be the temporary file.
    const preview = join(host.ownDir, "share-preview.html");
    await writeWholeFile(preview, pieces);
    const { size } = await stat(preview);
    ui.print(`${summary(size)}\nDry run: nothing was uploaded. The page is at ${preview}`);
    await ui.open(preview);
    if (!handler) checkSize(size);
    return {};
  }

  return withTemporaryPage(async (page) => {
    if (!(await ui.busy(undefined, (signal) => writeUnlessCancelled(page, pieces, signal)))) return declined(host);
    const { size } = await stat(page);
    if (!handler) checkSize(size);
    // A script reads only the link from stdout.
    if (ui.interactive) ui.print(summary(size));
    else ui.note(summary(size));
    if (ui.interactive && !options.yes && !(await ui.confirm("Share it? [y/N]"))) return declined(host);
    return upload(host, page, redaction.session, handler !== undefined);
  });
}

async function writeUnlessCancelled(
  page: string,
  pieces: AsyncIterable<Uint8Array | string>,
  signal: AbortSignal,
): Promise<boolean> {
  await writeFile(page, pieces, { signal }).catch((cause: Error) => {
    if (!signal.aborted) throw new CliError(`Cannot write the page to share: ${cause.message}`, { cause });
  });
  return !signal.aborted;
}

function checkSize(bytes: number): void {
  try {
    checkGistSize(bytes);
  } catch (cause) {
    const [reason] = (cause as Error).message.split("\n");
    throw new CliError(`${reason}\nShare less with --last N, send an export as a file, or set up a share handler.`, {
      cause,
    });
  }
}

function declined({ ui }: Host): Aftermath {
  ui.note("Share cancelled");
  return {};
}
