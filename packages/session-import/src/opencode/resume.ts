import { statOf } from "@baton/session-store";
import { readDatabase } from "../files/sqlite.ts";
import type { Places } from "../places.ts";
import type { SessionToResume, WayToResume } from "../resume.ts";
import { layoutOf } from "./database.ts";
import { isOlderFile, mainDatabase, rowAt } from "./places.ts";
import { installedProgram, likelyProgram, type Program, resumeCommand } from "./program.ts";

export async function resume({ id, locator, isMoved, places, runPrograms }: SessionToResume): Promise<WayToResume> {
  const versions = await versionsThatFind(locator, places);
  const installed = runPrograms ? await installedProgram(places, versions[0]) : undefined;
  const program = installed ?? (await likelyProgram(places));
  // Given an id that it does not have, version 2 would start an empty session.
  if (!versions.includes(program.major)) {
    return { obstacle: `This session is not in the database that opencode ${program.major} uses.` };
  }
  const command = resumeCommand(program, id);
  if (!isMoved) return { command };
  // Version 1 shows such a session and fails at its first prompt. So does its fork.
  if (program.major === 1) return { obstacle: "opencode 1 runs a session only in the folder where it began." };
  const note = `opencode may ask for the session's new folder. If it lists none, run: baton handoff ${id} --to opencode`;
  return { command, note };
}

/** Each version takes over the store before it once, at its first start. */
async function versionsThatFind(locator: string, places: Places): Promise<Program["major"][]> {
  const row = rowAt(locator);
  if (row && isOlderFile(row.path)) return statOf(mainDatabase(places)) ? [] : [1];
  if (row?.path !== mainDatabase(places)) return [];
  return readDatabase(row.path, (query): Program["major"][] => {
    const { version2 } = layoutOf(query);
    if (!version2) return [1, 2];
    return query(`SELECT 1 FROM ${version2} WHERE id = ?`, row.id).length > 0 ? [2] : [1];
  });
}
