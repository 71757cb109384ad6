import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { fileJson } from "../files/settings.ts";
import { objectOf, objectsOf } from "../loose-json.ts";
import type { Places } from "../places.ts";
import { commandHook, type SetupKit, type SetupRules, sessionStartOutput } from "../setup.ts";
import { configAt } from "./config.ts";

/** Codex's event, its name in the record of trust, and Baton's event. A turn that was interrupted has no Stop. */
const HOOKS = [
  ["SessionStart", "session_start", "compacted"],
  ["Stop", "stop", "turn"],
  ["SessionEnd", "session_end", "turn"],
] as const;

export const codexSetup = (codexHome: (places: Places) => string): SetupRules => ({
  programs: ["codex"],
  folder: codexHome,
  briefOutput: sessionStartOutput,
  connect(places, kit) {
    const config = join(codexHome(places), "config.toml");
    const hooks = join(codexHome(places), "hooks.json");
    const [command, ...args] = kit.mcp;
    return {
      additions: [
        // Codex starts it in the session's folder, and asks for no approval of tools that say they only read.
        {
          kind: "toml",
          path: config,
          gives: ["recall"],
          at: ["mcp_servers", "baton"],
          value: { command, args, env_vars: kit.variables },
        },
        kit.skillIn(join(places.home, ".agents", "skills")),
        ...HOOKS.map(([name, , event]) => commandHook(kit, hooks, name, event)),
      ],
      steps: stepsLeft(kit, config, hooks),
    };
  },
});

function stepsLeft(kit: SetupKit, configPath: string, hooksPath: string): string[] {
  const config = configAt(configPath);
  const features = objectOf(config.features);
  const states = hookStates(kit, hooksPath, objectOf(config.hooks).state);
  return [
    objectOf(objectOf(config.mcp_servers).baton).enabled === false &&
      `Take enabled = false out of [mcp_servers.baton] in ${configPath}: with it, the server does not start.`,
    (features.hooks ?? features.codex_hooks) === false &&
      "Run codex features enable hooks: they are turned off, so no hook runs.",
    states.includes("untrusted") &&
      "Start Codex and trust Baton's hooks, when it asks or under /hooks: until then they do not run.",
    states.includes("off") && "Turn Baton's hooks on again, under /hooks in Codex.",
  ].filter((step) => step !== false);
}

/** Codex keeps the user's word on a hook under the hook's place in its file, with a hash of what it was then. */
function hookStates(kit: SetupKit, path: string, states: unknown): ("on" | "off" | "untrusted")[] {
  const events = objectOf(fileJson(path).hooks);
  // It resolves the links in CODEX_HOME, but not in its usual folder.
  const paths = [path, unlessFailing(() => join(realpathSync(dirname(path)), basename(path)))];
  return HOOKS.map(([name, label, event]) => {
    for (const [group, { matcher, hooks }] of objectsOf(events[name]).entries()) {
      const at = objectsOf(hooks).findIndex(({ command }) => command === kit.hook(event).line);
      if (at < 0) continue;
      const hook = Object.entries({ async: false, ...objectsOf(hooks)[at] }).sort(([a], [b]) => (a < b ? -1 : 1));
      const identity = JSON.stringify({ event_name: label, hooks: [Object.fromEntries(hook)], matcher });
      const state = paths
        .map((file) => objectOf(objectOf(states)[`${file}:${label}:${group}:${at}`]))
        .find(({ trusted_hash }) => trusted_hash === `sha256:${hash("sha256", identity)}`);
      if (state) return state.enabled === false ? "off" : "on";
    }
    return "untrusted";
  });
}
