import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { objectOf, textOf } from "../loose-json.ts";

const DAYS_IN: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30 };

export function retentionDays(home: string): number {
  const settings = objectOf(unlessFailing(() => JSON.parse(readFileSync(join(home, "settings.json"), "utf8"))));
  const { enabled, maxAge } = objectOf(objectOf(settings.general).sessionRetention);
  const [, count = 30, unit = "d"] = /^(\d+)([hdwm])$/.exec(textOf(maxAge) ?? "") ?? [];
  return enabled === false ? Infinity : Number(count) * (DAYS_IN[unit] as number);
}
