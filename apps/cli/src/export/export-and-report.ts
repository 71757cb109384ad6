import { exportSession, type LiveSession, type Ref } from "@baton/session-service";
import { CliError } from "../errors.ts";
import type { Host } from "../host.ts";
import { describeFindings } from "../share/share-report.ts";
import { escapeControls, printJson } from "../ui/json.ts";
import { writeDocument } from "../ui/stdout.ts";
import type { ExportFlags } from "./export-options.ts";

/** Exports and says where to. Returns the document's path, or undefined if it went to stdout. */
export async function exportAndReport(
  host: Host,
  source: Ref | LiveSession,
  flags: ExportFlags,
): Promise<string | undefined> {
  const { ui } = host;
  if (flags.json && flags.out === "-")
    throw new CliError("--json and - both want stdout. Give a file, or leave --json out.");
  // Also for a pipe, which often ends at a terminal.
  const clean = flags.format === "jsonl" ? escapeControls : undefined;
  const { path, masked } = await (flags.out === "-"
    ? exportSession(host, source, { ...flags, write: (pieces) => writeDocument(pieces, clean) })
    : ui.busy(undefined, (signal) => exportSession(host, source, { ...flags, signal })));
  if (masked) ui.note(describeFindings(masked).join("\n"));
  if (flags.json) printJson(ui, { path, ...masked });
  else if (path) ui.print(`Exported to: ${path}`);
  return path;
}
