import { dirname, join } from "node:path";
import { statOf } from "@baton/session-store";
import type { SessionFolder } from "../adapter.ts";
import { namesIn } from "../files/walk.ts";
import { folderFromEnv, type Places } from "../places.ts";

export const DATABASE = "openclaw-agent.sqlite";
/** A transcript that a reset or a deletion has renamed is history. Traces and checkpoints are copies. */
export const TRANSCRIPT =
  /[/\\]sessions[/\\](?![^/\\]*\.(?:trajectory|acp-stream|checkpoint\.[\w-]+)\.jsonl)[^/\\]+\.jsonl(?:\.(?:reset|deleted)\.[^/\\]+?)?(\.gz|\.zst)?$/;

/** Its earlier names, and `--profile`, each have a folder. */
const STATE_FOLDER = /^\.(?:openclaw|clawdbot|moltbot)(?:-[\w-]+)?$/;
const IN_STORE = /(?:^|[/\\])([^/\\]*)[/\\]agents[/\\][^/\\]+[/\\]sessions[/\\][^/\\]+\.jsonl[^/\\]*$/;
const EXPORTED = /[/\\]exports[/\\]openclaw[/\\][^/\\]+[/\\][^/\\]+\.jsonl$/;

/** The folder in use first. Each is named in an archive as it is in the home folder, less the dot. */
export function folders(places: Places): SessionFolder[] {
  const home = folderFromEnv(places, "OPENCLAW_HOME") ?? places.home;
  const moved = folderFromEnv(places, "OPENCLAW_STATE_DIR") ?? folderFromEnv(places, "CLAWDBOT_STATE_DIR");
  const names = new Set([".openclaw", ".clawdbot", ...namesIn(home).filter((name) => STATE_FOLDER.test(name))]);
  const folder = (state: string, name: string): SessionFolder => ({
    path: join(state, "agents"),
    name: `${name}/agents`,
    depth: 3,
  });
  return [
    ...(moved ? [folder(moved, "openclaw")] : []),
    ...Array.from(names, (name) => folder(join(home, name), name.slice(1))),
  ];
}

/** Each agent's own folder. What cannot be listed is named by the search for transcripts. */
export const agentFolders = (places: Places): string[] =>
  folders(places).flatMap(({ path }) => (statOf(path) ? namesIn(path).map((name) => join(path, name)) : []));

/** Its files are in pi's format, so only the place tells whose one is. */
export function isOwnFile(path: string): boolean {
  if (!path.includes("agents") && !path.includes("exports")) return false;
  const state = IN_STORE.exec(path)?.[1];
  if (state === undefined) return EXPORTED.test(path);
  if (STATE_FOLDER.test(state.replace(/^\.?/, "."))) return true;
  const signs = ["sessions.json", `../agent/${DATABASE}`, "../../../openclaw.json"];
  return signs.some((name) => statOf(join(dirname(path), name)));
}
