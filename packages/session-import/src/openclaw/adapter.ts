import { basename, dirname, join } from "node:path";
import { withDatabases } from "../files/database-adapter.ts";
import { type TranscriptAdapter, transcriptAdapter } from "../files/transcript-adapter.ts";
import { agentFolders, DATABASE, folders, isOwnFile, TRANSCRIPT } from "./places.ts";

const files = transcriptAdapter({
  name: "openclaw",
  label: "OpenClaw",
  variables: ["OPENCLAW_STATE_DIR", "OPENCLAW_HOME", "CLAWDBOT_STATE_DIR"],
  version: 1,
  reader: async () => (await import("./reader.ts")).readOpenClaw,
  storage: async () => (await import("./storage.ts")).openClawStorage,
  resume: async (session) => (await import("./resume.ts")).resume(session),

  folders,
  ending: TRANSCRIPT,
  enters: (name, depth) => depth === 2 || (depth === 3 && name === "sessions"),
  locates: isOwnFile,
  detect: () => false,
});

export const openclaw: TranscriptAdapter = withDatabases(files, {
  stores: () => [],
  databases: (places) => [...new Set(agentFolders(places))].map((folder) => join(folder, "agent", DATABASE)),
  path: /[/\\]openclaw-agent\.sqlite$/,
  tables: () => import("./tables.ts"),
  exportName: ({ path, id }) => `openclaw/${basename(dirname(dirname(path)))}/${encodeURIComponent(id)}.jsonl`,
});
