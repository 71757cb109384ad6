import { readFileSync } from "node:fs";
import type { JsonObject } from "@baton/session-format";
import { unlessFailing } from "@baton/session-store";
import { parse } from "jsonc-parser";
import { objectOf } from "./loose-json.ts";
import type { Places } from "./places.ts";

/** What an agent can get: the MCP server with its skill, the brief after a compaction, and a backup after each turn. */
export type Feature = "recall" | "brief" | "backup";

/** What connecting Baton to an agent takes. It only says what to add: the service edits the files. */
export interface SetupRules {
  /** It is installed if one of these programs is, or if it has made this folder. */
  programs: string[];
  folder(places: Places): string;
  connect(places: Places, kit: SetupKit): Connection | Promise<Connection>;
  /** What a hook prints to give the model `brief`. By default the brief itself. */
  briefOutput?(brief: string): string;
}

/** Baton's side of a connection. Its commands go on working after Node or Baton is upgraded. */
export interface SetupKit {
  /** A program and its arguments, which serve MCP on stdio. */
  mcp: [string, ...string[]];
  /** The environment variables that the server needs, for an agent that passes on only those it is told to. */
  variables: string[];
  /**
   * "turn" returns at once and prints nothing. "compacted" reads JSON with `session_id`, and `transcript_path` if there
   * is a file, and prints the brief. `line` is for a shell, and succeeds even if Baton is gone.
   */
  hook(event: "turn" | "compacted"): { words: string[]; line: string };
  /** The skill, for a folder of skills. */
  skillIn(folder: string): Addition;
  /** A sentence for a comment in each whole file, by which Baton knows that the file is its own. */
  notice: string;
}

export interface Connection {
  additions: Addition[];
  /** Why the agent cannot get a feature. */
  lacks?: Partial<Record<Feature, string>>;
  /** What the user must still do, by the agent's files as they are now. Each is a sentence. */
  steps?: string[];
  /** What the user should know once. */
  notes?: string[];
}

export type Addition = { path: string; gives: Feature[] } & (
  | { kind: "file"; text: string }
  /** The value of the key that `at` leads to, or with `isItem` one more item of the list there. */
  | { kind: "json"; at: string[]; value: unknown; isItem?: boolean }
  | { kind: "toml"; at: string[]; value: Record<string, string | number | boolean | string[]> }
);

/** In seconds. The brief of a session of 100 MB takes ten. */
const HOOK_TIMEOUT = { turn: 3, compacted: 30 };

/** A hook in the form that Claude Code brought in, and others took over. */
export function commandHook(
  kit: SetupKit,
  path: string,
  name: string,
  event: "turn" | "compacted",
  timeoutUnit = 1,
): Addition {
  const hooks = [{ type: "command", command: kit.hook(event).line, timeout: HOOK_TIMEOUT[event] * timeoutUnit }];
  const value = event === "compacted" ? { matcher: "compact", hooks } : { hooks };
  return {
    kind: "json",
    path,
    gives: [event === "turn" ? "backup" : "brief"],
    at: ["hooks", name],
    value,
    isItem: true,
  };
}

/** How such a hook adds to a session's start. */
export const sessionStartOutput = (additionalContext: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } });

/** A file of JSON with comments. Empty if it cannot be read, which the service then says. */
export const settingsAt = (path: string): JsonObject =>
  objectOf(unlessFailing(() => parse(readFileSync(path, "utf8").trim())));
