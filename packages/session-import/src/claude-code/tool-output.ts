import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { statOf } from "@baton/session-store";
import { stemOf } from "../files/file-system.ts";
import { reportUnlessAbsent } from "../files/walk.ts";
import type { OpenOptions } from "../source.ts";

const LARGEST_BYTES = 16 << 20;
const NAMED_FILE = /([\w-]+)[/\\]tool-results[/\\](\w[\w.-]*)$/;

/**
 * A way to read the file to which Claude Code moved a tool's output. The path comes from the transcript, and may be
 * another machine's or a lie, so only its end is used: to name a file in a session's folder beside the transcript.
 */
export function toolOutputReader(
  transcript: string,
  named: string,
  { onPath, onProblem }: OpenOptions,
): (() => string | undefined) | undefined {
  const [, sessionId, name] = NAMED_FILE.exec(named.slice(-400)) ?? [];
  if (!sessionId || !name) return undefined;
  const path = [stemOf(transcript), sessionId]
    .map((folder) => join(dirname(transcript), folder, "tool-results", name))
    .find((file) => {
      onPath?.(file);
      const stats = statOf(file);
      return stats?.isFile() && stats.size <= LARGEST_BYTES;
    });
  if (!path) return undefined;
  return () => {
    try {
      return readFileSync(path, "utf8");
    } catch (error) {
      reportUnlessAbsent(path, error, onProblem);
      return undefined;
    }
  };
}
