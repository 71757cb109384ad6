import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The session that a terminal last worked in. */
export interface Breadcrumb {
  cwd: string;
  sessionFile: string;
}

export function breadcrumbPath(agentDir: string, terminal: string): string {
  return join(agentDir, "terminal-sessions", terminal.replace(/[/\\\0]|^\./g, "-"));
}

/** The latest of those at `paths`. */
export function readBreadcrumb(paths: string[]): Breadcrumb | undefined {
  try {
    const written = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const [path = ""] = paths.toSorted((a, b) => written(b) - written(a));
    const [cwd, sessionFile] = readFileSync(path, "utf8").split(/\r?\n/);
    return cwd && sessionFile ? { cwd, sessionFile } : undefined;
  } catch {
    return undefined;
  }
}

export function writeBreadcrumb(path: string, { cwd, sessionFile }: Breadcrumb): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${cwd}\n${sessionFile}\n`, { mode: 0o600 });
  } catch {
    // Without it, continuing falls back to the project's latest session.
  }
}
