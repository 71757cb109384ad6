import { dirname, join } from "node:path";
import { isPlainName, stemOf } from "../files/file-system.ts";
import { agentFolderOf } from "../files/session-files.ts";
import { transcriptAdapter } from "../files/transcript-adapter.ts";
import { folderFromEnv, type Places } from "../places.ts";
import { resume } from "./resume.ts";
import { latestRollouts, ROLLOUT_DEPTH, ROLLOUT_FOLDERS, rolloutsAround, threadOf } from "./rollout-files.ts";
import { threadNames } from "./thread-names.ts";

const ENVELOPES = new Set(["session_meta", "turn_context", "response_item", "event_msg", "compacted"]);

const codexHome = (places: Places): string => folderFromEnv(places, "CODEX_HOME") ?? join(places.home, ".codex");

export const codex = transcriptAdapter({
  name: "codex",
  label: "Codex",
  variables: ["CODEX_HOME"],
  version: 6,
  reader: async () => (await import("./reader.ts")).readCodex,
  resume,
  writer: async () => (await import("./writer.ts")).codexWriter(codexHome),
  storage: async () => (await import("./storage.ts")).codexStorage(codexHome),
  setup: async () => (await import("./setup.ts")).codexSetup(codexHome),

  folders: (places) =>
    ROLLOUT_FOLDERS.map((name) => ({ path: join(codexHome(places), name), name, depth: ROLLOUT_DEPTH })),
  confirms: (path, { id }) => stemOf(path).includes(id),
  sessionsAmong: latestRollouts,
  sideFiles(path, { grouped }) {
    const threads = grouped(
      `rollouts in ${agentFolderOf(path) ?? dirname(path)}`,
      () => rolloutsAround(path),
      threadOf,
    );
    return threads.get(threadOf(path) ?? path) ?? [];
  },
  names: (places) => threadNames(codexHome(places)),

  detect(fields) {
    const type = fields.get("type");
    if (type !== undefined)
      return ENVELOPES.has(type) ? fields.has("payload") : type === "function_call" && fields.has("call_id");
    if (fields.get("record_type") === "state") return true;
    return fields.has("id") && fields.has("timestamp") && (fields.has("instructions") || fields.has("git"));
  },

  related: (path, options, sideFiles) => ({
    subagents(_, agentIds) {
      const files = agentIds.length > 0 ? rolloutsAround(path) : [];
      const found = agentIds.filter(isPlainName).flatMap((id): [string, string][] => {
        const file = files.findLast((file) => stemOf(file).endsWith(`-${id}`) || stemOf(file).includes(`-${id}_`));
        return file ? [[id, file]] : [];
      });
      return sideFiles.subagents(found);
    },
    rollout(id) {
      const isNamed = (file: string): boolean => ["-", "_"].some((joint) => stemOf(file).endsWith(joint + id));
      const file = rolloutsAround(path).find((file) => file !== path && isNamed(file));
      // Without a file to watch, nothing would tell when one appears.
      if (!file) options.onPath?.(dirname(path));
      return file ? sideFiles.chunks(file) : undefined;
    },
    async title(id) {
      const home = agentFolderOf(path);
      return home && (await threadNames(home)).get(id);
    },
  }),
});
