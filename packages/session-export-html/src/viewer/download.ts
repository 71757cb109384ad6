import { renderMarkdown } from "@baton/session-export-text";
import { serializeSession } from "@baton/session-format";
import { announce } from "./dom.ts";
import type { Reader } from "./reader.ts";

/** JSONL has every branch; Markdown has the one on show. */
export async function download(reader: Reader, format: "jsonl" | "md"): Promise<void> {
  if (!(await reader.data.complete)) return announce("The page is cut short, so there is no whole session to save");
  const { session } = reader.data;
  const leafId = session.nodes[reader.state.tip]?.id;
  let parts: (Uint8Array | string)[];
  try {
    parts = format === "md" ? [...renderMarkdown(session, { leafId })] : [...serializeSession(session)];
  } catch {
    return announce("The page's data is damaged, so there is no whole session to save");
  }
  const link = document.createElement("a");
  link.download = `baton-session-${session.header.id.replace(/[^\w-]/g, "").slice(0, 64)}.${format}`;
  link.href = URL.createObjectURL(new Blob(parts as BlobPart[], { type: "application/octet-stream" }));
  link.click();
  if (format === "md" && reader.transcript.tree.branchCount > 1)
    announce("Saved the branch on show. JSONL has every branch");
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
