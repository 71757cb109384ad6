import { basename, delimiter, isAbsolute } from "node:path";

/** A folder that is named for a release, as nvm, fnm, asdf, Volta, Homebrew and pnpm make them. */
const VERSIONED = /(?<=[/@])v?\d+\.\d+\.\d+[^/]*(?=\/)/g;

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * A shell script that runs `program` with its own arguments. An upgrade removes the folder in which a version manager
 * had Node, and Baton with it, so a file that is gone is looked for in the latest release beside it, then on `path`.
 */
export function launcherScript(program: readonly string[], path = ""): string {
  const folders = new Set([...path.split(delimiter).filter(isAbsolute), "/usr/bin", "/bin"]);
  const words = program.map((word) => {
    if (!isAbsolute(word)) return quoted(word);
    const releases = word.split(VERSIONED).map(quoted).join("*");
    return `"$(locate ${quoted(word)} ${quoted(basename(word))} ${releases})"`;
  });
  return `#!/bin/sh
# Runs Baton for its daily backup, also after an upgrade has moved it or Node.
export PATH=${quoted([...folders].join(":"))}
locate() {
  found=$1 name=$2
  shift 2
  [ -e "$found" ] || found=$(printf '%s\\n' "$@" | sort -V | tail -n 1)
  [ -e "$found" ] || found=$(command -v "$name") || echo "$name is gone. Run: baton backup --schedule" >&2
  printf %s "$found"
}
exec ${words.join(" \\\n  ")} "$@"
`;
}
