import { join } from "node:path";
import { objectOf } from "../loose-json.ts";
import { folderFromEnv, type Places } from "../places.ts";
import { commandHook, type SetupRules, sessionStartOutput, settingsAt } from "../setup.ts";

export const claudeCodeSetup = (configFolder: (places: Places) => string): SetupRules => ({
  programs: ["claude"],
  folder: configFolder,
  briefOutput: sessionStartOutput,
  connect(places, kit) {
    const settings = join(configFolder(places), "settings.json");
    const state = join(folderFromEnv(places, "CLAUDE_CONFIG_DIR") ?? places.home, ".claude.json");
    const [command, ...args] = kit.mcp;
    const own = settingsAt(settings);
    const isDenied = [objectOf(own.permissions).deny].flat().some((rule) => String(rule).startsWith("mcp__baton"));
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
      steps: [
        own.disableAllHooks === true && `Take disableAllHooks out of ${settings}: with it, no hook runs.`,
        isDenied && `Take mcp__baton out of permissions.deny in ${settings}.`,
      ].filter((step) => step !== false),
    };
  },
});
