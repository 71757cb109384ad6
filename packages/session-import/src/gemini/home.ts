import { join } from "node:path";
import { fileText } from "../files/settings.ts";
import { jsonIn, objectOf, textOf } from "../loose-json.ts";

/** In a project's folder of sessions, the file that holds the project's path. */
export const OWNER_FILE = ".project_root";

const DAYS_IN: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30 };
/** The settings may have comments, and a parser for those is too slow to load at every start. */
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;

export function retentionDays(home: string): number {
  const settings = jsonIn(fileText(join(home, "settings.json"))?.replace(STRING_OR_COMMENT, "$1"));
  const { enabled, maxAge } = objectOf(objectOf(settings.general).sessionRetention);
  const [, count = 30, unit = "d"] = /^(\d+)([hdwm])$/.exec(textOf(maxAge) ?? "") ?? [];
  return enabled === false ? Infinity : Number(count) * (DAYS_IN[unit] as number);
}
