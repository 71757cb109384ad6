import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Stands in for every other file of its folder. */
const OVERRIDE = "AGENTS.override.md";
const FILES = ["AGENTS.md", "CLAUDE.md", join(".claude", "CLAUDE.md"), "CLAUDE.local.md"];
const MAX_LENGTH = 100_000;

/** The rules for agents in `cwd` and, inside a git repository, in each folder above it up to the root. Outermost first. */
export function projectInstructions(cwd: string): string {
  // By text, since CLAUDE.md is often a link to AGENTS.md or a copy of it.
  const pathsByText = new Map<string, string>();
  for (const folder of foldersFromRoot(cwd)) {
    for (const name of textOf(join(folder, OVERRIDE)) ? [OVERRIDE] : FILES) {
      const text = textOf(join(folder, name));
      if (text && !pathsByText.has(text)) pathsByText.set(text, join(folder, name));
    }
  }
  return Array.from(pathsByText, ([text, path]) => {
    const rest = text.length > MAX_LENGTH ? "\n[Cut here; read the file for the rest.]" : "";
    return `Instructions from ${path}:\n\n${text.slice(0, MAX_LENGTH)}${rest}`;
  }).join("\n\n");
}

/** The root of the git repository that `cwd` is in, or else `cwd`. */
export const projectRoot = (cwd: string): string => foldersFromRoot(cwd)[0] as string;

function foldersFromRoot(cwd: string): string[] {
  const folders = [cwd];
  while (!existsSync(join(folders[0] as string, ".git"))) {
    const parent = dirname(folders[0] as string);
    if (parent === folders[0]) return [cwd];
    folders.unshift(parent);
  }
  return folders;
}

function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return "";
  }
}
