import { basename, dirname, join } from "node:path";
import { fileJson } from "../files/settings.ts";
import { readDatabase } from "../files/sqlite.ts";
import { objectOf } from "../loose-json.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
import { keyOf } from "./tables.ts";

const PROFILE = /[/\\]\.openclaw-(\w[\w-]*)[/\\]agents[/\\]/;

/** OpenClaw opens a conversation by a key, which names only its latest session. */
export async function resume({ id, locator }: SessionToResume): Promise<WayToResume> {
  const database = locator.endsWith(`#${id}`) ? locator.slice(0, -id.length - 1) : undefined;
  const key = database ? readDatabase(database, (query) => keyOf(query, id)) : keyInIndex(id, locator);
  if (!key || key.startsWith("-"))
    return { obstacle: "OpenClaw goes on only with a conversation's current session, and this one is no longer that." };
  const profile = PROFILE.exec(locator)?.[1];
  const command = ["openclaw", ...(profile ? ["--profile", profile] : []), "tui", "--session", key];
  return { command, note: "It needs OpenClaw's gateway to be running, and works in the agent's workspace." };
}

function keyInIndex(id: string, path: string): string | undefined {
  if (!basename(path).endsWith(".jsonl")) return undefined;
  const index = fileJson(join(dirname(path), "sessions.json"));
  return Object.keys(index).find((key) => objectOf(index[key]).sessionId === id);
}
