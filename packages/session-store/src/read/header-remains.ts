import type { SessionHeader } from "@baton/session-format";
import { parseSessionFileName } from "../layout/paths.ts";
import { FileBytes } from "./file-bytes.ts";

type Remains = Partial<Pick<SessionHeader, "id" | "timestamp" | "cwd">>;

/** What a damaged header still says: from what is left of the first line, else from the file's name. */
export function headerRemains(path: string): Remains {
  const remains: Remains = { ...parseSessionFileName(path) };
  const line = firstLine(path);
  // With the header gone altogether, the first line is an entry, whose id and time are not the session's.
  if (line.includes('"parentId"') || line.includes('"role"')) return remains;
  for (const name of ["id", "timestamp", "cwd"] as const) {
    try {
      remains[name] = JSON.parse(new RegExp(`"${name}"\\s*:\\s*("(?:[^"\\\\]|\\\\.)+")`).exec(line)?.[1] ?? "");
    } catch {
      // This field is lost.
    }
  }
  return remains;
}

function firstLine(path: string): string {
  let bytes: FileBytes | undefined;
  try {
    bytes = new FileBytes(path);
    return bytes.read(0, Math.min(bytes.stats.size, 8192)).toString().split("\n", 1)[0] ?? "";
  } catch {
    return "";
  } finally {
    bytes?.close();
  }
}
