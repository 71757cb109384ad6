import { join } from "node:path";
import { listOf, objectOf } from "../loose-json.ts";
import type { Places } from "../places.ts";
import { commandHook, type SetupKit, type SetupRules, settingsAt } from "../setup.ts";

const MILLISECONDS = 1000;

export const geminiSetup = (geminiHome: (places: Places) => string): SetupRules => ({
  programs: ["gemini"],
  folder: geminiHome,
  connect(places, kit) {
    const folder = geminiHome(places);
    const settings = join(folder, "settings.json");
    const [command, ...args] = kit.mcp;
    return {
      additions: [
        // Its tools only read, and without `trust` each call would wait for the user.
        {
          kind: "json",
          path: settings,
          gives: ["recall"],
          at: ["mcpServers", "baton"],
          value: { command, args, trust: true },
        },
        // It reads Codex's folder of skills too, and would warn of a second copy in its own.
        kit.skillIn(join(folder, "..", ".agents", "skills")),
        commandHook(kit, settings, "AfterAgent", "turn", MILLISECONDS),
        // A turn that was interrupted has no AfterAgent.
        commandHook(kit, settings, "SessionEnd", "turn", MILLISECONDS),
      ],
      // PreCompress runs before each request, whether or not a compression follows, and cannot add to the context.
      lacks: { brief: "it has no hook for that" },
      notes: ["It starts no server and runs no hook in a folder that you have not trusted."],
      steps: stepsLeft(kit, settings, join(folder, "mcp-server-enablement.json")),
    };
  },
});

function stepsLeft(kit: SetupKit, path: string, switches: string): string[] {
  const settings = settingsAt(path);
  const [hooks, mcp] = [objectOf(settings.hooksConfig), objectOf(settings.mcp)];
  return [
    hooks.enabled === false && `Take hooksConfig.enabled out of ${path}: while it is false, no hook runs.`,
    listOf(hooks.disabled).includes(kit.hook("turn").line) &&
      `Take Baton's hook out of hooksConfig.disabled in ${path}.`,
    Array.isArray(mcp.allowed) &&
      !mcp.allowed.includes("baton") &&
      `Add "baton" to mcp.allowed in ${path}: no other server starts.`,
    listOf(mcp.excluded).includes("baton") && `Take "baton" out of mcp.excluded in ${path}.`,
    objectOf(settingsAt(switches).baton).enabled === false && "Run gemini mcp enable baton: the server is turned off.",
  ].filter((step) => step !== false);
}
