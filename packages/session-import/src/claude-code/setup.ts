import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { folderFromEnv } from "../files/session-files.ts";
import type { Places } from "../places.ts";
import { commandHook, type SetupRules, sessionStartOutput } from "../setup.ts";

export const claudeCodeSetup = (configFolder: (places: Places) => string): SetupRules => ({
  programs: ["claude"],
  folder: configFolder,
  briefOutput: sessionStartOutput,
  connect(places, kit) {
    const settings = join(configFolder(places), "settings.json");
    const state = join(folderFromEnv(places, "CLAUDE_CONFIG_DIR") ?? places.home, ".claude.json");
    const [command, ...args] = kit.mcp;
    const areHooksOff = unlessFailing(() => JSON.parse(readFileSync(settings, "utf8").trim()).disableAllHooks) === true;
    return {
      additions: [
        {
          kind: "json",
          path: state,
          gives: ["recall"],
          at: ["mcpServers", "baton"],
          value: { type: "stdio", command, args },
        },
        // Its tools only read, and without this each call would wait for the user.
        {
          kind: "json",
          path: settings,
          gives: ["recall"],
          at: ["permissions", "allow"],
          value: "mcp__baton",
          isItem: true,
        },
        kit.skillIn(join(configFolder(places), "skills")),
        commandHook(kit, settings, "SessionStart", "compacted"),
        commandHook(kit, settings, "Stop", "turn"),
        // A turn that was interrupted has no Stop.
        commandHook(kit, settings, "SessionEnd", "turn"),
      ],
      steps: areHooksOff ? [`Take disableAllHooks out of ${settings}: with it, no hook runs.`] : [],
    };
  },
});
