import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { repoRoot } from "@baton/test-support";

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

export const libraries = readdirSync(join(repoRoot, "packages"))
  .map((name) => ({ name, folder: join(repoRoot, "packages", name) }))
  .filter(({ folder }) => !readJson(folder, "package.json").private);

/** Runs a program and gives its stdout. It fails with all that the program printed. */
export async function run(cwd: string, program: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(program, args, { cwd })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
