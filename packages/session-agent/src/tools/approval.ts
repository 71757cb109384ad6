import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { unlessFailing } from "@baton/session-store";
import { projectRoot } from "../project-instructions.ts";
import type { ApprovalRequest, Workspace } from "./tool.ts";

const MOST_LINKS = 40;

/** Undefined for a file of the project. */
export function writeRequest(file: string, workspace: Workspace): ApprovalRequest | undefined {
  const { cwd, env, guarded = [] } = workspace;
  const path = landingPlace(file);
  const project = landingPlace(projectRoot(workspace.project ?? cwd));
  const isProject = !isWithin(project, landingPlace(env.HOME ?? homedir()));
  // Git runs what its hooks and settings name.
  const isGits = relative(project, path).toLowerCase().split(sep).includes(".git");
  const isGuarded = guarded.some((folder) => isWithin(landingPlace(folder), path));
  return isProject && isWithin(project, path) && !isGits && !isGuarded ? undefined : { kind: "write", path };
}

export function refusal({ kind }: ApprovalRequest, reason: false | string): Error {
  const refused = `The user refused to let you ${kind === "shell" ? "run this command" : "write this file"}.`;
  return new Error(reason ? `${refused} They said: ${reason}` : `${refused} Do not try it another way; ask them.`);
}

function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** The real path, also of a file that is not there yet, or that a link points to which is not. */
function landingPlace(path: string, links = 0): string {
  if (existsSync(path) || dirname(path) === path) return unlessFailing(() => realpathSync.native(path)) ?? path;
  const folder = landingPlace(dirname(path), links);
  const target = links < MOST_LINKS ? unlessFailing(() => readlinkSync(path)) : undefined;
  return target === undefined ? join(folder, basename(path)) : landingPlace(resolve(folder, target), links + 1);
}
