import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { folderFromEnv, type Places } from "../places.ts";
import type { SetupRules } from "../setup.ts";
import { pluginText } from "./plugin.ts";

/** With OPENCODE_CONFIG_DIR, version 1 reads both folders, and version 2 only that one. */
const configFolder = (places: Places): string =>
  folderFromEnv(places, "OPENCODE_CONFIG_DIR") ??
  join(folderFromEnv(places, "XDG_CONFIG_HOME") ?? join(places.home, ".config"), "opencode");

/** opencode merges the two files, and the first here wins. An entry that is in either gets no twin in the other. */
function settingsIn(folder: string): string {
  const files = ["opencode.jsonc", "opencode.json"]
    .map((name) => join(folder, name))
    .map((path) => ({ path, text: unlessFailing(() => readFileSync(path, "utf8")) }))
    .filter(({ text }) => text !== undefined);
  const file = files.find(({ text = "" }) => /"baton"\s*:\s*\{/.test(text)) ?? files[0];
  return file?.path ?? join(folder, "opencode.json");
}

function stepsFor({ env }: Places, folder: string): string[] {
  const steps: string[] = [];
  if (/^(1|true)$/i.test(env?.OPENCODE_PURE ?? ""))
    steps.push("Unset OPENCODE_PURE: with it, opencode 1 loads no plug-in.");
  // Version 1 writes .gitignore just before it tries to fetch its own package for plug-ins.
  const hasFailedToFetch = existsSync(join(folder, ".gitignore")) && !existsSync(join(folder, "node_modules"));
  if (hasFailedToFetch)
    steps.push(
      "If you use opencode 1, start it once where it can reach npm: with any plug-in, each start can take a minute until it has fetched its own package.",
    );
  return steps;
}

export const opencodeSetup: SetupRules = {
  programs: ["opencode", "opencode2"],
  folder: configFolder,
  connect(places, kit) {
    const folder = configFolder(places);
    return {
      additions: [
        // Version 1's form, which version 2 reads too.
        {
          kind: "json",
          path: settingsIn(folder),
          gives: ["recall"],
          at: ["mcp", "baton"],
          value: { type: "local", command: kit.mcp },
        },
        // opencode also reads other agents' skills, and keeps one of each name.
        kit.skillIn(join(folder, "skills")),
        { kind: "file", path: join(folder, "plugins", "baton.js"), gives: ["brief", "backup"], text: pluginText(kit) },
      ],
      steps: stepsFor(places, folder),
    };
  },
};
