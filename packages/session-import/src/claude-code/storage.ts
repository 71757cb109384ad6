import { readdirSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { StorageRules } from "../adapter.ts";
import { namedIn, rawFileAt } from "../files/linked-files.ts";

const LONGEST_FOLDER_NAME = 200;

export function projectFolder(cwd: string): string {
  const path = cwd.normalize("NFC");
  const name = path.replace(/[^A-Za-z\d]/g, "-");
  if (name.length <= LONGEST_FOLDER_NAME) return name;
  const hash = path.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

export const claudeCodeStorage: StorageRules = {
  projectFolder,
  /** Some versions put a subagent's file beside the sessions, and only its parent says whose it is. */
  async linkedFiles([transcript]) {
    const { path, name } = transcript ?? {};
    if (!path || !name || !readdirSync(dirname(path)).some((file) => file.startsWith("agent-"))) return [];
    return [...(await namedIn(path, /"agentId": ?"([\w-]{1,100})"/g))].flatMap((id) =>
      rawFileAt(join(dirname(path), `agent-${id}.jsonl`), `${posix.dirname(name)}/agent-${id}.jsonl`),
    );
  },
};
