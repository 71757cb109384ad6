import { join } from "node:path";
import { folderFromEnv, type Places } from "../places.ts";

/** The variables that move `appData`. */
export const APP_DATA_VARIABLES = ["XDG_CONFIG_HOME", "APPDATA"] as const;

/** Where desktop apps keep their data on this system, each in a folder of its own name. */
export function appData(places: Places): string {
  const { home } = places;
  if (process.platform === "darwin") return join(home, "Library", "Application Support");
  if (process.platform === "win32") return folderFromEnv(places, "APPDATA") ?? join(home, "AppData", "Roaming");
  return folderFromEnv(places, "XDG_CONFIG_HOME") ?? join(home, ".config");
}
