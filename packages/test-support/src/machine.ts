import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it, onTestFinished } from "vitest";
import { findServer } from "./postgres.ts";

export const repoRoot = fileURLToPath(new URL("../../..", import.meta.url));

/** Real transcripts, kept beside the checkout and never in it. */
export const corpusDir = join(repoRoot, "../shared/corpus");

export function corpusFiles(tool: string): string[] {
  const folder = join(corpusDir, tool);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.endsWith(".sql"))
        .map((name) => join(folder, name))
    : [];
}

export function findProgram(name: string): string | undefined {
  if (name === "initdb" || name === "pgbouncer") return findServer(name);
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** Chromium's build for scripts opens a tab several times faster than the whole browser. */
export const findChromium = (): string | undefined => findProgram("chromium-headless-shell") ?? findProgram("chromium");

/** A suite that needs "corpus" or a program on PATH. Without it the suite skips with the reason; under .ci/run it fails. */
export function describeWith(needs: string | string[], name: string, suite: () => void): void {
  const missing = [needs].flat().find((need) => !(need === "corpus" ? existsSync(corpusDir) : findProgram(need)));
  if (!missing) {
    describe(name, suite);
    return;
  }
  it(name, ({ skip }) => {
    const reason = `needs ${missing === "corpus" ? "../shared/corpus" : missing}`;
    if (process.env.BATON_TEST_NO_SKIPS) throw new Error(reason);
    skip(reason);
  });
}

/** An empty folder that is removed when the running test ends. */
export function scratchDir(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "baton-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
