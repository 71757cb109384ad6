import { createHash } from "node:crypto";
import type { JsonObject } from "@baton/session-format";
import { objectOf, objectsOf, textOf } from "../loose-json.ts";
import { wordsOf } from "./parts.ts";

const MOST_PATHS = 50;
const WORKSPACE = /(?:working in the directory: |Workspace Directories:\*\*\s+- )(.+)/;

/** A session names its folder only by a hash. This finds the folder among the paths that the messages mention. */
export class ProjectFolder {
  readonly #paths = new Set<string>();
  #announced: string | undefined;

  note(message: JsonObject): void {
    if (this.#paths.size >= MOST_PATHS) return;
    const start = message.type === "user" ? wordsOf(message.content).slice(0, 2000) : "";
    if (start.startsWith("<session_context>")) this.#announced ??= WORKSPACE.exec(start)?.[1]?.trim();
    for (const { args, resultDisplay } of objectsOf(message.toolCalls)) {
      const { file_path, absolute_path, dir_path, path } = objectOf(args);
      for (const one of [file_path, absolute_path, dir_path, path, objectOf(resultDisplay).filePath]) {
        if (/^([/\\]|\w:)/.test(textOf(one) ?? "")) this.#paths.add((one as string).slice(0, 1000));
      }
    }
  }

  /** `known` are the folders in which Gemini CLI has run. */
  find(projectHash: unknown, known: string[] = []): string | undefined {
    const above = [...this.#paths].flatMap((path) =>
      Array.from(`${path}/`.matchAll(/[/\\]/g), ({ index }) => path.slice(0, index)),
    );
    const hashed = (folder: string): string => createHash("sha256").update(folder).digest("hex");
    return [...known, ...above].find((folder) => hashed(folder) === projectHash) ?? this.#announced;
  }
}
