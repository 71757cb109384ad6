import { join } from "node:path";
import { pidExists } from "@baton/session-store";
import type { OtherCopy, StorageRules } from "../adapter.ts";
import { fileJson } from "../files/settings.ts";
import { namesIn } from "../files/walk.ts";
import type { Places } from "../places.ts";

const LONGEST_FOLDER_NAME = 200;

/** Anthropic refuses thinking that was changed or has no signature, and takes the same words as plain text. */
export const withoutSignature: StorageRules["withoutSignature"] = ({ type, thinking }) =>
  type === "thinking" ? { type: "text", text: thinking } : undefined;

export const claudeCodeStorage = (configFolder: (places: Places) => string): StorageRules => ({
  projectFolder,
  // Each part of the conversation has a uuid. Merely leaving a session adds records that have none.
  isBookkeeping: (record) => typeof record.type === "string" && !("uuid" in record) && !("message" in record),
  otherCopies: (places) => otherCopiesIn(configFolder(places)),
  withoutSignature,
  runningIn(id, _, places) {
    const folder = join(configFolder(places), "sessions");
    const running = namesIn(folder)
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => fileJson(join(folder, name)));
    return running.flatMap(({ sessionId, pid }) => (sessionId === id ? Number(pid) : [])).find(pidExists);
  },
});

function otherCopiesIn(config: string): OtherCopy[] {
  const history = { ownerFields: ["sessionId", "project"] };
  const projects = namesIn(join(config, "projects")).map((name) => join(config, "projects", name));
  return [
    ...["history.jsonl", "paste-cache"].map((name) => ({ path: join(config, name), history })),
    ...["debug", "plans", "shell-snapshots", "tasks", "todos"].map((name) => ({ path: join(config, name) })),
    {
      path: join(config, "file-history"),
      remedy: "Claude Code's /rewind puts this copy back over your own file. Delete it if you will not need that.",
    },
    ...projects.flatMap((project): OtherCopy[] => {
      const names = new Set(namesIn(project));
      const orphans = [...names].filter((name) => !name.includes(".") && !names.has(`${name}.jsonl`));
      return [
        { path: join(project, "sessions-index.json") },
        ...orphans.map((name): OtherCopy => ({ path: join(project, name, "tool-results"), isOutput: true })),
      ];
    }),
  ];
}

export function projectFolder(cwd: string): string {
  const path = cwd.normalize("NFC");
  const name = path.replace(/[^A-Za-z\d]/g, "-");
  if (name.length <= LONGEST_FOLDER_NAME) return name;
  const hash = path.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}
