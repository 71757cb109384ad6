import { basename, dirname, join } from "node:path";
import { isPlainName, stemOf } from "../files/file-system.ts";
import { fileJson } from "../files/settings.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import type { TranscriptAgent } from "../files/transcript-agent.ts";
import { filesUnder } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";
import { resume } from "./resume.ts";
import { toolOutputReader } from "./tool-output.ts";

const TREE_TYPES = new Set(["user", "assistant", "system", "attachment", "progress"]);
const OPENERS = new Set([
  "file-history-snapshot",
  "queue-operation",
  "permission-mode",
  "last-prompt",
  "api-request-route",
]);
const NOTES = new Set(["mode", "custom-title", "ai-title", "agent-name", "agent-setting"]);
const USUAL_RETENTION_DAYS = 30;

const isSubagentFile = (path: string): boolean => basename(path).startsWith("agent-");
/** For an earlier transcript that Claude Code has set aside, and hides from its own picker: the one that took its place. */
const successorOf = (path: string): string | undefined =>
  path.includes(".orphaned-") ? /^(.+)\.orphaned-[^/\\]*$/.exec(path)?.[1]?.concat(".jsonl") : undefined;

const configFolder = (places: Places): string =>
  folderFromEnv(places, "CLAUDE_CONFIG_DIR") ?? join(places.home, ".claude");
const projectsFolder = (places: Places): string => join(configFolder(places), "projects");

export const besideTranscript: TranscriptAgent["related"] = (path, options, sideFiles) => ({
  toolOutput: (named) => toolOutputReader(path, named, options),
  subagents(sessionId, agentIds) {
    const nested = [...new Set([stemOf(path), sessionId])].flatMap((name) =>
      sideFiles.transcriptsUnder(join(dirname(path), name, "subagents")),
    );
    const siblings = agentIds.filter(isPlainName).map((id) => join(dirname(path), `agent-${id}.jsonl`));
    const files = [...nested.sort(), ...siblings].filter(isSubagentFile);
    return sideFiles.subagents(files.map((file) => [stemOf(file).slice("agent-".length), file]));
  },
});

export const claudeCode = transcriptAdapter({
  name: "claude-code",
  label: "Claude Code",
  variables: ["CLAUDE_CONFIG_DIR"],
  version: 3,
  reader: async () => (await import("./reader.ts")).readClaudeCode,
  resume,
  writer: async () => (await import("./writer.ts")).claudeCodeWriter(projectsFolder),

  folders: (places) => [{ path: projectsFolder(places), name: "projects", depth: 2 }],
  sessionsAmong(paths) {
    const all = new Set<unknown>(paths);
    return paths.filter((path) => !all.has(successorOf(path)));
  },
  sideFiles(path, { grouped }) {
    const beside = (): string[] => filesUnder(dirname(path), { enters: () => false });
    return grouped(`set aside in ${dirname(path)}`, beside, successorOf).get(path) ?? [];
  },
  storage: async () => (await import("./storage.ts")).claudeCodeStorage(configFolder),
  setup: async () => (await import("./setup.ts")).claudeCodeSetup(configFolder),
  retentionDays(places) {
    const days = fileJson(join(configFolder(places), "settings.json")).cleanupPeriodDays;
    return typeof days === "number" ? days : USUAL_RETENTION_DAYS;
  },
  confirms: (path, { id, cwd }) =>
    basename(path).includes(id) && basename(dirname(path)) === cwd.replace(/[^A-Za-z\d]/g, "-"),

  detect(fields) {
    const type = fields.get("type") ?? "";
    if (fields.has("parentUuid") || fields.has("isSidechain") || OPENERS.has(type)) return true;
    if (type === "summary") return fields.has("leafUuid");
    return fields.has("sessionId") && (NOTES.has(type) || (TREE_TYPES.has(type) && fields.has("uuid")));
  },

  related: besideTranscript,
});
